// The server's notes and refusals, each a code with fields, in a player's words.
import { counted, figure } from "../shared/dom.js";
import { shown } from "../shared/tiles.js";
import { dayText } from "./days.js";
import { percent, sentence } from "./wording.js";

/** @typedef {{code: string, fields: Record<string, any>, text?: string}} Note */

const [SLIGHT, FAIR, WEAK] = [0.005, 0.05, 0.2]; // bounds on a loss, in guesses
const WORD_FIELDS = ["guess", "answer", "best", "earlier", "letter", "other", "rival", "safe"];

/** @type {(numbers: number[], joint?: "conjunction" | "disjunction") => string} */
export function boardsNamed(numbers, type = "conjunction") {
  const several = numbers.length > 1 && type === "conjunction";
  const list = new Intl.ListFormat("en-GB", { type }).format(numbers.map(String));
  return `board${several ? "s" : ""} ${list}`;
}

/** @typedef {(fields: Record<string, any>) => string} Words */

/** @type {Words} */
const noun = ({ likely }) => (likely ? "likely candidate" : "candidate");

/** @type {Words} */
const best = (f) => `best${f.familiar ? " familiar" : ""} guess${f.proved ? "" : " found"}`;

/** @type {Words} */
function breach({ guess, earlier, letter, place, copies }) {
  if (!letter) return `${guess} does not fit the colours of ${earlier}`;
  if (place) return `${guess} must keep ${letter} in place ${place}`;
  return `${guess} must hold ${letter}${copies > 1 ? ` ${copies} times` : ""}`;
}

/** @type {Words} */
function shortfall({ best, loss }) {
  const saving = `${best} saves ${figure(loss, 2)} guesses on average`;
  if (loss < SLIGHT) return `all but as good as ${best}`;
  if (loss < WEAK) return `a ${loss < FAIR ? "good" : "fair"} guess, though ${saving}`;
  return `a weak guess: ${saving}`;
}

