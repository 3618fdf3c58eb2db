// The colours in which a new row starts on one board, so that few tiles need a tap.
import { allOf } from "../shared/tiles.js";
import { sureColours } from "../shared/tree.js";

/** Greens first, then yellows from left to right while the answer has unmatched copies. */
function coloursOf(guess, answer) {
  const [played, held] = [[...guess], [...answer]];
  const unmatched = held.filter((letter, tile) => letter !== played[tile]);
  const colours = played.map((letter, tile) => {
    if (letter === held[tile]) return "G";
    const copy = unmatched.indexOf(letter);
    if (copy < 0) return "B";
    unmatched.splice(copy, 1);
    return "Y";
  });
  return colours.join("");
}

/** A tile that was green in one of the `rows` is green. */
export function knownGreens(rows, guess) {
  const wasGreen = (letter, tile) =>
    rows.some((row) => [...row.guess][tile] === letter && row.colours[tile] === "G");
  return [...guess].map((letter, tile) => (wasGreen(letter, tile) ? "G" : "B")).join("");
}

/** Each tile's colour if all the candidate `words` agree on it. The guess `wins` against some. */
export function agreedColours(guess, words, wins) {
  const reply = (word) => (wins.includes(word) ? allOf("G", guess) : coloursOf(guess, word));
  return sureColours({ guess, branches: Object.groupBy(words, reply) });
}
