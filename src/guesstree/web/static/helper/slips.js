// The tiles that may be mistyped, each with what another colour would leave.
import { button, el, figure, pagedList } from "../shared/dom.js";
import { colourName, tileRow, wordText } from "../shared/tiles.js";

/** A slip is never mended into a won game. */
export const isMendable = ({ colours }) => /[^G]/.test(colours);

/** `where` comes before the row in the name of each button. */
export const slipList = (slips, correct, where = "") =>
  pagedList("ul", slips, (slip) => slipLine(slip, correct, where), 3);

function slipLine(slip, correct, where) {
  const { row, tile, guess, colours, remaining, example } = slip;
  const label = `Fix ${where}row ${row}, tile ${tile}`;
  return el(
    "div.slip",
    {},
    tileRow(guess, colours, "medium"),
    el(
      "p",
      {},
      [`Row ${row}, tile ${tile}: `, colourName(colours[tile - 1]), " would leave "],
      wordText(example),
      remaining > 1 ? ` and ${figure(remaining - 1)} more.` : ".",
    ),
    isMendable(slip) &&
      button("button.slim", { onclick: () => correct(slip), "aria-label": label }, "Fix"),
  );
}
