// One row, large enough to tap: a line for each board on which it was played.
import { button, el, figure, icon, iconButton, once } from "../shared/dom.js";
import { tappableRow, wordText } from "../shared/tiles.js";
import { isWin, openAt } from "./rows.js";

/** Which row is on show, with the ways to another, and to retype or remove it. */
export function turnHead(rows, place, { select, edit, remove }) {
  const control = (picture, name, onclick, disabled) =>
    iconButton(picture, name, { "data-key": picture, onclick, disabled });
  return [
    control("previous", "Earlier row", () => select(place - 1), place === 0),
    el("p", {}, el("span.quiet", {}, `Row ${place + 1} `), wordText(rows[place].guess)),
    control("next", "Later row", () => select(place + 1), place === rows.length - 1),
    control("edit", `Edit row ${place + 1}`, edit),
    control("close", `Remove row ${place + 1}`, once(remove)),
  ];
}

/** `standings` give each board's `remaining` candidates and the `slips` to point out, if known. */
export function turnLines(rows, place, standings, { recolour, toggleSolved }) {
  const line = (board) => {
    const [{ guess }, colours] = [rows[place], rows[place].colours[board]];
    const name = `Board ${board + 1}`;
    const slips = standings[board]?.slips.filter(({ row }) => row === place + 1) ?? [];
    const solve = {
      "aria-label": `${name} is solved`,
      "aria-pressed": String(isWin(colours)),
      title: "This guess solved the board",
      "data-key": `solve ${board}`,
      onclick: once(() => toggleSolved(board)),
    };
    return el(
      "li.turn-line",
      { "data-board": board },
      el("p.tag", {}, el("b", { "aria-hidden": "true" }, board + 1), el("small")),
      tappableRow(guess, colours, {
        name: `${name}, row ${place + 1}`,
        doubtful: slips.map(({ tile }) => tile - 1),
        onChange: (next) => recolour(board, next),
      }),
      button("solve", solve, icon("tick")),
    );
  };
  return openAt(rows, place).map(line);
}

/** Apart from the tiles, as a tap is lost if its button is replaced under the finger. */
export function showStandings(list, standings) {
  for (const line of list.querySelectorAll(".turn-line")) {
    const standing = standings[line.dataset.board];
    const label = line.querySelector("small");
    label.textContent = standing ? standingText(standing) : "";
    label.classList.toggle("trouble", standing?.remaining === 0 && !standing.awaited);
  }
}

function standingText({ solved, remaining, awaited }) {
  if (solved) return "solved";
  if (awaited) return "colour it";
  return remaining ? `${figure(remaining)} left` : "no fit";
}
