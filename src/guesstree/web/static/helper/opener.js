// The player's favourite first guess, remembered for each game.
import { Latest, call } from "../common/api.js";
import { openerOf, rememberOpener } from "../common/choices.js";
import { field, wordInput } from "../common/fields.js";
import { readState, refresh } from "../common/url.js";
import { el, fill, notice } from "../shared/dom.js";

export function createOpenerField() {
  const checks = new Latest();
  const input = wordInput({ placeholder: "The best one", maxlength: 32, oninput: check });
  const refusal = el("div", { role: "alert" });
  let game;

  function keep(word) {
    rememberOpener(readState(), word);
    refresh();
  }

  /** Only a word that the game takes is kept, and a half-typed one is no mistake yet. */
  function check() {
    const word = input.value.trim();
    checks.drop();
    fill(refusal);
    if (!word) return keep(null);
    if ([...word].length < game.tiles) return;
    checks.run(
      () => call("POST", "word", { game: game.name, word, listed: !game.equations }),
      (reply) => keep(reply.word),
      (error) => fill(refusal, notice("warn", error.message)),
    );
  }

  function show(state, facts) {
    game = facts;
    if (document.activeElement === input) return;
    input.value = openerOf(state) ?? "";
    fill(refusal);
  }
  return { element: el("div.opener", {}, field("Favourite opener", input), refusal), show };
}
