// A hint for several boards in full: the best guesses and why, or the likely slips.
import { reasonFor } from "../common/notes.js";
import { percent } from "../common/wording.js";
import { certainty, notesOn } from "../helper/advice.js";
import { slipList } from "../helper/slips.js";
import { badge, button, el, figure, legend, once, unseen } from "../shared/dom.js";
import { wordText } from "../shared/tiles.js";
import { misfits } from "./lead.js";

const LEAST_CHANCE_SHOWN = 0.01;
const COLUMNS = [
  ["Expected", "guesses still to come on average to solve every board, this one included"],
  ["In time", "the chance of solving them all within the limit"],
];

/** Empty if the lead has said it all. */
export function adviceFor(hint, actions) {
  const said = notesOn(hint);
  if (hint.status === "solved") return said;
  if (hint.status === "no-fit")
    return [misfits(hint).map((board) => slipAdvice(hint, board, actions)), said];
  const [standing, tone, meaning] = certainty(hint);
  return [
    el("header", {}, el("h2", {}, "Best guesses"), badge(standing, tone)),
    el("p.reason", {}, reasonFor(hint.reasons)),
    said,
    suggestionTable(hint, actions),
    el("p.quiet", {}, meaning),
    hint.boards.map((_, board) => doubt(hint, board, actions)),
  ];
}

const slipsOn = ({ boards }, board, { correct }) =>
  boards[board].slips.length > 0 &&
  slipList(boards[board].slips, (slip) => correct(board, slip), `board ${board + 1}, `);

function slipAdvice(hint, board, actions) {
  const slips = slipsOn(hint, board, actions);
  return slips && [el("h2", {}, `Is one tile of board ${board + 1} mistyped?`), slips];
}

/** The board's rows fit a word, so they may well be right. */
function doubt(hint, board, actions) {
  const slips = slipsOn(hint, board, actions);
  const question = `No usual answer fits board ${board + 1}. Could a tile be mistyped?`;
  return slips && el("details.quiet.doubt", {}, el("summary", {}, question), slips);
}

function suggestionTable({ suggestions }, { play }) {
  const headings = ["Tap to play", ...COLUMNS.map(([name]) => name)].map((n) => el("h3", {}, n));
  const head = el("div.suggestion", { "aria-hidden": "true" }, headings);
  const lines = suggestions.map((suggestion) => suggestionLine(suggestion, play));
  return [el("div.suggestions", {}, head, lines), legend(COLUMNS)];
}

/** A sample without a loss is no promise, so its chance is marked as rough. */
function suggestionLine(suggestion, play) {
  const { guess, expected_guesses: expected, win_probability: chance, risky } = suggestion;
  const rough = suggestion.certainty === "estimate" ? "≈" : "";
  const cell = (name, text) => el("span.count", {}, unseen(` ${name} `), text);
  return button(
    "line.suggestion",
    { onclick: once(() => play(guess)) },
    el(
      "span.choice",
      {},
      wordText(guess),
      suggestion.probability >= LEAST_CHANCE_SHOWN && badge(solving(suggestion), "good"),
      risky && chance == null && badge("may lose", "warn"),
    ),
    cell("expected guesses", figure(expected, 2)),
    cell("chance of solving all in time", chance == null ? "–" : rough + percent(chance)),
  );
}

function solving({ solves, probability }) {
  const which = solves.length === 1 ? `board ${solves[0]}` : "a board";
  return `solves ${which}${probability < 1 ? ` (${percent(probability)})` : ""}`;
}
