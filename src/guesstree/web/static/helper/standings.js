// How each board stands, from a hint and what the player has coloured so far.
import { uncoloured } from "../store/rows.js";

/**
 * A board of the hint, with more. It is a `misfit` if nothing fits it, or if its win has a `clash`
 * with an earlier row; and `doubted` if only obscure words do, unless the player has `trusted` it.
 * Neither is held against it while its colours are `awaited`.
 */
export function standingsOf(hint, game, trusted) {
  const waiting = uncoloured(game.rows);
  return hint.boards.map((each, board) => {
    const noted = (wanted) =>
      hint.notes.find(({ code, fields }) => code === wanted && (fields.board ?? 1) === board + 1);
    const [clash, literal] = [noted("win-does-not-fit"), noted("fits-literally")];
    const misfit = !each.remaining || Boolean(clash);
    const doubted = hint.obscure.includes(board + 1) && each.slips.length > 0 && !trusted(board);
    const awaited = waiting.includes(board) && (misfit || doubted || hint.status === "solved");
    const pointedOut = (misfit || doubted) && !awaited && !literal ? each.slips : [];
    return { ...each, board, clash, literal, misfit, doubted, awaited, pointedOut };
  });
}

/** Nothing is said of a game's end, or of a slip, before its last row has been coloured. */
export function isAwaitingColours(hint, game, standings) {
  const unfinished = game.colouring && game.rows.length === hint.max_guesses;
  return standings.some((each) => each.awaited) || (hint.status === "lost" && unfinished);
}
