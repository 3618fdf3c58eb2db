// The gist of the advice for several boards.
import { action, bestGuess, gist, nothingFits, trouble } from "../helper/lead.js";
import { button, counted, once } from "../shared/dom.js";

const NAMED = 2; // more would wrap on a phone, and cover a board

/** "board 2", "boards 2 and 5", or just how many. */
function boardsNamed(boards) {
  if (boards.length > NAMED) return counted(boards.length, "board");
  const list = new Intl.ListFormat("en-GB").format(boards.map((board) => String(board + 1)));
  return `board${boards.length > 1 ? "s" : ""} ${list}`;
}

const boardsWhere = ({ boards }, test) => [...boards.keys()].filter((board) => test(boards[board]));

export const misfits = (hint) => boardsWhere(hint, (each) => !each.solved && !each.remaining);

export function leadFor(hint, actions) {
  const open = boardsWhere(hint, ({ solved }) => !solved);
  if (hint.status === "no-fit") return firstMisfit(hint, actions);
  if (hint.status === "solved") return solved(hint);
  if (hint.status === "lost") return lost(open);
  const detail = `${counted(open.length, "board")}, ${counted(hint.left, "guess")} left`;
  return bestGuess(hint, actions, detail);
}

function firstMisfit(hint, { correct }) {
  const [board] = misfits(hint);
  const mend = { correct: (slip) => correct(board, slip) };
  return nothingFits(hint.boards[board], mend, `Nothing fits board ${board + 1}`);
}

function solved({ boards, rows: { length: used }, max_guesses: limit }) {
  const guesses = counted(used, "guess");
  if (used > limit) return gist(trouble(`Lost: it took ${guesses}`), `The limit is ${limit}.`);
  const all = boards.length > 2 ? `All ${boards.length} boards` : "Both boards";
  return gist(`Solved in ${guesses}`, `${all}, with ${limit - used || "none"} to spare`);
}

const lost = (open) => gist(trouble("Lost: no guess is left"), `Still open: ${boardsNamed(open)}`);

/** A row that was only just typed often fits nothing, and that is no slip yet. */
export const awaitingColours = (boards, confirm) =>
  gist(
    `Colour ${boardsNamed(boards)}`,
    "No word fits yet.",
    button("button.slim", { onclick: once(confirm) }, "Done"),
  );

export const lacksColours = ({ place, board }, select) =>
  gist(
    `Board ${board + 1} is open again`,
    `Row ${place + 1} needs its colours there.`,
    action("Show it", () => select(place, board)),
  );
