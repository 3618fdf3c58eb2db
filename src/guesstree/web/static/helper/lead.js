// The gist of the advice, which stays in sight between the board and the keys.
import { retryButton } from "../common/api.js";
import { setSwitch } from "../common/choices.js";
import { refresh } from "../common/url.js";
import { percent } from "../common/wording.js";
import { badge, button, counted, el, figure, iconButton, once } from "../shared/dom.js";
import { colourName, shown, wordText } from "../shared/tiles.js";
import { isMendable } from "./slips.js";

const WORDS_NAMED = 3;
const NO_FIT = "Nothing fits these colours";

export const gist = (headline, detail, action) => [
  el("div", {}, el("p.headline", {}, headline), detail && el("p.quiet", {}, detail)),
  action,
];

export const trouble = (text) => el("span.trouble", {}, text);

export const action = (text, act) => button("button.primary.slim", { onclick: once(act) }, text);

const reviewLink = ({ reviewUrl }) =>
  el("a.button.primary.slim", { href: reviewUrl, "aria-label": "Review this game" }, "Review");

export function leadFor(hint, actions) {
  const leads = { playing: bestGuess, solved, lost, "no-fit": nothingFits };
  return leads[hint.status](hint, actions);
}

export const thinking = () => gist("Thinking…");

export const refused = (error) =>
  gist(
    el("span.trouble.refused", {}, error.message),
    error.passing && "Your rows are kept.",
    retryButton(error, refresh),
  );

/** A row that was only just typed often fits nothing, and that is no slip yet. */
export const awaitingColours = (confirm) =>
  gist(
    "Now tap in its colours",
    "As it stands, no word fits.",
    button("button.slim", { onclick: once(confirm) }, "They are right"),
  );

export const onlyInOrder = () =>
  gist(
    trouble("That would have won"),
    "Does your game have commutative wins off?",
    action("It does", () => setSwitch("commutative", false)),
  );

/** `detail` is the line below the guess. */
export function bestGuess(hint, { play, showDetails }, detail = wordsLeft(hint)) {
  const [{ guess, risky, win_probability: chance }] = hint.suggestions;
  const label = hint.source === "start" ? "Your opener" : "Best guess";
  const risk = risky && badge(chance == null ? "may lose" : `wins ${percent(chance)}`, "warn");
  const headline = [el("span.quiet", {}, `${label} `), wordText(guess), " ", risk];
  const more = iconButton("down", "Why, and other guesses", { onclick: showDetails });
  return gist(headline, detail, [more, action("Play", () => play(guess))]);
}

function wordsLeft({ candidates, remaining, likely, widened }) {
  if (widened && remaining === 2) return `Only ${named(candidates, " or ")} fits`;
  if (widened) return `Only ${counted(remaining, "unusual word")} left`;
  if (likely === remaining) return `${counted(remaining, "candidate")} left`;
  return `${figure(likely)} likely, ${figure(remaining - likely)} unlikely`;
}

function solved({ rows, candidates }, actions) {
  const late = rows.length > actions.limit;
  const guesses = counted(rows.length, "guess");
  const reordered = candidates.every(({ word }) => word !== rows.at(-1)[0]);
  const detail = reordered ? `The answer: ${named(candidates)}` : "Was it skill, or luck?";
  return gist(
    late ? trouble(`Lost: it took ${guesses}`) : `Solved in ${guesses}`,
    detail,
    reviewLink(actions),
  );
}

function lost({ candidates, remaining }, actions) {
  const detail = `It ${remaining > 1 ? "may be" : "was"} ${named(candidates)}`;
  return gist(trouble("Lost: no guess is left"), detail, reviewLink(actions));
}

function named(candidates, between = ", ") {
  const words = candidates.slice(0, WORDS_NAMED).map(({ word }) => shown(word));
  return words.join(between) + (candidates.length > WORDS_NAMED ? "…" : "");
}

export function nothingFits({ slips: [slip] }, { correct }, headline = NO_FIT) {
  if (!slip) return gist(trouble(headline), "Check the words and the game too.");
  const { row, tile, colours } = slip;
  const question = [`Is row ${row}, tile ${tile} `, colourName(colours[tile - 1]), "?"];
  const mend = isMendable(slip) && action("Fix it", () => correct(slip));
  return gist(trouble(headline), question, mend);
}
