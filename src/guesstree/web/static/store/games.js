// The one store. Each game is a record under a key of its own, so two tabs never undo each other.
import { dayAt, today } from "../common/days.js";
import { recall, recallAll, remember } from "./memory.js";
import { writeRows } from "./rows.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} begun when it was first changed, in milliseconds
 * @property {"own" | "link" | "copy"} kind a link's game is not stored, and a copy is not counted
 * @property {string} [original] the id of the game that a copy was made from
 * @property {string} name of the server's game
 * @property {number} boards
 * @property {number | null} limit of guesses, unless it is the usual one
 * @property {string} mode
 * @property {boolean} common
 * @property {boolean} commutative
 * @property {boolean} history
 * @property {string} date empty if a review is to find it
 * @property {import("./rows.js").Row[]} rows
 * @property {boolean} tapped the rows' colours count; otherwise they follow from the answer
 * @property {boolean} colouring the player may not have finished the last row's colours
 * @property {string} secret the answers, as typed
 * @property {boolean} graded a review has been asked for
 * @property {Grade | null} grade
 * @property {Partial<Game> | null} [former] what a correction replaced, until it is reviewed
 *
 * @typedef {object} Grade what the last review found; the next takes the same day and answers
 * @property {string} date
 * @property {(string | null)[]} answers
 * @property {boolean} assumed the last guess was taken for the answer
 * @property {string} outcome
 * @property {number} guesses
 * @property {number} skill
 * @property {number} luck
 */

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {(id?: string) => Game | undefined} */
export const stored = (id) => recall(`game ${id}`);

/** Newest first. @type {() => Game[]} */
export const allGames = () =>
  recallAll("game ").sort((a, b) => dayOf(b).localeCompare(dayOf(a)) || b.begun - a.begun);

export const forget = (id) => remember(`game ${id}`, null);

/** A game without rows is all in its link. @param {Game} game */
export function keep(game) {
  if (game.kind !== "link") remember(`game ${game.id}`, game.rows.length ? game : null);
}

/** As given, or as a review found it. @param {Game} game */
export const dateOf = ({ date, grade }) => date || grade?.date || "";

/** @param {Game} game */
export const dayOf = (game) => dateOf(game) || dayAt(game.begun);

/** @param {Game} game */
export const isReviewed = ({ grade }) => grade !== null && grade.outcome !== "unfinished";

/** Its rows, with their colours if these count. @param {Game} game */
export const movesOf = ({ rows, tapped }) =>
  tapped ? writeRows(rows) : rows.map(({ guess }) => guess).join(",");

/** The answers that were typed, or that a review found for bare words. @param {Game} game */
export const secretOf = ({ secret, tapped, grade }) =>
  secret || (grade && !tapped ? grade.answers.join(" ") : "");

/** Whether nothing that was played tells them apart. @type {(one: Game, other: Game) => boolean} */
export function isSame(one, other) {
  const rules = ["name", "boards", "limit", "mode", "common", "commutative", "history"];
  const sameAnswer = one.secret === other.secret || secretOf(one) === secretOf(other);
  const sameRules = rules.every((rule) => one[rule] === other[rule]);
  return sameRules && sameAnswer && dayOf(one) === dayOf(other) && movesOf(one) === movesOf(other);
}

/**
 * The game after some `changes`. A link's game, or one that has been reviewed, stays as it was,
 * and a copy takes them.
 * @type {(game: Game, changes: Partial<Game>) => Game}
 */
export function changed(game, changes) {
  const next = { ...game, graded: false, grade: null, former: null, ...changes };
  if (game.kind !== "link" && !isReviewed(game) && !game.former)
    return game.rows.length ? next : { ...next, begun: Date.now() };
  const original = game.kind === "copy" ? game.original : game.id;
  const sameEnd = next.rows.at(-1)?.guess === game.rows.at(-1)?.guess; // or it may be another game
  const date = changes.date ?? (sameEnd ? dateOf(game) : game.date);
  return { ...next, id: newId(), begun: Date.now(), kind: "copy", original, date };
}

/** What each view has shown today, the latest first. */
function hands() {
  const { day, held } = recall("hands", {});
  return day === today() ? held : [];
}

const isLike = (hand, view, { name, boards }) =>
  hand.view === view && hand.name === name && hand.boards === boards;

/** The `id`, `name` and `boards` of a view's latest game today, or its latest `like` another. */
export const inHand = (view, like) => hands().find((hand) => isLike(hand, view, like ?? hand));

/** @type {(view: string, game: Game) => void} */
export function hold(view, { id, name, boards }) {
  const others = hands().filter((hand) => !isLike(hand, view, { name, boards }));
  remember("hands", { day: today(), held: [{ view, id, name, boards }, ...others] });
}
