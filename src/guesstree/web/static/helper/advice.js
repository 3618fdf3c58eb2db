// A hint in full: what is left, the best guesses and why, or the likely slips.
import { reasonFor, said, without } from "../common/notes.js";
import { percent } from "../common/wording.js";
import { badge, button, counted, el, figure, notice, once, pagedList } from "../shared/dom.js";
import { shown, wordText } from "../shared/tiles.js";
import { slipList } from "./slips.js";
import { suggestionList } from "./suggestions.js";

const LEAST_CHANCE_SHOWN = 0.001;
const SAID_ELSEWHERE = ["history", "widened", "all-familiar", "slip"];

/** Empty if the lead has said it all. */
export function adviceFor(hint, actions) {
  if (hint.status === "solved") return notesOn(hint);
  if (hint.status === "no-fit")
    return hint.slips.length ? slipAdvice(hint, actions) : notesOn(hint);
  const [standing, tone, meaning] = certainty(hint);
  return [
    el("header", {}, el("h2", {}, counted(hint.remaining, "candidate")), badge(standing, tone)),
    el("p.reason", {}, reasonFor(hint.reasons)),
    notesOn(hint),
    suggestionList(hint.suggestions, actions),
    el("p.quiet", {}, [meaning, ...explanations(hint)].join(" ")),
    el("h3", {}, candidatesHeading(hint)),
    pagedList("ul.chips", hint.candidates, (candidate) => candidateChip(candidate, actions), 20),
    hint.slips.length > 0 && doubt(hint, actions),
  ];
}

export const notesOn = ({ notes }) =>
  without(notes, ...SAID_ELSEWHERE).map((note) => notice("plain", said(note)));

const slipAdvice = ({ slips }, { correct }) => [
  el("h2", {}, "Is one tile mistyped?"),
  slipList(slips, correct),
];

/** The rows fit a word, so they may well be right. */
const doubt = ({ slips }, { correct }) =>
  el(
    "details.quiet.doubt",
    {},
    el("summary", {}, "No usual answer fits. Could a tile be mistyped?"),
    slipList(slips, correct),
  );

export function certainty({ certainty, common, source }) {
  const among = common ? " among familiar words" : "";
  const standing = certainty === "estimate" ? "Estimated" : "Best found";
  if (certainty === "proved")
    return ["Optimal", "good", `The first suggestion is proved best${among}.`];
  if (source === "start") return [standing, "plain", "Your opener comes first, then the best."];
  if (certainty === "estimate")
    return [standing, "plain", "There is too much to search it all, so the figures are rough."];
  return [standing, "plain", `The first suggestion is the best found${among}, but not proved.`];
}

function explanations({ suggestions: [best], familiar, safe }) {
  return [
    familiar && familiarPrice(familiar, best),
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

export const candidateChip = ({ word, probability, listed }, { play }) =>
  button(
    listed ? "chip" : "chip.unlisted",
    { onclick: once(() => play(word)) },
    wordText(word),
    probability >= LEAST_CHANCE_SHOWN && el("small", {}, percent(probability)),
  );