/** @type {Record<string, Words>} */
export const WORDS = {
  // On a game.
  history: (f) =>
    `using ${counted(f.days, "past answer")}, up to ${dayText(f.last)}` +
    (f.missing ? `, with ${figure(f.missing)} missing` : ""),
  "history-unreadable": () => "past answers are not used, as their file cannot be read",
  "unlisted-guess": ({ guess, near }) =>
    `${guess} is not in the guess list` +
    (near?.length ? `; did you mean ${near.map(shown).join(" or ")}?` : ""),
  "never-an-answer": (f) => `${f.guess} is true, but never an answer`,
  "illegal-row": (f) => `row ${f.row} breaks ${f.mode} mode: ${breach(f)}`,
  "no-fit": (f) =>
    "no word fits, even with one tile changed; check " +
    (f.rows.length ? `row ${f.rows.join(" or ")}` : "the rows, and the game"),
  "won-late": (f) => `the game is lost, as it allows ${counted(f.limit, "guess")}`,
  "no-guess-left": () => "no guess is left, so this advice is for playing on",
  "too-few-guesses": () => "too few guesses are left to solve every board",
  "fits-literally": (f) => `without commutative wins, these colours fit ${f.answer}`,
  // On a review.
  "last-word": (f) => `assuming that ${f.answer} was the answer`,
  "not-reordered": (f) => `assuming that the answer was ${f.answer}, and not ${f.other}`,
  "only-candidate": (f) => `assuming that the answer was ${f.answer}, the only candidate left`,
  "unlisted-answer": (f) => `${f.answer} is not on this game's answer list`,
  "familiar-only": () => "graded against the best play with familiar words",
  "answer-of-day": (f) => `the answer on ${dayText(f.day)} was ${f.answer}`,
  "day-of-answer": (f) => `graded as the game of ${dayText(f.day)}, which had this answer`,
  repeat: (f) => `this was the answer on ${dayText(f.day)}, so it is graded as an unlikely repeat`,
  // What the first suggestion does.
  wins: (f) =>
    f.count > 1
      ? `wins against every ${noun(f)}`
      : `is the only ${noun(f)}${f.reordered ? ", reordered" : ""}`,
  solves: (f) =>
    `solves ${boardsNamed(f.boards)}` +
    (f.others ? `, and tests the other board${f.others > 1 ? "s" : ""} for free` : ""),
  "could-win": (f) => `could win now (${percent(f.chance)})`,
  "could-solve": (f) =>
    `could solve ${boardsNamed(f.boards, "disjunction")} now (${percent(f.chance)})`,
  "cannot-win": () => "cannot win, as no guess follows",
  "tests-others": (f) => `tests the other words, as one ${noun(f)} is left`,
  "tells-apart": (f) =>
    `tells ${f.count === 2 ? "the two" : `all ${figure(f.count)}`} ${noun(f)}s apart`,
  splits: (f) =>
    `splits the ${counted(f.count, noun(f))} into ${counted(f.groups, "group")}, ` +
    `leaving ${figure(f.left, 1)} on average`,
  settles: (f) => `tells the ${noun(f)}s of ${boardsNamed(f.boards)} apart`,
  leaves: (f) => `leaves ${figure(f.left, 1)} ${noun(f)}s a board on average`,
  "keeps-sure-win": (f) => `it keeps a sure win, which ${f.rival} may not`,
  shortlist: (f) =>
    "only good openers were compared" +
    (f.gap ? `; no strategy can save more than ${figure(f.gap, 2)} guesses a game` : ""),
  // A turn's remarks.
  refused: (f) => `the game would refuse it; the ${best(f)} was ${f.best}`,
  defeat: (f) => `it could not win in time, where ${f.best} had ${percent(f.chance)}`,
  "gave-up": (f) => `it gave up a sure win, which ${f.best} would have kept`,
  risky: (f) =>
    `its chance to win in time was ${percent(f.chance)}, where ${f.best} had ${percent(f.most)}`,
  "last-candidate": () => "the only candidate left",
  best: (f) => `the ${best(f)}`,
  "as-good": (f) => `at least as quick on average as ${f.best}, the ${best(f)}`,
  "nothing-new": (f) => `it could tell nothing new; the ${best(f)} was ${f.best}`,
  shortfall,
  "past-answer": (f) => `${f.guess} was unlikely, as it had been the answer on ${dayText(f.day)}`,
  "won-by-chance": (f) => `it won, with a chance of ${percent(f.chance)}`,
  lucky: () => "the colours were lucky",
  unlucky: () => "the colours were unlucky",
  "obscure-win": (f) => `a sure win needed obscure words, and ${f.safe} would have kept it`,
  // A turn's faults.
  "not-in-list": (f) => `rule broken: ${f.guess} is not in the guess list`,
  "mode-broken": (f) => `${f.mode} mode broken: ${breach(f)}`,
  "sure-win-given-up": () => "sure win given up",
  "absent-letter": (f) => `clue ignored: ${f.earlier} showed that the answer holds no ${f.letter}`,
  "wrong-place": (f) =>
    `clue ignored: ${f.earlier} showed that ${f.letter} is not in place ${f.place}`,
  // Refusals.
  "reads-as-colours": (f) => `${f.guess} reads as colours`,
  "may-have-lost": (f) =>
    `${f.guess} was the last guess, and may have lost. If so, enter the answer`,
  "same-answers": () => "each board has a different answer",
  "answer-does-not-fit": (f) => `the colours of row ${f.row} do not fit ${f.answer}`,
  "after-the-win": (f) => `${f.guess} comes after the game was solved by ${f.earlier}`,
  "bad-opener": (f) => `this game does not take your opener, ${f.guess}`,
  // On a file.
  "not-utf-8": (f) => `${f.cause} save it as UTF-8`,
  "game-recognised": () => "the file does not name its game, which was told by its words",
  "wins-recognised": (f) => `the file was made with${f.commutative ? "" : "out"} commutative wins`,
};

/** @param {Note} note */
function clause({ code, fields, text }) {
  if (!(code in WORDS)) return text ?? code; // a plain message, or one from a newer server
  const words = WORD_FIELDS.filter((name) => fields[name]).map((x) => [x, shown(fields[x])]);
  const own = WORDS[code]({ ...fields, ...Object.fromEntries(words) });
  return fields.board ? `board ${fields.board}: ${own}` : own;
}

/** A sentence for each note. @param {Note[]} notes */
export const said = (...notes) => notes.map(clause).map(sentence).join(" ");

/** @type {(notes: Note[], ...codes: string[]) => Note[]} */
export const without = (notes, ...codes) => notes.filter(({ code }) => !codes.includes(code));

/** Why a guess is good: its merits in one sentence, and then the rest. @param {Note[]} reasons */
export function reasonFor(reasons) {
  const merits = without(reasons, "keeps-sure-win", "shortlist");
  const rest = reasons.filter((note) => !merits.includes(note));
  const guess = shown(merits[0].fields.guess);
  return `${guess} ${merits.map(clause).join(" and ")}. ${said(...rest)}`.trim();
}
