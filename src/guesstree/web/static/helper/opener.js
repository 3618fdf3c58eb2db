// The player's favourite first guess, remembered for each game.
import { Latest, call } from "../common/api.js";
import { fill, notice } from "../shared/dom.js";
import { tilesOf } from "../shared/tiles.js";
import { recall, remember } from "../store/memory.js";
import { refresh } from "../store/place.js";

const checks = new Latest();

export const openerOf = (name) => recall(`opener ${name}`, null);

/** Only a word that the game takes is kept, and a half-typed one is no mistake yet. */
export function setOpener(word, { name, tiles, equations }, refusal) {
  function keep(opener) {
    remember(`opener ${name}`, opener);
    refresh();
  }
  checks.drop();
  fill(refusal);
  if (!word) return keep(null);
  if (tilesOf(word).length < tiles) return;
  checks.run(
    () => call("POST", "word", { game: name, word, listed: !equations }),
    (reply) => keep(reply.word),
    (error) => fill(refusal, notice("warn", error.message)),
  );
}
