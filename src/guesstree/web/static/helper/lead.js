// The gist of the advice, which stays in sight between the board and the keys.
import { retryButton } from "../common/api.js";
import { boardsNamed } from "../common/notes.js";
import { button, counted, el, figure, iconButton } from "../shared/dom.js";
import { colourName, shown, wordText } from "../shared/tiles.js";
import { isMendable } from "./slips.js";
import { riskBadge } from "./suggestions.js";

const WORDS_NAMED = 3;
const BOARDS_NAMED = 2; // more would not fit a phone

const gist = (headline, detail, control) => [
  el("div", {}, el("p.headline", {}, headline), detail && el("p.quiet", {}, detail)),
  control,
];

const trouble = (text) => el("span.trouble", {}, text);

const action = (text, onclick, name) =>
  button("button.primary.slim", { onclick, "aria-label": name }, text);

const reviewButton = ({ review }) => action("Review", review, "Review this game");

function some(standings) {
  if (standings.length > BOARDS_NAMED) return counted(standings.length, "board");
  return boardsNamed(standings.map(({ board }) => board + 1));
}

export function named(candidates, between = ", ") {
  const words = candidates.slice(0, WORDS_NAMED).map(({ word }) => shown(word));
  return words.join(between) + (candidates.length > WORDS_NAMED ? "…" : "");
}

export const thinking = () => gist("Thinking…");

export const refused = (error, retry) =>
  gist(trouble(error.message), error.passing && "Your rows are kept.", retryButton(error, retry));

export const lacksColours = ({ place, board }, boards, { select }) =>
  gist(
    `Row ${place + 1} needs its colours`,
    boards > 1 && `Board ${board + 1} is still open there.`,
    action("Show it", () => select(place, board)),
  );

export function awaitingColours({ status }, standings, { confirm }) {
  const awaited = standings.filter((each) => each.awaited);
  if (status === "solved" && !awaited.some((each) => each.misfit))
    return gist("Did it win?", "If not, tap in its colours.", action("It won", confirm));
  const several = standings.length > 1 && awaited.length > 0;
  const headline = several ? `Now colour ${some(awaited)}` : "Now tap in its colours";
  return gist(headline, "Or are they right?", action("They are", confirm));
}

export function leadFor(hint, standings, actions) {
  const odd = standings.find((each) => each.misfit) ?? standings.find((each) => each.doubted);
  if (odd) return slipOn(odd, standings.length > 1 ? `board ${odd.board + 1}` : "", actions);
  return { playing, solved, lost }[hint.status](hint, standings, actions);
}

function slipOn({ board, clash, literal, misfit, slips: [slip] }, name, actions) {
  if (literal) {
    const mend = action("Yes", actions.playLiterally);
    return gist(trouble("That would have won"), "Are your commutative wins off?", mend);
  }
  if (clash) {
    const { guess, earlier } = clash.fields;
    const cause = `${shown(guess)} does not fit the colours of ${shown(earlier)}.`;
    return gist(trouble(`That cannot have won${name && ` ${name}`}`), cause);
  }
  const headline = misfit
    ? `Nothing fits ${name || "these colours"}`
    : `A tile is probably mistyped${name && ` on ${name}`}`;
  if (!slip) return gist(trouble(headline), "Check the words and the game too.");
  const { row, tile, colours } = slip;
  const question = [`Is row ${row}, tile ${tile} `, colourName(colours[tile - 1]), "?"];
  const mend = isMendable(slip) && action("Fix it", () => actions.correct(board, slip));
  return gist(trouble(headline), question, mend);
}

function playing({ suggestions: [best], source, left }, standings, { play, showDetails }) {
  const [{ guess }, risk] = [best, riskBadge(best)];
  const label = source === "start" ? "Your opener" : "Best guess";
  const headline = [el("span.quiet", {}, `${label} `), wordText(guess)];
  const open = counted(standings.filter((each) => !each.solved).length, "board");
  const detail =
    standings.length > 1 ? `${open}, ${counted(left, "guess")} left` : wordsLeft(standings[0]);
  const more = iconButton("down", "Why, and other guesses", { onclick: showDetails });
  return gist(headline, [risk, " ", detail], [more, action("Play", () => play(guess))]);
}

function wordsLeft({ candidates, remaining, likely, widened }) {
  if (widened && remaining <= 2) return `Only ${named(candidates, " or ")} fits`;
  if (widened) return `Only ${counted(remaining, "unusual word")} left`;
  if (likely === remaining) return `${counted(remaining, "candidate")} left`;
  return `${figure(likely)} likely, ${figure(remaining - likely)} unlikely`;
}

function solved({ rows, max_guesses: limit }, [{ candidates }, ...others], actions) {
  const guesses = counted(rows.length, "guess");
  const reordered = !others.length && candidates.every(({ word }) => word !== rows.at(-1)[0]);
  return gist(
    rows.length > limit ? trouble(`Lost: it took ${guesses}`) : `Solved in ${guesses}`,
    reordered ? `The answer: ${named(candidates)}` : "Was it skill, or luck?",
    reviewButton(actions),
  );
}

function lost(_, standings, actions) {
  const [{ candidates, remaining }] = standings;
  const detail =
    standings.length > 1
      ? `Still open: ${some(standings.filter((each) => !each.solved))}`
      : `It ${remaining > 1 ? "may be" : "was"} ${named(candidates)}`;
  return gist(trouble("Lost: no guess is left"), detail, reviewButton(actions));
}
