// The colours in which a new row starts, so that few tiles need a tap.
import { allOf, tilesOf } from "../shared/tiles.js";
import { sureColours } from "../shared/tree.js";
import { numbers, openAfter, rowsOn } from "../store/rows.js";

/** Greens first, then yellows from left to right while the answer has unmatched copies. */
function coloursOf(guess, answer) {
  const [played, held] = [guess, answer].map(tilesOf);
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
function knownGreens(rows, guess) {
  const wasGreen = (letter, tile) =>
    rows.some((row) => tilesOf(row.guess)[tile] === letter && row.colours[tile] === "G");
  return tilesOf(guess).map((letter, tile) => (wasGreen(letter, tile) ? "G" : "B")).join("");
}

/** A tile starts in any colour that all the candidates give it. The guess `wins` against some. */
export function newRow(guess, wins, { game: { rows, boards }, tappable, standings }) {
  const reply = (word) => (wins.includes(word) ? allOf("G", guess) : coloursOf(guess, word));
  const expected = numbers(boards).map((board) => {
    const { candidates = [], remaining } = standings[board] ?? {};
    if (!tappable || !openAfter(rows, boards).includes(board)) return "";
    if (!remaining || candidates.length < remaining) return knownGreens(rowsOn(rows, board), guess);
    return sureColours({ guess, branches: Object.groupBy(candidates, ({ word }) => reply(word)) });
  });
  return { guess, colours: expected.map(() => ""), expected };
}
