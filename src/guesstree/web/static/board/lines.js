// A board's lines: every row of one board, or one row on each of several. The `scene` is what the
// `board` has to show, and the lines call that back.
import { button, el, figure, fill, icon, iconButton } from "../shared/dom.js";
import { tappableRow, tileRow, wordText } from "../shared/tiles.js";
import { coloursOn, isWin, openAt } from "../store/rows.js";

const ROOMY_LINES = 4; // more are drawn closer, and on a wide screen side by side

export function drawLines(parts, scene, board) {
  const { head, list, next, keys, input, draft } = parts;
  const { byTurn, editing, open, rows, facts } = scene;
  const label = byTurn && el("span.quiet", { "aria-hidden": "true" }, "Type");
  const cancel = control("back", "Keep the old word", () => board.edit(null));
  const typed = (open || editing !== null) && [editing === null ? label : cancel, draft];
  input.ariaLabel = `Guess ${(editing ?? rows.length) + 1}`;
  fill(head, byTurn && turnHead(scene, board));
  fill(next, byTurn && typed);
  fill(list, byTurn ? turnLines(scene, board) : rowList(scene, board, typed, keys.children.length));
  list.className = byTurn ? "turn-lines" : "rows";
  const sizes = {
    tiles: facts.tiles,
    rows: list.children.length,
    "key-lines": keys.children.length,
  };
  const looks = { desk: true, long: facts.tiles > 6, crowded: sizes.rows > ROOMY_LINES };
  for (const name in sizes) parts.board.style.setProperty(`--${name}`, sizes[name]);
  for (const name in looks) parts.board.classList.toggle(name, byTurn && looks[name]);
}

const control = (picture, name, onclick, disabled) =>
  iconButton(picture, name, { "data-key": name, onclick, disabled });

const rowControls = (place, board) => [
  control("edit", `Edit row ${place + 1}`, () => board.edit(place)),
  control("close", `Remove row ${place + 1}`, () => board.remove(place)),
];

function tiles({ rows, standings }, board, place, number, name) {
  const slips = standings[number]?.pointedOut.filter(({ row }) => row === place + 1) ?? [];
  const line = tappableRow(rows[place].guess, coloursOn(rows[place], number), {
    name,
    doubtful: slips.map(({ tile }) => tile - 1),
    onChange: (colours) => board.recolour(place, number, colours),
  });
  Object.assign(line.dataset, { place, board: number });
  return line;
}

/** A removed row's place is held, so that no other × moves under the finger. */
function rowList(scene, board, typed, keyLines) {
  const { rows, editing, removed, game, facts } = scene;
  const items = rows.map((_, place) => listedRow(scene, board, place));
  if (typed) items[editing ?? rows.length] = el("li.row", {}, typed);
  if (removed !== undefined)
    items.splice(removed, 0, el("li.row", {}, el("p.quiet.removed", {}, board.undoing())));
  // More would push a phone's keys off its screen. A line of keys takes the room of two rows.
  const height = Math.min(game.limit ?? facts.max_guesses, 8, 16 - 2 * keyLines);
  const blank = () => tileRow(" ".repeat(facts.tiles), "", "large");
  while (items.length < height) items.push(el("li.row.empty", { "aria-hidden": "true" }, blank()));
  return items;
}

function listedRow(scene, board, place) {
  const [{ rows, tappable, workedOut }, [edit, remove]] = [scene, rowControls(place, board)];
  const line = tappable
    ? tiles(scene, board, place, 0, `Row ${place + 1}`)
    : tileRow(rows[place].guess, workedOut[place] ?? "", "large");
  const unused = tappable && !openAt(rows, place).length;
  return el(unused ? "li.row.unused" : "li.row", {}, edit, line, remove);
}

function turnHead({ rows, place, game }, board) {
  if (!rows.length) return el("p.quiet", {}, `Each guess is played on ${game.boards} boards`);
  const step = (picture, name, other) =>
    el(
      "span.steps",
      {},
      control(picture, name, () => board.select(other), !rows[other]),
    );
  return [
    step("previous", "Earlier row", place - 1),
    el("p", {}, el("span.quiet", {}, `Row ${place + 1} `), wordText(rows[place].guess)),
    step("next", "Later row", place + 1),
    rowControls(place, board),
  ];
}

function turnLines(scene, board) {
  const { rows, place } = scene;
  const line = (number) => {
    const solve = {
      "aria-label": `Board ${number + 1} is solved`,
      "aria-pressed": String(isWin(coloursOn(rows[place], number))),
      title: "This guess solved the board",
      "data-key": `solve ${number}`,
      onclick: () => board.toggleSolved(place, number),
    };
    const standing = el("small", { "data-standing": number });
    return el(
      "li.turn-line",
      {},
      el("p.tag", {}, el("b", { "aria-hidden": "true" }, number + 1), standing),
      tiles(scene, board, place, number, `Board ${number + 1}, row ${place + 1}`),
      button("solve", solve, icon("tick")),
    );
  };
  return rows.length > 0 && openAt(rows, place).map(line);
}

/** Apart from the tiles, so that none is replaced under a finger. */
export function showStandings(list, standings) {
  for (const label of list.querySelectorAll("[data-standing]")) {
    const standing = standings[label.dataset.standing];
    fill(label, standing && standingText(standing));
  }
}

export function standingText({ solved, remaining, awaited, misfit }) {
  if (awaited) return "colour it";
  if (misfit) return el("span.trouble", {}, "no fit");
  return solved ? "solved" : `${figure(remaining)} left`;
}
