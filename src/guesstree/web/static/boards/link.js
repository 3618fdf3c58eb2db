// What can be wrong with a link to several boards, and how to mend just that part.
import { go } from "../common/url.js";
import { chooseBoards } from "./count.js";
import { readBoardRows, writeBoardRows } from "./rows.js";

const within = (text, least, most) => /^\d+$/.test(text) && text >= least && text <= most;

const fault = (message, offer, mend) => ({ message, offer, mend });

/** Null, or a `message` with an `offer` to `mend` it. */
export function linkFault({ boards, mode, limit, rows = "" }, game, { limits }) {
  if (!within(boards, 2, limits.boards)) {
    const message = `This link asks for “${boards}” boards, not 1 to ${limits.boards}.`;
    return fault(message, "Use one board", () => chooseBoards(1));
  }
  if (mode !== "normal") {
    const message = `Several boards are played in normal mode only, not in ${mode} mode.`;
    return fault(message, "Use normal mode", () => go({ mode: "normal" }));
  }
  if (limit && !within(limit, 1, limits.board_rows)) {
    const message = `This link allows “${limit}” guesses, not 1 to ${limits.board_rows}.`;
    return fault(message, "Use the usual limit", () => go({ limit: "" }));
  }
  const read = readBoardRows(rows, Number(boards), game, limits.board_rows);
  if (!read.fault) return null;
  const offer = read.rows.length ? "Keep the rows before it" : "Start a new game";
  const message = `Row ${read.rows.length + 1} of this link ${read.fault}.`;
  return fault(message, offer, () => go({ rows: writeBoardRows(read.rows) }));
}
