// A board's candidates; and for several boards, each one in full.
import { standingText } from "../board/lines.js";
import { percent } from "../common/wording.js";
import { button, el, pagedList, unseen } from "../shared/dom.js";
import { tileRow, tilesOf, wordText } from "../shared/tiles.js";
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

/** The open boards come first. */
export function boardCards(standings, rows, actions) {
  const sorted = standings.toSorted((a, b) => a.solved - b.solved);
  const cards = sorted.map((each) => boardCard(each, rowsOn(rows, each.board), actions));
  return el("div.board-cards", { "--tiles": tilesOf(rows[0].guess).length }, cards);
}

function boardCard(standing, rows, actions) {
  const { board, solved, misfit, awaited } = standing;
  const name = `Board ${board + 1}`;
  const row = ({ guess, colours }, place) =>
    button(
      "past-row",
      { title: "Correct this row", onclick: () => actions.select(place, board) },
      unseen(`Correct row ${place + 1}: `),
      tileRow(guess, colours, "medium"),
    );
  return el(
    "section.board-card",
    { "aria-label": name },
    el("header", {}, el("h3", {}, name), el("p.quiet", {}, standingText(standing))),
    el("div.past-rows", {}, rows.map(row)),
    !(solved || misfit || awaited) && candidateChips(standing, actions, CANDIDATES_FIRST),
  );
}
