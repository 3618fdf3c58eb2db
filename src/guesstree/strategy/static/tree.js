// Finding one's way in a strategy's tree. A path is the list of colours that leads to a move.
import { tilesOf } from "./tiles.js";

/** Gives every move its `path`, its `guesses` and the `answers` below it, in order. */
export function annotate(move, path = [], guesses = []) {
  move.path = path;
  move.guesses = [...guesses, move.guess];
  const below = Object.entries(move.branches).flatMap(([colours, branch]) =>
    annotate(branch, [...path, colours], move.guesses),
  );
  const here = [
    ...move.won.map((word) => ({ word, move, used: move.guesses.length })),
    ...move.missing.map((word) => ({ word, move, used: null })),
  ];
  move.answers = [...here, ...below].sort((a, b) => (a.word < b.word ? -1 : 1));
  return move.answers;
}

/** The move at the end of as much of the path as the tree has. */
export function descend(move, path) {
  const [colours, ...rest] = path;
  return Object.hasOwn(move.branches, colours) ? descend(move.branches[colours], rest) : move;
}

/** Each tile's colour if all branches agree on it, and otherwise black. */
export function sureColours({ guess, branches }) {
  const all = Object.keys(branches);
  const sure = (place) => all.length && all.every((colours) => colours[place] === all[0][place]);
  return tilesOf(guess).map((_, place) => (sure(place) ? all[0][place] : "B")).join("");
}

export const largestFirst = (move) =>
  Object.entries(move.branches).sort(
    ([a, first], [b, second]) => second.answers.length - first.answers.length || (a < b ? -1 : 1),
  );
