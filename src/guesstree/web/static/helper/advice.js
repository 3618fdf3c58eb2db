// A hint in full: the likely slips, the best guesses and why, and what is left.
import { reasonFor, said, without } from "../common/notes.js";
import { badge, counted, el, figure, notice } from "../shared/dom.js";
import { shown } from "../shared/tiles.js";
import { candidateChips } from "./cards.js";
import { slipList } from "./slips.js";
import { suggestionList } from "./suggestions.js";

const SAID_ELSEWHERE = ["history", "widened", "all-familiar", "slip", "win-does-not-fit"];
const STANDINGS = { proved: "Optimal", reachable: "Best found", estimate: "Estimated" };

/** Empty if the lead has said it all. */
export function adviceFor(hint, standings, actions) {
  const several = standings.length > 1;
  const notes = without(hint.notes, ...SAID_ELSEWHERE).map((note) => notice("plain", said(note)));
  const slips = standings.map((each) => each.slips.length > 0 && slipsOn(each, several, actions));
  if (!hint.suggestions.length || standings.some((each) => each.misfit)) return [slips, notes];
  const title = several ? "What to play" : counted(hint.remaining, "candidate");
  const tone = hint.certainty === "proved" ? "good" : "plain";
  return [
    slips,
    el("header", {}, el("h2", {}, title), badge(STANDINGS[hint.certainty], tone)),
    el("p.reason", {}, reasonFor(hint.reasons)),
    notes,
    suggestionList(hint.suggestions, several, actions),
    el("p.quiet", {}, explanations(hint).join(" ")),
    !several && [el("h3", {}, candidatesHeading(hint)), candidateChips(hint, actions, 20)],
  ];
}

/** Slips that are not pointed out are folded away, as the rows may well be right. */
function slipsOn({ board, slips, pointedOut }, several, { correct }) {
  const [name, on] = several ? [`board ${board + 1}, `, ` on board ${board + 1}`] : ["", ""];
  const list = slipList(slips, (slip) => correct(board, slip), name);
  if (pointedOut.length) return [el("h2", {}, `Is a tile mistyped${on}?`), list];
  const question = `No usual answer fits${on}. Could a tile be mistyped?`;
  return el("details.quiet.doubt", {}, el("summary", {}, question), list);
}

function howSure({ certainty, common, source }) {
  const among = common ? " among familiar words" : "";
  if (certainty === "proved") return `The first suggestion is proved best${among}.`;
  if (source === "start") return "Your opener comes first, then the best.";
  const rough = certainty === "estimate" ? " Figures marked ≈ are estimates." : "";
  return `The first suggestion is the best found${among}, but not proved.${rough}`;
}

function explanations(hint) {
  const { suggestions, familiar, safe } = hint;
  return [
    howSure(hint),
    familiar && familiarPrice(familiar, suggestions[0]),
    safe && `Familiar words may lose here. With obscure ones, ${shown(safe.guess)} is sure to win.`,
  ].filter(Boolean);
}

function familiarPrice({ guess, expected_guesses: expected, risky }, best) {
  const cost = expected && best.expected_guesses ? expected - best.expected_guesses : 0;
  const price = cost > 0 ? `, at ${figure(cost, 3)} guesses more` : "";
  const risk = risky && !best.risky ? ", but it may lose" : "";
  return `The best familiar guess is ${shown(guess)}${price}${risk}.`;
}

function candidatesHeading({ candidates, likely, remaining }) {
  const which = candidates.length < remaining ? `The first ${candidates.length}` : "The";
  const counts = ` (in all, ${figure(likely)} likely and ${figure(remaining - likely)} unlikely)`;
  return `${which} candidates and their chances${likely < remaining ? counts : ""}`;
}
