// The colours in which a new row starts on one board, so that few tiles need a tap.
import { knownGreens } from "../board/board.js";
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

/** Each tile's colour if all the candidate `words` agree on it; without them, known greens. */
export function startingColours(rows, guess, words = []) {
  const branches = Object.groupBy(words, (word) => coloursOf(guess, word));
  return words.length ? sureColours({ guess, branches }) : knownGreens(rows, guess);
}
