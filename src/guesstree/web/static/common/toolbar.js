// The line above a board: the game, the mode, the options, and a way to start afresh.
import { button, el, iconButton } from "../shared/dom.js";
import { createSwitch } from "./fields.js";
import { recall, remember } from "./memory.js";
import { createGamePicker } from "./picker.js";
import { refresh } from "./url.js";

const PAST = ["Past answers", "Count Wordle's earlier answers as unlikely."];

/** `fields` and `options` are the view's own, to follow those that every view has. */
export function createToolbar(catalogue, { onRestart, fields = [], options = [] }) {
  const picker = createGamePicker(catalogue);
  const past = createSwitch(...PAST, (on) => {
    remember("history", on);
    refresh();
  });
  const restart = button("button.slim", { "aria-label": "New game", onclick: onRestart }, "New");
  const done = button("button.primary", { onclick: () => dialog.close() }, "Done");
  const choices = [...Object.values(picker.switches), past.element, ...options];
  const dialog = el(
    "dialog",
    { "aria-label": "Options", onclick: ({ target }) => target === dialog && dialog.close() },
    el("div.card", {}, el("h2", {}, "Options"), choices, done),
  );
  const open = iconButton("options", "Options", { onclick: () => dialog.showModal() });
  return {
    element: el("div.toolbar", {}, picker.fields, fields, open, restart, dialog),
    show(state, game) {
      picker.show(state, game);
      past.show(game.history, recall("history", true));
      open.hidden = choices.every((choice) => choice.hidden);
      restart.disabled = !state.rows;
    },
  };
}
