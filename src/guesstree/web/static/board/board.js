// The rows of a game, the row being typed, and the keyboard.
import { writeRows } from "../common/url.js";
import { button, el, fill, iconButton, once } from "../shared/dom.js";
import { tappableRow, tileRow } from "../shared/tiles.js";
import { EDITING_HELP, Entry } from "./entry.js";
import { keyboard } from "./keyboard.js";
import { typeOn } from "./typing.js";

/** The colours in which a new row starts: a tile that was green in one of the `rows` is green. */
export function knownGreens(rows, guess) {
  const wasGreen = (letter, tile) =>
    rows.some((row) => [...row.guess][tile] === letter && row.colours[tile] === "G");
  return [...guess].map((letter, tile) => (wasGreen(letter, tile) ? "G" : "B")).join("");
}

/** More would push a phone's keys off its screen. A line of keys takes the room of two rows. */
const mostEmptyRows = (keyLines) => Math.min(8, 16 - 2 * keyLines);

export class Board {
  #rows = [];
  #editing = null; // the place of the row being retyped
  #touched = null; // the place of the row last changed: more taps on it join that step
  #removal = null; // what can be undone: its `name`, the `rows`, their `place`, the `link` before
  #list = el("ol.rows");
  #keys = el("div.keyboard", { role: "group", "aria-label": "Keyboard" });
  #entry = new Entry({
    onWord: (word) => this.#enter(word),
    onEmptyEnter: () => this.#owner.onEmptyEnter?.(),
    help: () => (this.#editing === null ? this.#options.help : EDITING_HELP),
  });
  #draft = this.#entry.draft;
  #drawn;
  #game;
  #options;
  #owner;

  /**
   * The `owner` has `onChange(rows, {replace, untapped})`, an element to go `aboveKeys`, and
   * `mostRows`. It may have `onEmptyEnter()`, and `takesKey(key)` to divert the on-screen keys.
   */
  constructor(owner) {
    this.#owner = owner;
    const middle = el("div.middle", {}, this.#entry.message, owner.aboveKeys);
    this.element = el("div.board", {}, this.#list, middle, this.#keys);
    typeOn(this, this.#draft.input);
  }

  /** `tappable` rows have colours to set; `slips` are the tiles to point out. */
  show(game, rows, { tappable = true, slips = [], help = "" } = {}) {
    const guesses = (some) => String(some.map((row) => row.guess));
    const another = game !== this.#game || guesses(rows) !== guesses(this.#rows);
    [this.#game, this.#rows, this.#options] = [game, rows, { tappable, slips, help }];
    this.#entry.use(game);
    if (another) this.#reset();
    this.#entry.updateHelp();
    this.#draw();
  }

  /** Draft a word as the next row. Typing replaces it. */
  offer(word) {
    this.#editing = null;
    this.#draft.offer(word);
    this.#draw();
  }

  /** Add a row, whichever one was being retyped. */
  add(guess, colours) {
    if (this.#open) this.#put(this.#rows.length, guess, colours);
  }

  clear() {
    this.#remove(0, this.#rows.length, "Board cleared");
  }

  /** `key` is a letter, "Enter" or "Backspace". */
  press(key) {
    this.#entry.press(key);
  }

  /** Make a row of the draft, or else say why not. */
  enterDraft() {
    return this.#entry.enter();
  }

  dropDraft() {
    this.#edit(null);
  }

  get drafting() {
    return this.#draft.word !== "";
  }

  focus() {
    const { input } = this.#draft;
    const target = input.isConnected ? input : this.#list.querySelector("button");
    target?.focus({ preventScroll: true });
  }

  get #open() {
    const won = this.#options.tappable && /^G+$/.test(this.#rows.at(-1)?.colours);
    return !won && this.#rows.length < this.#owner.mostRows;
  }

  /** A retyped row keeps its colours. */
  #enter(word) {
    this.#put(this.#editing ?? this.#rows.length, word, this.#rows[this.#editing]?.colours);
  }

  #put(place, guess, colours) {
    const untapped = !colours;
    colours ||= knownGreens(this.#rows, guess);
    const row = { guess, colours: this.#options.tappable ? colours : "" };
    this.#reset();
    this.#change(this.#rows.toSpliced(place, 1, row), place, { untapped });
    this.focus();
    this.#list.children[place].scrollIntoView({ block: "nearest" });
  }

  #reset() {
    this.#editing = this.#touched = this.#removal = null;
    this.#draft.set("");
  }

  #change(rows, touched, how = {}) {
    this.#touched = touched;
    this.#rows = rows;
    this.#options.slips = [];
    this.#entry.showHelp(); // a refusal would hide the advice for the new rows
    this.#draw();
    this.#owner.onChange(rows, how);
  }

  #edit(place) {
    this.#editing = place;
    this.#draft.offer(this.#rows[place]?.guess ?? "");
    this.#draw();
    this.focus();
  }

  #remove(place, count, name) {
    this.#reset();
    const rows = this.#rows.slice(place, place + count);
    this.#removal = { name, rows, place, link: location.hash };
    this.#change(this.#rows.toSpliced(place, count), null);
    this.focus();
  }

  /** An emptied board has lost its date, answer and switches too, which its link brings back. */
  #undo() {
    const { rows, place, link } = this.#removal;
    this.#reset();
    if (this.#rows.length) this.#change(this.#rows.toSpliced(place, 0, ...rows), null);
    else location.hash = link;
    this.focus();
  }

  /** Only after a change, as a tap is lost if its button is replaced under the finger. */
  #draw() {
    const { tappable, slips } = this.#options;
    const parts = [this.#game.name, writeRows(this.#rows), tappable, slips, this.#editing];
    const picture = JSON.stringify([parts, this.#removal]);
    if (picture === this.#drawn) return;
    this.#drawn = picture;
    const typing = document.activeElement === this.#draft.input; // moving the input will blur it
    const press = (key) => this.#owner.takesKey?.(key) || this.press(key);
    const keyLines = keyboard(this.#game, this.#rows, press);
    const items = this.#items(Math.min(this.#game.max_guesses, mostEmptyRows(keyLines.length)));
    fill(this.#keys, keyLines);
    fill(this.#list, items);
    if (typing) this.focus();
    this.#list.style.setProperty("--tiles", this.#game.tiles);
    this.#list.style.setProperty("--rows", items.length);
    this.#list.style.setProperty("--key-lines", keyLines.length);
  }

  #items(height) {
    const items = this.#rows.map((row, place) =>
      place === this.#editing ? this.#draftRow(place) : this.#playedRow(row, place),
    );
    if (this.#editing === null && this.#open) items.push(this.#draftRow(items.length));
    if (this.#removal) items.splice(this.#removal.place, 0, this.#undoRow());
    while (items.length < height) items.push(this.#emptyRow());
    return items;
  }

  #playedRow({ guess, colours }, place) {
    const name = `Row ${place + 1}`;
    const doubtful = this.#options.slips.filter((s) => s.row === place + 1).map((s) => s.tile - 1);
    const onChange = (next) =>
      this.#change(this.#rows.with(place, { guess, colours: next }), place, {
        replace: this.#touched === place,
      });
    const remove = () => this.#remove(place, 1, "Row removed");
    const control = (picture, verb, onclick) =>
      iconButton(picture, `${verb} row ${place + 1}`, { "data-key": `${verb} ${place}`, onclick });
    return el(
      "li.row",
      {},
      control("edit", "Edit", () => this.#edit(place)),
      this.#options.tappable
        ? tappableRow(guess, colours, { name, doubtful, onChange })
        : tileRow(guess, colours, "large"),
      control("close", "Remove", once(remove)),
    );
  }

  /** It holds the removed row's place, so that no other × moves under the finger. */
  #undoRow() {
    const undo = button("link", { onclick: once(() => this.#undo()) }, "Undo");
    return el("li.row", {}, el("p.quiet.removed", {}, this.#removal.name, undo));
  }

  #draftRow(place) {
    this.#draft.input.ariaLabel = `Guess ${place + 1}`;
    const cancel =
      this.#editing !== null &&
      iconButton("back", "Keep the old word", { onclick: once(() => this.dropDraft()) });
    return el("li.row", {}, cancel, this.#draft.element);
  }

  #emptyRow() {
    const blank = " ".repeat(this.#game.tiles);
    return el("li.row.empty", { "aria-hidden": "true" }, tileRow(blank, "", "large"));
  }
}
