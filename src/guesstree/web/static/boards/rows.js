// The rows of a game on several boards: each is a `guess`, with `colours` for every board.
//
// A board's colours are "" until they are given. Those given after it was solved are kept, unused,
// so that tapping an earlier row past all green loses nothing.
import { counted } from "../shared/dom.js";
import { spelled } from "../shared/tiles.js";

const BLANK = "-";

export const isWin = (colours) => /^G+$/.test(colours);

export const numbers = (count) => [...Array(count).keys()];

/** The boards, counted from 0, that these rows leave unsolved. */
export const openAfter = (rows, count) =>
  numbers(count).filter((board) => !rows.some(({ colours }) => isWin(colours[board])));

/** The boards on which the row at this place was played. */
export const openAt = (rows, place) => openAfter(rows.slice(0, place), rows[place].colours.length);

/** The rows up to the one that solved the last board. */
export const played = (rows) => rows.filter((_, place) => openAt(rows, place).length);

/** One board's rows, as a game of its own. */
export function rowsOn(rows, board) {
  const own = rows.map(({ guess, colours }) => ({ guess, colours: colours[board] }));
  return own.slice(0, own.findIndex(({ colours }) => isWin(colours)) + 1 || own.length);
}

export function recoloured(rows, place, board, colours) {
  const row = rows[place];
  return rows.with(place, { ...row, colours: row.colours.with(board, colours) });
}

/** The first `place` and `board` that lack colours, as when a solved board is opened again. */
export function firstGap(rows) {
  for (const [place, { colours }] of rows.entries())
    for (const board of openAt(rows, place)) if (!colours[board]) return { place, board };
  return null;
}

const textOf = ({ guess, colours }, boards) =>
  `${guess}:${boards.map((board) => colours[board] || BLANK)}`;

/** As the server takes them. */
export const requestRows = (rows) =>
  played(rows).map((row, place) => textOf(row, openAt(rows, place)));

/** As a link holds them: like a request's, unless a solved board has colours to keep. */
export function writeBoardRows(rows) {
  const text = (row, place) => {
    const open = openAt(rows, place);
    const more = row.colours.some((colours, board) => colours && !open.includes(board));
    return textOf(row, more || !open.length ? numbers(row.colours.length) : open);
  };
  return rows.map(text).join(",");
}

/**
 * A row lists the colours of every board, or of the open ones. Gives the `rows` up to the first
 * that cannot be read, and its `fault`.
 */
export function readBoardRows(text, count, { tiles, aliases }, most = Infinity) {
  const rows = [];
  for (const item of text.split(/,(?=[^,]*:)/).filter(Boolean)) {
    const [, word, list] = item.match(/^([^:]*):?(.*)$/s);
    const [guess, given] = [spelled(word, aliases), list.toUpperCase().split(",").filter(Boolean)];
    const boards = given.length === count ? numbers(count) : openAfter(rows, count);
    const fault = rows.length < most ? faultIn(guess, given, boards, tiles) : "is one too many";
    if (fault) return { rows, fault };
    const on = (board) => given[boards.indexOf(board)]?.replace(BLANK, "") ?? "";
    rows.push({ guess, colours: numbers(count).map(on) });
  }
  return { rows };
}

function faultIn(guess, given, boards, tiles) {
  const readable = new RegExp(`^(${BLANK}|[GYB]{${tiles}})$`);
  if ([...guess].length !== tiles) return `needs a guess of ${tiles} tiles`;
  if (!given.every((colours) => readable.test(colours)))
    return `needs ${tiles} colours for each board, each G, Y or B`;
  if (given.length === boards.length) return null;
  return `has colours for ${counted(given.length, "board")}, with ${boards.length} still open`;
}
