// The word being typed: tiles to look at, over an input that takes pasted and composed text; the
// check before it becomes a row; and the line that says why not.
import { call, rulesOf } from "../common/api.js";
import { fill } from "../shared/dom.js";
import { shown, spelled, tileRow, tilesOf } from "../shared/tiles.js";
import { hasKeys } from "./keyboard.js";

const [CHECKING, SLOW_MILLISECONDS] = ["Checking the equation…", 400];

export const afterKey = (text, key) =>
  key === "Backspace" ? tilesOf(text).slice(0, -1).join("") : text + key;

export class Entry {
  /** The keys pressed while the solver checks the word. @type {string[] | null} */
  #ahead = null;
  #offered = false; // the page wrote the word, so typing starts afresh
  #game;
  #facts;
  #owner;
  #parts;

  /** The `owner` has `help()`, `onEmptyEnter()`, and `onWord(word, wins)`: the answers it wins. */
  constructor(parts, owner) {
    [this.#parts, this.#owner] = [parts, owner];
    const { input } = parts;
    const on = (event, listener) => input.addEventListener(event, listener);
    on(
      "beforeinput",
      ({ inputType }) => this.#offered && /^insert/.test(inputType) && this.set(""),
    );
    on("input", ({ isComposing }) => isComposing || this.set(input.value));
    on("compositionend", () => this.set(input.value));
  }

  use(game, facts) {
    if (game.name !== this.#game?.name) this.#ahead = null;
    [this.#game, this.#facts] = [game, facts];
    this.#parts.input.inputMode = hasKeys(facts) ? "none" : "text";
  }

  get word() {
    return this.#parts.input.value;
  }

  set(text, offered = false) {
    const { aliases, alphabet, tiles } = this.#facts;
    const typed = spelled(text, aliases);
    const letters = tilesOf(typed)
      .filter((letter) => alphabet.includes(letter))
      .slice(0, tiles);
    const begun = aliases["^2"] && typed.endsWith("^") && letters.length < tiles ? "^" : "";
    const stray = typed.match(/[\p{L}\p{N}]/gu)?.find((letter) => !alphabet.includes(letter));
    const row = tileRow(letters.join("") + " ".repeat(tiles - letters.length), "", "large");
    row.children[letters.length]?.classList.add("caret");
    fill(this.#parts.draftTiles, row);
    [this.#parts.input.value, this.#offered] = [letters.join("") + begun, offered];
    this.say(stray && `No word of this game has ${shown(stray)}.`);
  }

  /** `key` is a letter, "Enter" or "Backspace". */
  press(key) {
    if (this.#ahead) this.#ahead.push(key);
    else if (key === "Enter" && !this.word) this.#owner.onEmptyEnter();
    else if (!this.#parts.input.isConnected) return;
    else if (key === "Enter") this.enter();
    else this.set(afterKey(this.#offered && key !== "Backspace" ? "" : this.word, key));
  }

  /** Hand the word to the owner, or else say why not. */
  async enter() {
    const [{ word }, { tiles, equations }] = [this, this.#facts];
    if (tilesOf(word).length < tiles) return this.say(`A guess has ${tiles} tiles.`);
    if (!equations) return this.#owner.onWord(word, [word]);
    const keys = (this.#ahead = []);
    const check = call("POST", "word", { ...rulesOf(this.#game), word });
    const { message: line } = this.#parts;
    setTimeout(() => this.#ahead === keys && fill(line, CHECKING), SLOW_MILLISECONDS);
    const { wins, message } = await check.catch((error) => error);
    if (this.#ahead !== keys) return; // the player has turned to another game
    this.#ahead = null;
    if (this.word !== word) return this.say();
    if (!wins) return this.say(message);
    this.#owner.onWord(word, wins);
    for (const key of keys) this.press(key);
  }

  say(refusal) {
    this.#parts.message.classList.toggle("refusal", Boolean(refusal));
    fill(this.#parts.message, refusal ?? this.#owner.help());
  }

  updateHelp() {
    if (!this.#parts.message.matches(".refusal")) this.say();
  }
}
