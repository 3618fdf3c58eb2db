// Where a game is entered, on any number of boards: its lines, the next guess, and the keys.
import { button, el, fill, iconButton } from "../shared/dom.js";
import { allOf, tileRow } from "../shared/tiles.js";
import * as Rows from "../store/rows.js";
import { agreedColours, knownGreens } from "./certain.js";
import { Entry } from "./entry.js";
import { keyboard } from "./keyboard.js";
import { listedRow, showStandings, turnHead, turnLines } from "./lines.js";
import { steer } from "./steering.js";
import { typeOn } from "./typing.js";

const EDITING_HELP = "Enter keeps the new word; Escape, the old.";
const ROOMY_LINES = 4; // more are drawn closer, and on a wide screen side by side

/** More would push a phone's keys off its screen. A line of keys takes the room of two rows. */
const mostEmptyRows = (keyLines) => Math.min(8, 16 - 2 * keyLines);

const guessesOf = (game) => String(game?.rows.map(({ guess }) => guess));

/** It holds no rows of its own: it reports each change, and is then shown the game again. */
export class Board {
  #place = 0; // of the row on show, where there are several boards
  #editing = null; // the place of the row being retyped
  #removal = null; // the `place` of a removed row, and the fields that `undo` it
  #unsolved = new Map(); // each board's colours in the row on show, before it was marked as solved
  #changing = false;
  #head = el("div.turn-head");
  #list = el("ol");
  #next = el("div.next-guess");
  #keys = el("div.keyboard", { role: "group", "aria-label": "Keyboard" });
  #entry = new Entry({
    onWord: (word, wins) => this.#enter(word, wins),
    onEmptyEnter: () => this.#owner.onEmptyEnter?.(),
    help: () => this.#help(),
  });
  #draft = this.#entry.draft;
  #actions = {
    select: (place) => this.select(place),
    edit: (place) => this.#edit(place),
    remove: (place) => this.#remove(place),
    recolour: (place, board, colours) => this.#recolour(place, board, colours),
    toggleSolved: (place, board) => this.#toggleSolved(place, board),
  };
  #drawn;
  #game;
  #facts;
  #options;
  #owner;

  /**
   * The `owner` has `onChange(fields)` and an element to go `aboveKeys`. It may have
   * `onEmptyEnter()`, and `takesKey(key)` to divert the on-screen keys.
   */
  constructor(owner) {
    this.#owner = owner;
    const middle = el("div.middle", {}, this.#entry.message, owner.aboveKeys);
    const dock = el("div.dock", {}, middle, this.#next, this.#keys);
    this.element = el("div.board", {}, this.#head, this.#list, dock);
    typeOn(this, this.#draft.input);
    steer(this.#list, this.#draft.input, { ...this.#actions, home: () => this.focus() });
    this.#draft.input.addEventListener("click", () => this.element.classList.add("typing"));
    const measure = () => this.element.style.setProperty("--dock", `${dock.offsetHeight}px`);
    new ResizeObserver(measure).observe(dock);
  }

  /**
   * The `options` are `mostRows` and `help`; each board's `standings`, if they are known; and for
   * rows that are not `tappable`, any colours that were `workedOut`.
   */
  show(game, facts, options) {
    const another = game.id !== this.#game?.id || guessesOf(game) !== guessesOf(this.#game);
    [this.#game, this.#facts] = [game, facts];
    this.#options = { tappable: true, standings: [], workedOut: [], ...options };
    this.#entry.use(game, facts);
    if (another && !this.#changing) this.#reset(game.rows.length - 1);
    this.#draw();
  }

  /** Show the row at this place, and bring any board's line into view. */
  select(place, board) {
    if (place !== this.#place) this.#reset(place);
    this.#draw();
    const line = this.#list.querySelector(`[data-place="${place}"][data-board="${board}"]`);
    if (line) this.element.scrollIntoView({ block: "start" });
    line?.firstChild.focus();
  }

  /** Draft a word as the next row. Typing replaces it. */
  offer(word) {
    this.#editing = null;
    this.#draft.offer(word);
    this.#draw();
  }

  /** Add a row, whichever one was being retyped. Any `colours` are those of the one board. */
  add(guess, colours) {
    if (!this.#open) return;
    if (colours) return this.#append({ guess, colours: [colours] });
    this.offer(guess);
    this.enterDraft();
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
    const [{ rows, boards }, { tappable, mostRows }] = [this.#game, this.#options];
    return rows.length < mostRows && (!tappable || Rows.openAfter(rows, boards).length > 0);
  }

  /** Several boards show one row at a time. */
  get #byTurn() {
    return this.#game.boards > 1 && this.#options.tappable;
  }

  /** A retyped row keeps its colours. */
  #enter(guess, wins) {
    const [{ rows }, place] = [this.#game, this.#editing];
    if (place === null) return this.#append(this.#newRow(guess, wins));
    this.#reset(place);
    this.#change({ rows: rows.with(place, { ...rows[place], guess }) });
    this.focus();
  }

  #newRow(guess, wins) {
    const [{ rows, boards }, { tappable, standings }] = [this.#game, this.#options];
    const open = tappable ? Rows.openAfter(rows, boards) : [];
    const expectedOn = (board) => {
      const words = standings[board]?.words;
      if (!open.includes(board)) return "";
      if (words?.length) return agreedColours(guess, words, wins);
      return knownGreens(Rows.rowsOn(rows, board), guess);
    };
    const expected = Rows.numbers(boards).map(expectedOn);
    return { guess, colours: expected.map(() => ""), expected };
  }

  #append(row) {
    const rows = [...Rows.settled(this.#game.rows), row];
    this.#reset(rows.length - 1);
    this.#change({ rows, colouring: "expected" in row });
    this.focus();
    const added = this.#byTurn ? this.#head : this.#list.children[rows.length - 1];
    added.scrollIntoView({ block: "nearest" });
  }

  #recolour(place, board, colours) {
    const rows = Rows.recoloured(this.#game.rows, place, board, colours);
    this.#removal = null;
    if (!this.drafting) this.element.classList.remove("typing"); // the keys may cover boards
    this.#change({ rows, colouring: this.#game.colouring || place === rows.length - 1 });
  }

  #toggleSolved(place, board) {
    const { rows } = this.#game;
    const [{ guess }, colours] = [rows[place], Rows.coloursOn(rows[place], board)];
    if (!Rows.isWin(colours)) this.#unsolved.set(board, colours);
    const unsolved = this.#unsolved.get(board) ?? allOf("B", guess);
    this.#recolour(place, board, Rows.isWin(colours) ? unsolved : allOf("G", guess));
  }

  #edit(place) {
    this.#editing = place;
    this.element.classList.toggle("typing", place !== null);
    this.#draft.offer(this.#game.rows[place]?.guess ?? "");
    this.#draw();
    this.focus();
  }

  #remove(place) {
    const { rows, colouring } = this.#game;
    this.#reset(rows.length - 2);
    this.#removal = { place, undo: { rows, colouring } };
    this.#change({
      rows: rows.toSpliced(place, 1),
      colouring: colouring && place < rows.length - 1,
    });
    this.focus();
  }

  #undoing() {
    const { undo } = this.#removal;
    const onclick = () => {
      this.#reset(undo.rows.length - 1);
      this.#change(undo);
      this.focus();
    };
    return ["Row removed", button("link", { onclick }, "Undo")];
  }

  #reset(place) {
    this.#place = place;
    this.#editing = this.#removal = null;
    this.#unsolved.clear();
    this.element.classList.remove("typing");
    this.#draft.set("");
  }

  #change(fields) {
    this.#entry.showHelp(); // a refusal would hide the advice for the new rows
    this.#changing = true;
    this.#owner.onChange(fields);
    this.#changing = false;
  }

  #help() {
    if (this.#editing !== null) return EDITING_HELP;
    return this.#removal && this.#byTurn ? this.#undoing() : this.#options.help;
  }

  /** Only after a change, as a tap is lost if its button is replaced under the finger. */
  #draw() {
    const { name, boards, limit, rows } = this.#game;
    const { tappable, standings, workedOut } = this.#options;
    const place = Math.min(this.#place, Rows.played(rows).length - 1);
    const slips = standings.flatMap((standing) => standing.pointedOut);
    const parts = [name, boards, limit, rows, tappable, workedOut, slips, place];
    const picture = JSON.stringify([parts, this.#editing, this.#removal]);
    if (picture !== this.#drawn) this.#redraw({ ...this.#options, rows, place });
    this.#drawn = picture;
    showStandings(this.#list, standings);
    this.#entry.updateHelp();
  }

  #redraw(scene) {
    const [{ input }, { tiles }, byTurn] = [this.#draft, this.#facts, this.#byTurn];
    const typing = document.activeElement === input; // moving the input will blur it
    const keyLines = this.#drawKeys();
    input.ariaLabel = `Guess ${(this.#editing ?? scene.rows.length) + 1}`;
    if (byTurn) this.#drawTurn(scene);
    else this.#drawList(scene, mostEmptyRows(keyLines));
    if (typing) this.focus();
    const lines = this.#list.childElementCount;
    const looks = {
      desk: byTurn,
      long: byTurn && tiles > 6,
      crowded: byTurn && lines > ROOMY_LINES,
    };
    for (const [look, on] of Object.entries(looks)) this.element.classList.toggle(look, on);
    for (const [name, size] of Object.entries({ tiles, rows: lines, "key-lines": keyLines }))
      this.element.style.setProperty(`--${name}`, size);
    this.#list.className = byTurn ? "turn-lines" : "rows";
  }

  /** A key shows the best colour that its letter has on the boards still open. */
  #drawKeys() {
    const { rows, boards } = this.#game;
    const open = boards > 1 ? Rows.openAfter(rows, boards) : [0];
    const clues = this.#options.tappable ? open.flatMap((board) => Rows.rowsOn(rows, board)) : [];
    const press = (key) => this.#owner.takesKey?.(key) || this.press(key);
    fill(this.#keys, keyboard(this.#facts, clues, press));
    return this.#keys.childElementCount;
  }

  #drawTurn(scene) {
    const opening = el("p.quiet", {}, `Each guess is played on ${this.#game.boards} boards`);
    const label = el("span.quiet", { "aria-hidden": "true" }, "Type");
    fill(this.#head, scene.rows.length ? turnHead(scene, this.#actions) : opening);
    fill(this.#list, scene.rows.length > 0 && turnLines(scene, this.#actions));
    fill(this.#next, (this.#editing !== null || this.#open) && this.#draftLine(label));
  }

  /** A removed row's place is held, so that no other × moves under the finger. */
  #drawList(scene, mostEmpty) {
    const draft = () => el("li.row", {}, this.#draftLine(null));
    const blank = () => tileRow(" ".repeat(this.#facts.tiles), "", "large");
    const items = scene.rows.map((_, place) =>
      place === this.#editing ? draft() : listedRow(scene, place, this.#actions),
    );
    if (this.#editing === null && this.#open) items.push(draft());
    if (this.#removal) {
      const undo = el("li.row", {}, el("p.quiet.removed", {}, this.#undoing()));
      items.splice(this.#removal.place, 0, undo);
    }
    while (items.length < Math.min(this.#game.limit ?? this.#facts.max_guesses, mostEmpty))
      items.push(el("li.row.empty", { "aria-hidden": "true" }, blank()));
    fill(this.#head);
    fill(this.#next);
    fill(this.#list, items);
  }

  #draftLine(label) {
    const cancel = iconButton("back", "Keep the old word", { onclick: () => this.dropDraft() });
    return [this.#editing === null ? label : cancel, this.#draft.element];
  }
}
