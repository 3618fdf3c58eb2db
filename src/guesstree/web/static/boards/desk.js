// Where a game on several boards is entered: one row to colour, the next guess, and the keys.
import { EDITING_HELP, Entry } from "../board/entry.js";
import { keyboard } from "../board/keyboard.js";
import { typeOn } from "../board/typing.js";
import { button, el, fill, iconButton, once } from "../shared/dom.js";
import { allOf, withColour } from "../shared/tiles.js";
import { startingColours } from "./certain.js";
import { isWin, numbers, openAfter, played, recoloured, rowsOn } from "./rows.js";
import { steer } from "./steering.js";
import { showStandings, turnHead, turnLines } from "./turn.js";

/** More lines than this are drawn closer, and on a wide screen side by side. */
const ROOMY_LINES = 4;

export class Desk {
  #rows = [];
  #place = 0; // of the row on show
  #editing = false; // its word is being retyped
  #tapped = false; // it was the last to change, so more taps on it join that step
  #removal = null; // what can be undone: its `name`, and the `link` before
  #unsolved = new Map(); // each board's colours in this row before it was marked as solved
  #standings = [];
  #head = el("div.turn-head");
  #lines = el("ol.turn-lines");
  #next = el("div.next-guess");
  #keys = el("div.keyboard", { role: "group", "aria-label": "Keyboard" });
  #entry = new Entry({ onWord: (word) => this.#enter(word), help: () => this.#helpLine() });
  #draft = this.#entry.draft;
  #drawn;
  #help;
  #owner;
  #setting;

