// The line above a board: the game, the mode, the options, and a way to start afresh.
import { button, counted, el, iconButton } from "../shared/dom.js";
import { newId } from "../store/games.js";
import { remember } from "../store/memory.js";
import { choose, cover, edit, go, uncover } from "../store/place.js";
import { numbers } from "../store/rows.js";
import { createField, field, select } from "./fields.js";
import { createPicker } from "./picker.js";

/** `options` are the view's own, to follow those that every view has. */
export function createToolbar(view, catalogue, options = []) {
  const { boards: mostBoards, board_rows: max } = catalogue.limits;
  const picker = createPicker(catalogue, { onGame: turnTo, onRule: choose, barred: [] });
  const counts = numbers(mostBoards).map((count) => [count + 1, counted(count + 1, "board")]);
  const count = select(counts, { onchange: () => turnTo(game.name, Number(count.value)) });
  const boards = field("Boards", count);
  const limit = createField(
    "Guesses allowed",
    el("input", { type: "number", min: 1, max, placeholder: "As usual" }),
    (text) => edit({ limit: Number(text) || null }),
  );
  const switches = Object.values(picker.switches).map((each) => each.element);
  const dialog = optionsDialog([switches, el("div.fields", {}, boards, limit.element), options]);
  const opener = iconButton("options", "Options", { onclick: showOptions });
  const restart = button("button.slim", { "aria-label": "New game", onclick: startAnew }, "New");
  let game;

  /** Another game leaves this one as it is, to come back to. */
  function turnTo(name, boards = null) {
    remember("game", name);
    remember("boards", boards);
    go({ view, game: name, boards });
  }

  function startAnew() {
    const { name, boards, limit, mode } = game;
    go({ view, game: name, boards, limit, mode }, newId());
  }

  function showOptions() {
    dialog.showModal();
    cover(() => dialog.close());
  }

  function show(shown, facts) {
    game = shown;
    picker.show(game, facts);
    limit.show(game.limit);
    [count.value, boards.hidden] = [game.boards, facts.boards > 1];
    restart.disabled = !game.rows.length;
  }
  return { element: el("div.toolbar", {}, picker.fields, opener, restart, dialog), show };
}

function optionsDialog(choices) {
  const done = button("button.primary", { onclick: () => dialog.close() }, "Done");
  const onclick = ({ target }) => target === dialog && dialog.close();
  const card = el("div.card", {}, el("h2", {}, "Options"), choices, done);
  const dialog = el("dialog", { "aria-label": "Options", onclick, onclose: uncover }, card);
  return dialog;
}
