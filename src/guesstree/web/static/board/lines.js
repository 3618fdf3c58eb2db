// The tappable lines of a game: every row of one board, or one row on each of several.
//
// Both are drawn from a `scene`: the `rows`, the `place` on show, and each board's `standings`.
import { button, el, figure, icon, iconButton } from "../shared/dom.js";
import { tappableRow, tileRow, wordText } from "../shared/tiles.js";
import { coloursOn, isWin, openAt } from "../store/rows.js";

const control = (picture, name, onclick, disabled) =>
  iconButton(picture, name, { "data-key": name, onclick, disabled });

const editButton = (place, { edit }) => control("edit", `Edit row ${place + 1}`, () => edit(place));

const removeButton = (place, { remove }) =>
  control("close", `Remove row ${place + 1}`, () => remove(place));

function tiles({ rows, standings }, place, board, name, { recolour }) {
  const slips = standings[board]?.pointedOut.filter(({ row }) => row === place + 1) ?? [];
  const line = tappableRow(rows[place].guess, coloursOn(rows[place], board), {
    name,
    doubtful: slips.map(({ tile }) => tile - 1),
    onChange: (colours) => recolour(place, board, colours),
  });
  Object.assign(line.dataset, { place, board });
  return line;
}

/** A row of the list. One that follows a win is unused. */
export function listedRow(scene, place, actions) {
  const { rows, tappable, workedOut } = scene;
  return el(
    tappable && !openAt(rows, place).length ? "li.row.unused" : "li.row",
    {},
    editButton(place, actions),
    tappable
      ? tiles(scene, place, 0, `Row ${place + 1}`, actions)
      : tileRow(rows[place].guess, workedOut[place] ?? "", "large"),
    removeButton(place, actions),
  );
}

/** Which row is on show, with the ways to another, and to retype or remove it. */
export function turnHead({ rows, place }, actions) {
  const step = (picture, name, other) =>
    el(
      "span.steps",
      {},
      control(picture, name, () => actions.select(other), !rows[other]),
    );
  return [
    step("previous", "Earlier row", place - 1),
    el("p", {}, el("span.quiet", {}, `Row ${place + 1} `), wordText(rows[place].guess)),
    step("next", "Later row", place + 1),
    editButton(place, actions),
    removeButton(place, actions),
  ];
}

/** The row on show, on each board on which it was played. */
export function turnLines(scene, actions) {
  const { rows, place } = scene;
  const line = (board) => {
    const solve = {
      "aria-label": `Board ${board + 1} is solved`,
      "aria-pressed": String(isWin(coloursOn(rows[place], board))),
      title: "This guess solved the board",
      "data-key": `solve ${board}`,
      onclick: () => actions.toggleSolved(place, board),
    };
    const standing = el("small", { "data-standing": board });
    return el(
      "li.turn-line",
      {},
      el("p.tag", {}, el("b", { "aria-hidden": "true" }, board + 1), standing),
      tiles(scene, place, board, `Board ${board + 1}, row ${place + 1}`, actions),
      button("solve", solve, icon("tick")),
    );
  };
  return openAt(rows, place).map(line);
}

/** Apart from the tiles, as a tap is lost if its button is replaced under the finger. */
export function showStandings(list, standings) {
  for (const label of list.querySelectorAll("[data-standing]")) {
    const standing = standings[label.dataset.standing];
    label.textContent = standing ? standingText(standing) : "";
    label.classList.toggle("trouble", Boolean(standing?.misfit && !standing.awaited));
  }
}

function standingText({ solved, remaining, awaited, misfit }) {
  if (awaited) return "colour it";
  if (misfit) return "no fit";
  return solved ? "solved" : `${figure(remaining)} left`;
}