  /**
   * The `owner` has `onChange(rows, {replace, untapped, tapped})`, an element to go `aboveKeys`,
   * `mostRows`, and `wordsOn(board)`: all that may be its secret, if they are known.
   */
  constructor(owner) {
    this.#owner = owner;
    const middle = el("div.middle", {}, this.#entry.message, owner.aboveKeys);
    const dock = el("div.dock", {}, middle, this.#next, this.#keys);
    this.element = el("div.board.desk", {}, this.#head, this.#lines, dock);
    typeOn(this, this.#draft.input);
    steer(this.#lines, this.#draft.input, {
      paint: (board, tile, colour) =>
        this.#recolour(board, withColour(this.#coloursOn(board), tile, colour)),
      home: () => this.focus(),
    });
    this.#draft.input.addEventListener("click", () => this.element.classList.add("typing"));
    new ResizeObserver(() =>
      this.element.style.setProperty("--dock", `${dock.offsetHeight}px`),
    ).observe(dock);
  }

  /** The `setting` has the `game`, and the `count` of its boards. */
  show(setting, rows, help) {
    const outline = ({ game, count } = {}, some) => [game?.name, count, some.map((r) => r.guess)];
    const another = String(outline(setting, rows)) !== String(outline(this.#setting, this.#rows));
    [this.#setting, this.#rows, this.#help] = [setting, rows, help];
    this.#entry.use(setting.game);
    if (another) this.#reset(rows.length - 1);
    if (another) this.#standings = [];
    this.#draw();
  }

  /** What the hint adds: each board's standing, and a line of `help`. */
  annotate(standings, help) {
    [this.#standings, this.#help] = [standings, help];
    this.#draw();
  }

  /** Show the row at this place, and bring one board's line into view. */
  select(place, board) {
    if (place !== this.#place) this.#reset(place);
    this.#draw();
    const line = this.#lines.querySelector(`[data-board="${board}"]`);
    if (line) this.element.scrollIntoView({ block: "start" });
    line?.querySelector("button").focus();
  }

  /** Add a row, whichever one was being retyped. */
  add(guess) {
    if (!this.#open) return;
    const { count } = this.#setting;
    const open = openAfter(this.#rows, count);
    const start = (board) =>
      startingColours(rowsOn(this.#rows, board), guess, this.#owner.wordsOn(board));
    const colours = numbers(count).map((board) => (open.includes(board) ? start(board) : ""));
    this.#reset(this.#rows.length);
    this.#change([...this.#rows, { guess, colours }], { untapped: open });
    this.#tapped = true;
    this.focus();
    this.#head.scrollIntoView({ block: "nearest" });
  }

  clear() {
    this.#remove([], "Boards cleared");
  }

  press(key) {
    this.#entry.press(key);
  }

  dropDraft() {
    this.#edit(false);
  }

  focus() {
    const { input } = this.#draft;
    const target = input.isConnected ? input : this.#lines.querySelector("button");
    target?.focus({ preventScroll: true });
  }

  get #open() {
    const unsolved = openAfter(this.#rows, this.#setting.count).length;
    return unsolved > 0 && this.#rows.length < this.#owner.mostRows;
  }

  #coloursOn(board) {
    const { guess, colours } = this.#rows[this.#place];
    return colours[board].padEnd([...guess].length, "B");
  }

  /** A retyped row keeps its colours. */
  #enter(guess) {
    if (!this.#editing) return this.add(guess);
    const place = this.#place;
    this.#reset(place);
    this.#change(this.#rows.with(place, { ...this.#rows[place], guess }));
    this.focus();
  }

  #recolour(board, colours) {
    const [replace, whole] = [this.#tapped, colours.padEnd(this.#setting.game.tiles, "B")];
    [this.#tapped, this.#removal] = [true, null];
    if (!this.#draft.word) this.element.classList.remove("typing"); // the keys may cover boards
    this.#change(recoloured(this.#rows, this.#place, board, whole), { replace, tapped: board });
  }

  #toggleSolved(board) {
    const [{ guess }, colours] = [this.#rows[this.#place], this.#coloursOn(board)];
    const earlier = rowsOn(this.#rows.slice(0, this.#place), board);
    if (isWin(colours))
      return this.#recolour(board, this.#unsolved.get(board) ?? startingColours(earlier, guess));
    this.#unsolved.set(board, colours);
    this.#recolour(board, allOf("G", guess));
  }

  #edit(editing) {
    this.#editing = editing;
    this.element.classList.toggle("typing", editing);
    this.#draft.offer(editing ? this.#rows[this.#place].guess : "");
    this.#draw();
    this.focus();
  }

  #remove(rows, name) {
    this.#reset(rows.length - 1);
    this.#removal = { name, link: location.hash };
    this.#change(rows);
    this.focus();
  }

  #reset(place) {
    this.#place = place;
    this.#editing = this.#tapped = false;
    this.#removal = null;
    this.#unsolved.clear();
    this.element.classList.remove("typing");
    this.#draft.set("");
  }

  #change(rows, how = {}) {
    this.#rows = rows;
    this.#standings = this.#standings.map((standing) => ({ ...standing, slips: [] }));
    this.#entry.showHelp(); // a refusal would hide the advice for the new rows
    this.#draw();
    this.#owner.onChange(rows, how);
  }

  #helpLine() {
    if (this.#editing) return EDITING_HELP;
    if (!this.#removal) return this.#help;
    const { name, link } = this.#removal;
    return [`${name}.`, button("link", { onclick: once(() => (location.hash = link)) }, "Undo")];
  }

  /** Only after a change, as a tap is lost if its button is replaced under the finger. */
  #draw() {
    const rows = played(this.#rows);
    const place = (this.#place = Math.min(this.#place, rows.length - 1));
    const { game, count } = this.#setting;
    const slips = this.#standings.flatMap((each, board) => each.slips.map((s) => [board, s]));
    const picture = JSON.stringify([game.name, count, rows, place, this.#editing, slips]);
    if (picture !== this.#drawn) {
      this.#drawTurn(rows, place);
      this.#drawDock(rows);
    }
    this.#drawn = picture;
    showStandings(this.#lines, this.#standings);
    this.#entry.updateHelp();
  }

  #drawTurn(rows, place) {
    const { game, count } = this.#setting;
    const actions = {
      select: (other) => this.select(other),
      edit: () => this.#edit(true),
      remove: () => this.#remove(this.#rows.toSpliced(place, 1), "Row removed"),
      recolour: (board, colours) => this.#recolour(board, colours),
      toggleSolved: (board) => this.#toggleSolved(board),
    };
    const lines = rows.length ? turnLines(rows, place, this.#standings, actions) : [];
    fill(this.#head, rows.length ? turnHead(rows, place, actions) : openingHead(count));
    fill(this.#lines, lines);
    this.element.style.setProperty("--tiles", game.tiles);
    this.element.classList.toggle("long", game.tiles > 6);
    this.element.classList.toggle("crowded", lines.length > ROOMY_LINES);
  }

  /** A key shows the best colour that its letter has on the boards still open. */
  #drawDock(rows) {
    const { game, count } = this.#setting;
    const { input, element } = this.#draft;
    const typing = document.activeElement === input; // moving the input will blur it
    const clues = openAfter(rows, count).flatMap((board) => rowsOn(rows, board));
    const cancel = iconButton("back", "Keep the old word", { onclick: () => this.dropDraft() });
    input.ariaLabel = `Guess ${(this.#editing ? this.#place : rows.length) + 1}`;
    const label = this.#editing ? cancel : el("span.quiet", { "aria-hidden": "true" }, "Type");
    fill(this.#next, (this.#editing || this.#open) && [label, element]);
    fill(
      this.#keys,
      keyboard(game, clues, (key) => this.press(key)),
    );
    if (typing) this.focus();
  }
}

const openingHead = (count) => el("p.quiet", {}, `Each guess is played on ${count} boards`);
