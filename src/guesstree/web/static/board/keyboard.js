// The on-screen keyboard.
import { button, el, icon } from "../shared/dom.js";
import { shown, tilesOf } from "../shared/tiles.js";
import { numbers, openAfter, rowsOn } from "../store/rows.js";

const LETTER_LINES = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** The letters that a language's keyboard has after P, and after L. */
const LINE_ENDS = {
  de: ["ü", "öä"],
  sv: ["å", "öä"],
  fi: ["å", "öä"],
  da: ["å", "æø"],
  pt: ["", "ç"],
};
const USUAL_ENDS = ["", "ñ"];
const SYMBOL_LINES = ["1234567890", "()²³", "+-*/="];
const LINE_LENGTH = 11;
const MOST_KEYS = 64;

/** A larger alphabet is typed on the device's own keyboard. */
export const hasKeys = (game) => [...game.alphabet].length <= MOST_KEYS;

/** The usual lines, below as many as the alphabet's other letters need. */
function keyLines({ alphabet, equations, language }) {
  const ends = LINE_ENDS[language] ?? USUAL_ENDS;
  const usual = equations ? SYMBOL_LINES : LETTER_LINES.map((line, at) => line + (ends[at] ?? ""));
  const others = tilesOf(alphabet).filter((letter) => ![...usual.join("")].includes(letter));
  const known = usual.map((line) => [...line].filter((letter) => alphabet.includes(letter)));
  others.sort(new Intl.Collator(language ?? "en").compare);
  return [...evenLines(others), ...known].filter((letters) => letters.length);
}

/** Lines of about one length, with room in the last for Enter and Backspace. */
function evenLines(letters) {
  const places = letters.length + 3;
  const lines = letters.length <= LINE_LENGTH ? 1 : Math.ceil(places / LINE_LENGTH);
  const length = Math.ceil(places / lines);
  return numbers(lines).map((at) => letters.slice(at * length, (at + 1) * length));
}

/** The best colour that each letter has shown on the open boards: G before Y before B. */
function bestColours(rows) {
  const [best, count] = [new Map(), rows[0]?.colours.length ?? 0];
  const boards = count > 1 ? openAfter(rows, count) : numbers(count);
  for (const wanted of "BYG")
    for (const { guess, colours } of boards.flatMap((board) => rowsOn(rows, board)))
      tilesOf(guess).forEach((letter, place) => colours[place] === wanted && best.set(letter, wanted));
  return best;
}

/** `press` gets a letter, "Enter" or "Backspace". Tab skips the keys: real ones do the same. */
export function keyboard(game, rows, press) {
  const best = bestColours(rows);
  const key = (name, classes, content) =>
    button(
      classes,
      {
        tabindex: -1,
        "aria-label": name,
        "data-colour": best.get(name),
        onmousedown: (event) => event.preventDefault(), // leaves the focus where it is
        onclick: () => press(name),
      },
      content,
    );
  const letterKeys = (letters) => letters.map((letter) => key(letter, "key", shown(letter)));
  const lines = hasKeys(game) ? keyLines(game).map(letterKeys) : [[]];
  lines.at(-1).unshift(key("Enter", "key.wide", "Enter"));
  lines.at(-1).push(key("Backspace", "key.wide", icon("erase")));
  return lines.map((keys) => el("div.keys", {}, keys));
}
