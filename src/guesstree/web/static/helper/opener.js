// The player's favourite first guess, remembered for each game.
import { Latest, call } from "../common/api.js";
import { createField, wordInput } from "../common/fields.js";
import { el, fill, notice } from "../shared/dom.js";
import { recall, remember } from "../store/memory.js";

export const openerOf = (name) => recall(`opener ${name}`, null);

export function createOpenerField(onChange) {
  const checks = new Latest();
  const input = wordInput({ placeholder: "The best one", maxlength: 32 });
  const opener = createField("Favourite opener", input, (text) => check(text.trim()));
  const refusal = el("div", { role: "alert" });
  let facts;

  function keep(word) {
    remember(`opener ${facts.name}`, word);
    opener.show(word);
    onChange();
  }

  /** Only a word that the game takes is kept, and a half-typed one is no mistake yet. */
  function check(word) {
    checks.drop();
    fill(refusal);
    if (!word) return keep(null);
    if ([...word].length < facts.tiles) return;
    checks.run(
      () => call("POST", "word", { game: facts.name, word, listed: !facts.equations }),
      (reply) => keep(reply.word),
      (error) => fill(refusal, notice("warn", error.message)),
    );
  }

  function show(shown) {
    facts = shown;
    opener.show(openerOf(facts.name));
    fill(refusal);
  }
  return { element: el("div.opener", {}, opener.element, refusal), show };
}
