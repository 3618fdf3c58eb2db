// Entering a word: its draft, the check before it becomes a row, and the line that says why not.
import { call, rulesOf } from "../common/api.js";
import { el, fill } from "../shared/dom.js";
import { shown } from "../shared/tiles.js";
import { Draft } from "./draft.js";

export class Entry {
  #ahead = null; // the keys pressed while the server checks the draft
  #game;
  #facts;
  #owner;
  message = el("p.quiet.message", { role: "status" });
  draft = new Draft((stray) =>
    stray ? this.#refuse(`No word of this game has ${shown(stray)}.`) : this.showHelp(),
  );

  /** The `owner` has `help()`, `onEmptyEnter()`, and `onWord(word, wins)`: the answers it wins. */
  constructor(owner) {
    this.#owner = owner;
  }

  use(game, facts) {
    [this.#game, this.#facts] = [game, facts];
    this.draft.use(facts);
  }

  /** `key` is a letter, "Enter" or "Backspace". */
  press(key) {
    if (this.#ahead) this.#ahead.push(key);
    else if (key === "Enter" && !this.draft.word) this.#owner.onEmptyEnter();
    else if (!this.draft.element.isConnected) return;
    else if (key === "Enter") this.enter();
    else this.draft.press(key);
  }

  /** Hand the draft to the owner, or else say why not. */
  async enter() {
    const { word, whole } = this.draft;
    if (!whole) return this.#refuse(`A guess has ${this.#facts.tiles} tiles.`);
    if (this.#facts.equations) return this.#enterIfTrue(word);
    this.#owner.onWord(word, [word]);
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
    const check = call("POST", "word", { ...rulesOf(this.#game), word });
    const { wins, message } = await check.catch((error) => error);
    this.#ahead = null;
    if (this.draft.word !== word) return;
    if (!wins) return this.#refuse(message);
    this.#owner.onWord(word, wins);
    for (const key of keys) this.press(key);
  }

  #refuse(reason) {
    this.message.classList.add("refusal");
    fill(this.message, reason);
  }
}
