// Entering a word: its draft, the check before it becomes a row, and the line that says why not.
import { call } from "../common/api.js";
import { el, fill } from "../shared/dom.js";
import { shown } from "../shared/tiles.js";
import { Draft } from "./draft.js";

export const EDITING_HELP = "Enter keeps the new word; Escape, the old one.";

export class Entry {
  #ahead = null; // the keys pressed while the server checks the draft
  #game;
  #owner;
  message = el("p.quiet.message", { role: "status" });
  draft = new Draft((stray) =>
    stray ? this.#refuse(`No word of this game has ${shown(stray)}.`) : this.showHelp(),
  );

  /** The `owner` has `onWord(word)` and `help()`, and may have `onEmptyEnter()`. */
  constructor(owner) {
    this.#owner = owner;
  }

  use(game) {
    this.#game = game;
    this.draft.use(game);
  }

  /** `key` is a letter, "Enter" or "Backspace". */
  press(key) {
    if (this.#ahead) this.#ahead.push(key);
    else if (key === "Enter" && !this.draft.word) this.#owner.onEmptyEnter?.();
    else if (!this.draft.element.isConnected) return;
    else if (key === "Enter") this.enter();
    else this.draft.press(key);
  }

  /** Hand the draft to the owner, or else say why not. */
  async enter() {
    const { word, whole } = this.draft;
    if (!whole) return this.#refuse(`A guess has ${this.#game.tiles} tiles.`);
    if (this.#game.equations) return this.#enterIfTrue(word);
    this.#owner.onWord(word);
  }

  showHelp() {
    this.message.classList.remove("refusal");
    fill(this.message, this.#owner.help());
  }

  /** Unless a refusal stands in its place. */
  updateHelp() {
    if (!this.message.matches(".refusal")) this.showHelp();
  }

  async #enterIfTrue(word) {
    const keys = (this.#ahead = []);
    const check = call("POST", "word", { game: this.#game.name, word });
    const refusal = await check.then(() => null).catch((error) => error.message);
    this.#ahead = null;
    if (this.draft.word !== word) return;
    if (refusal) return this.#refuse(refusal);
    this.#owner.onWord(word);
    for (const key of keys) this.press(key);
  }

  #refuse(reason) {
    this.message.classList.add("refusal");
    fill(this.message, reason);
  }
}
