// The word being typed: tiles to look at, over an input that takes pasted and composed text.
import { wordInput } from "../common/fields.js";
import { el, fill } from "../shared/dom.js";
import { shown, spelled } from "../shared/tiles.js";
import { hasKeys } from "./keyboard.js";

export class Draft {
  #game;
  #offered = false; // the page wrote the word, so typing starts afresh
  #tiles = el("span.draft-tiles", { "aria-hidden": "true" });
  #onChange;
  input = wordInput({
    onbeforeinput: ({ inputType }) => this.#offered && /^insert/.test(inputType) && this.set(""),
    oninput: ({ isComposing }) => isComposing || this.set(this.input.value),
    oncompositionend: () => this.set(this.input.value),
  });
  element = el("div.draft", {}, this.#tiles, this.input);

  /** `onChange` gets any letter that was left out for being no tile. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  use(game) {
    this.#game = game;
    this.input.inputMode = hasKeys(game) ? "none" : "text";
  }

  get word() {
    return this.input.value;
  }

  get whole() {
    return [...this.word].filter((letter) => this.#isTile(letter)).length === this.#game.tiles;
  }

  set(text) {
    const { aliases, tiles } = this.#game;
    const typed = spelled(text, aliases);
    const letters = [...typed].filter((letter) => this.#isTile(letter)).slice(0, tiles);
    const begun = aliases["^2"] && typed.endsWith("^") && letters.length < tiles ? "^" : "";
    this.input.value = letters.join("") + begun;
    this.#offered = false;
    this.#draw(letters);
    this.#onChange(typed.match(/[\p{L}\p{N}]/gu)?.find((letter) => !this.#isTile(letter)));
  }

  offer(word) {
    this.set(word);
    this.#offered = true;
  }

  /** `key` is a letter, or "Backspace". */
  press(key) {
    this.set(afterKey(this.#offered && key !== "Backspace" ? "" : this.word, key));
  }

  #isTile(letter) {
    return this.#game.alphabet.includes(letter);
  }

  #draw(letters) {
    const { tiles } = this.#game;
    const tile = (_, place) =>
      el(
        place === letters.length ? "span.tile.caret" : "span.tile",
        {},
        shown(letters[place] ?? ""),
      );
    const row = el("span.tiles.large", { "--tiles": tiles }, Array.from({ length: tiles }, tile));
    fill(this.#tiles, row);
  }
}

export const afterKey = (text, key) =>
  key === "Backspace" ? [...text].slice(0, -1).join("") : text + key;
