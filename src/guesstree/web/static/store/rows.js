// The rows of a game, on any number of boards. Boards and places count from 0.
//
// A board's colours are "" until the player gives them; till then a new row shows those that are
// `expected`. Colours and rows after a win are kept, unused, so tapping past all green loses nothing.

/** @typedef {{guess: string, colours: string[], expected?: string[]}} Row */

const BLANK = "-";

export const isWin = (colours) => /^G+$/.test(colours);

export const numbers = (count) => [...Array(count).keys()];

/** @type {(row: Row, board: number) => string} */
export const coloursOn = (row, board) => row.colours[board] || row.expected?.[board] || "";

/** With the expected colours taken as given. @type {(rows: Row[]) => Row[]} */
export const settled = (rows) =>
  rows.map((row) => ({ guess: row.guess, colours: row.colours.map((_, x) => coloursOn(row, x)) }));

/** The boards that these rows leave unsolved. */
export const openAfter = (rows, count) =>
  numbers(count).filter((board) => !rows.some((row) => isWin(coloursOn(row, board))));

/** The boards on which the row at this place was played. */
export const openAt = (rows, place) => openAfter(rows.slice(0, place), rows[place].colours.length);

/** The rows up to the one that solved the last board. */
export const played = (rows) => rows.filter((_, place) => openAt(rows, place).length);

/** The boards on which the last row has not been coloured yet. */
export function uncoloured(rows) {
  const last = rows.length - 1;
  return last < 0 ? [] : openAt(rows, last).filter((board) => !rows[last].colours[board]);
}

/** One board's rows, as a game of its own. */
export function rowsOn(rows, board) {
  const own = rows.map((row) => ({ guess: row.guess, colours: coloursOn(row, board) }));
  return own.slice(0, own.findIndex(({ colours }) => isWin(colours)) + 1 || own.length);
}

export function recoloured(rows, place, board, colours) {
  const row = rows[place];
  return rows.with(place, { ...row, colours: row.colours.with(board, colours) });
}

/** The first `place` and `board` that show no colours, as when a solved board is opened again. */
export function firstGap(rows) {
  for (const [place, row] of rows.entries())
    for (const board of openAt(rows, place)) if (!coloursOn(row, board)) return { place, board };
  return null;
}

const textOf = ({ guess, colours }, boards) =>
  `${guess}:${boards.map((board) => colours[board] || BLANK)}`;

/** As the server takes them. */
export const requestRows = (rows) =>
  played(settled(rows)).map((row, place) => textOf(row, openAt(rows, place)));

/** As a link holds them: with the colours of the open boards, unless a solved one has any. */
export function writeRows(rows) {
  const text = (row, place) => {
    const open = openAt(rows, place);
    const more = row.colours.some((colours, board) => colours && !open.includes(board));
    return textOf(row, more || !open.length ? numbers(row.colours.length) : open);
  };
  return rows.map(text).join(",");
}

/** Each row of a link: its guess, and any colours that are `given`. */
export function splitRows(text, count) {
  const items = text.split(count > 1 && text.includes(":") ? /,(?=[^,]*:)/ : ",").filter(Boolean);
  return items.map((item) => {
    const [, guess, colours] = item.match(/^([^:]*):?(.*)$/s);
    return { text: item, guess, given: colours.toUpperCase().split(",").filter(Boolean) };
  });
}

/** A row gives the colours of every board, or of the open ones. @returns {Row[]} */
export function readRows(text, count) {
  return splitRows(text, count).reduce((rows, { guess, given }) => {
    const boards = given.length === count ? numbers(count) : openAfter(rows, count);
    const on = (board) => given[boards.indexOf(board)]?.replace(BLANK, "") ?? "";
    return [...rows, { guess, colours: numbers(count).map(on) }];
  }, []);
}
