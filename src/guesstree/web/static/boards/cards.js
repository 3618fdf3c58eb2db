// Each open board with its rows and its candidates, and a line for those that are solved.
import { candidateChip } from "../helper/advice.js";
import { button, counted, el, icon, pagedList, unseen } from "../shared/dom.js";
import { tileRow, wordText } from "../shared/tiles.js";
import { rowsOn } from "./rows.js";

const CANDIDATES_FIRST = 4;

export function boardCards({ boards }, rows, actions) {
  const own = boards.map((each, board) => ({ ...each, board, rows: rowsOn(rows, board) }));
  const [solved, open] = [true, false].map((is) => own.filter((each) => each.solved === is));
  const cards = open.map((each) => openCard(each, actions));
  const chips = solved.map((each) => el("li", {}, solvedChip(each, actions)));
  return [
    cards.length > 0 && el("div.board-cards", { "--tiles": actions.tiles }, cards),
    chips.length > 0 && [el("h3", {}, "Solved"), el("ul.chips.solved", {}, chips)],
  ];
}

function openCard({ board, rows, remaining, candidates, widened }, actions) {
  const name = `Board ${board + 1}`;
  const row = ({ guess, colours }, place) =>
    button(
      "past-row",
      { title: "Correct this row", onclick: () => actions.select(place, board) },
      unseen(`Correct row ${place + 1}: `),
      tileRow(guess, colours, "medium"),
    );
  const left = counted(remaining, widened ? "unusual word" : "candidate");
  const count = remaining ? el("p.quiet", {}, left) : el("p.quiet.trouble", {}, "Nothing fits");
  const chip = (candidate) => candidateChip(candidate, actions);
  return el(
    "section.board-card",
    { "aria-label": name },
    el("header", {}, el("h3", {}, name), count),
    el("div.past-rows", {}, rows.map(row)),
    pagedList("ul.chips", candidates, chip, CANDIDATES_FIRST),
  );
}

const solvedChip = ({ board, rows }, { select }) =>
  button(
    "chip",
    { title: "Show the row that solved it", onclick: () => select(rows.length - 1, board) },
    icon("tick"),
    el("small", {}, `Board ${board + 1} `),
    wordText(rows.at(-1).guess),
  );
