// Choosing how many boards are played, and with how many guesses.
import { field, select } from "../common/fields.js";
import { recall, remember } from "../common/memory.js";
import { go } from "../common/url.js";
import { counted, el } from "../shared/dom.js";
import { numbers } from "./rows.js";

export const hasBoards = ({ boards }) => Boolean(boards) && boards !== "1";

/** What a new game's link says of them. Several boards have only the normal mode. */
const linkFields = (count) => (count > 1 ? { boards: count, mode: "normal" } : { boards: "" });

/** Another number of boards is another game. */
export function chooseBoards(count) {
  remember("boards", count);
  go({ ...linkFields(count), rows: "", limit: "", date: "" });
}

export const rememberedBoards = () => linkFields(recall("boards", 1));

export function createCountField({ limits }) {
  const choices = numbers(limits.boards).map((n) => [n + 1, counted(n + 1, "board")]);
  const onchange = () => chooseBoards(Number(count.value));
  const count = select(choices, { "data-key": "boards", onchange });
  const element = field("Boards", count);
  element.classList.add("board-count");
  return { element, show: (state) => (count.value = state.boards ?? "1") };
}

export function createLimitField({ limits }) {
  const input = el("input", {
    type: "number",
    min: 1,
    max: limits.board_rows,
    onchange: () => input.reportValidity() && go({ limit: input.value }, { replace: true }),
  });
  return {
    element: field("Guesses allowed", input),
    show: (state) => (input.value = state.limit ?? ""),
    showUsual: (limit) => (input.placeholder = limit),
  };
}
