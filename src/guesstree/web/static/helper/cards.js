// A board's candidates; and for several boards, each open one in full and a line for the solved.
import { percent } from "../common/wording.js";
import { button, counted, el, icon, pagedList, unseen } from "../shared/dom.js";
import { tileRow, wordText } from "../shared/tiles.js";
import { rowsOn } from "../store/rows.js";

const CANDIDATES_FIRST = 4;
const LEAST_CHANCE_SHOWN = 0.001;

export function candidateChips({ candidates }, { play }, first) {
  const chip = ({ word, probability, listed }) =>
    button(
      listed ? "chip" : "chip.unlisted",
      { onclick: () => play(word) },
      wordText(word),
      probability >= LEAST_CHANCE_SHOWN && el("small", {}, percent(probability)),
    );
  return pagedList("ul.chips", candidates, chip, first);
}

export function boardCards(standings, rows, actions) {
  const own = standings.map((each) => ({ ...each, rows: rowsOn(rows, each.board) }));
  const isDone = ({ solved, misfit, awaited }) => solved && !misfit && !awaited;
  const cards = own.filter((each) => !isDone(each)).map((each) => openCard(each, actions));
  const chips = own.filter(isDone).map((each) => el("li", {}, solvedChip(each, actions)));
  return [
    cards.length > 0 && el("div.board-cards", { "--tiles": [...rows[0].guess].length }, cards),
    chips.length > 0 && [el("h3", {}, "Solved"), el("ul.chips.solved", {}, chips)],
  ];
}

function openCard(standing, actions) {
  const { board, rows, remaining, widened, misfit, awaited } = standing;
  const row = ({ guess, colours }, place) =>
    button(
      "past-row",
      { title: "Correct this row", onclick: () => actions.select(place, board) },
      unseen(`Correct row ${place + 1}: `),
      tileRow(guess, colours, "medium"),
    );
  const left = counted(remaining, widened ? "unusual word" : "candidate");
  const count = awaited
    ? "Not coloured yet"
    : misfit
      ? el("span.trouble", {}, "Nothing fits")
      : left;
  return el(
    "section.board-card",
    { "aria-label": `Board ${board + 1}` },
    el("header", {}, el("h3", {}, `Board ${board + 1}`), el("p.quiet", {}, count)),
    el("div.past-rows", {}, rows.map(row)),
    !misfit && !awaited && candidateChips(standing, actions, CANDIDATES_FIRST),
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
