// A hint in full: what is left, the best guesses and why, or the likely slips.
import { percent, sentence } from "../common/wording.js";
import { badge, button, counted, el, figure, notice, once, pagedList } from "../shared/dom.js";
import { shown, wordText } from "../shared/tiles.js";
import { slipList } from "./slips.js";
import { suggestionList } from "./suggestions.js";

const LEAST_CHANCE_SHOWN = 0.001;
const SAID_ELSEWHERE = /^(using the history|no listed answer fits|every guess of this game)/;

/** Empty if the lead has said it all. */
export function adviceFor(hint, actions) {
  if (hint.status === "solved") return notesOn(hint);
  if (hint.status === "no-fit")
    return hint.slips.length ? slipAdvice(hint, actions) : notesOn(hint);
  const [standing, tone, meaning] = certainty(hint);
  return [
    el("header", {}, el("h2", {}, counted(hint.remaining, "candidate")), badge(standing, tone)),
    el("p.reason", {}, sentence(hint.reason, wordsOf(hint))),
    notesOn(hint),
    suggestionList(hint.suggestions, actions),
    el("p.quiet", {}, [meaning, ...explanations(hint)].join(" ")),
    el("h3", {}, candidatesHeading(hint)),
    pagedList("ul.chips", hint.candidates, (candidate) => candidateChip(candidate, actions), 20),
    hint.slips.length > 0 && doubt(hint, actions),
  ];
}

export const wordsOf = ({ rows, suggestions }) => [
  ...rows.map(([guess]) => guess),
  ...suggestions.map(({ guess }) => guess),
];

export const notesOn = (hint) =>
  hint.notes
    .filter((note) => !SAID_ELSEWHERE.test(note))
    .map((note) => notice("plain", sentence(note, wordsOf(hint))));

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

export function certainty({ exact, sampled, common, source }) {
  const among = common ? " among familiar words" : "";
  if (exact) return ["Optimal", "good", `The first suggestion is proved best${among}.`];
  if (source === "start") return ["Estimated", "plain", "Your opener comes first, then the best."];
  if (sampled) return ["Estimated", "plain", "There are too many words to search them all."];
  return ["Estimated", "plain", `The first suggestion is the best found${among}, but not proved.`];
}

function explanations({ suggestions: [best], familiar, safe, caveat }) {
  return [
    familiar && familiarPrice(familiar, best),
    safe && `Familiar words may lose here. With obscure ones, ${shown(safe.guess)} is sure to win.`,
    caveat && sentence(`why no proof: ${caveat}`, [best.guess]),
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
