// The server's errors, which also serve the command line, put into a player's words.
import { figure } from "../shared/dom.js";
import { shown, withLettersShown } from "../shared/tiles.js";
import { dayText } from "./days.js";

const TINY = 0.001;

const titled = (name) => name.replaceAll("-", " ").replace(/\b\w/g, (c) => c.toUpperCase());

const REWORDINGS = [
  [/^--start: /, "your opener: "],
  [/--game (\S+)/, (_, name) => titled(name)],
  [/with --(no-)?commutative/, (_, no) => `with${no ? "out" : ""} commutative wins`],
  [/ --answers all/, ", with every guess as an answer"],
  [/^(\S+) (was the last guess, and may have lost);.*/, "'$1' $2. If so, enter the answer"],
  [/;[^;]* WORD:COLOURS[^;]*|[;,][^;,]* --[a-z][^;]*/g, ""], // other advice for a shell
  [/^row (\d+) is \S+, but the answer (\S+) gives \S+/, "the colours of row $1 do not fit '$2'"],
  [/^(\S+) (comes after the game was solved by) (\S+)/, "'$1' $2 '$3'"],
  [/(?<!\S)'([^\s.:']+)'/g, (_, word) => shown(word)],
  [/([^\s:]+):[GYB]{2,}\b/g, (_, word) => shown(word)],
  [/(?<=did you mean )[^?]+/, (words) => words.split(" or ").map(shown).join(" or ")],
  [/(?<=\s)\d{4}-\d\d-\d\d(?=[\s,;]|$)/g, dayText],
];

/** A message as a sentence. */
export function sentence(message) {
  const reworded = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
  return withLettersShown(reworded)
    .replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/(?<![.?])$/, ".");
}

export function percent(share) {
  if (share > 0 && share < TINY) return "<0.1%";
  if (share < 1 && share > 1 - TINY) return ">99.9%";
  return `${figure(100 * share, share < 0.1 || (share > 0.99 && share < 1) ? 1 : 0)}%`;
}
