// Where a game is entered, on any number of boards: its lines, the next guess, and the keys.
import { button, fill } from "../shared/dom.js";
import { allOf } from "../shared/tiles.js";
import { mostRows } from "../store/faults.js";
import { coloursOn, isWin, openAfter, played, recoloured, settled } from "../store/rows.js";
import { newRow } from "./certain.js";
import { Entry } from "./entry.js";
import { keyboard } from "./keyboard.js";
import { drawLines, showStandings } from "./lines.js";
import { steer } from "./steering.js";
import { typeOn } from "./typing.js";

const guessesOf = (game) => String(game?.rows.map(({ guess }) => guess));

/** It holds no rows of its own: it reports each change, and is then shown the game again. */
export class Board {
  #place = 0; // of the row on show, where there are several boards
  #editing = null; // the place of the row being retyped
  #removal; // the `place` of a removed row, and the fields that `undo` it
  #unsolved = new Map(); // each board's colours in the row on show, before it was marked as solved
  #changing = false;
  #shown; // the `game`, its `facts` and the options
  #drawn;
  #catalogue;
  #owner;
  #parts;

  /** The `owner` has `onChange(fields)`. It may have `onEmptyEnter()`, and `takesKey(key)`. */
  constructor(parts, owner, catalogue) {
    [this.#parts, this.#owner, this.#catalogue] = [parts, owner, catalogue];
    const { board, dock, draft, input } = parts;
    this.entry = new Entry(parts, {
      onWord: (word, wins) => this.#enter(word, wins),
      onEmptyEnter: () => owner.onEmptyEnter?.(),
      help: () => this.#help(),
    });
    typeOn(this, parts);
    steer(this, parts);
    draft.remove();
    input.onclick = () => board.classList.add("typing");
    const measure = () => board.style.setProperty("--dock", `${dock.offsetHeight}px`);
    new ResizeObserver(measure).observe(dock);
  }

  /** Rows that are not `tappable` show any colours that were `workedOut`. */
  show(game, facts, options) {
    const before = this.#shown?.game;
    const usual = { tappable: true, standings: [], workedOut: [] };
    this.#shown = { game, facts, ...usual, ...options };
    this.#shown.byTurn = game.boards > 1 && this.#shown.tappable;
    this.entry.use(game, facts);
    const another = game.id !== before?.id || guessesOf(game) !== guessesOf(before);
    if (another && !this.#changing) this.#reset(game.rows.length - 1);
    this.#draw();
  }

  /** Show the row at this place, and bring any board's line into view. */
  select(place, board) {
    if (place !== this.#place) this.#reset(place);
    this.#draw();
    const line = this.#parts.list.querySelector(`[data-place="${place}"][data-board="${board}"]`);
    if (line) this.#parts.board.scrollIntoView({ block: "start" });
    line?.firstChild.focus();
  }

  /** Draft a word as the next row. Typing replaces it. */
  offer(word) {
    this.#editing = null;
    this.entry.set(word, true);
    this.#draw();
  }

  /** Add a row, whichever one was being retyped. Any `colours` are those of the one board. */
  add(guess, colours) {
    if (!this.#open) return;
    if (colours) return this.#append({ guess, colours: [colours] });
    this.offer(guess);
    this.entry.enter();
  }

  /** Retype the row at this place; or with null, drop what is being typed. */
  edit(place) {
    this.#editing = place;
    this.#parts.board.classList.toggle("typing", place !== null);
    this.entry.set(this.#rows[place]?.guess ?? "", true);
    this.#draw();
    this.focus();
  }

  recolour(place, board, colours) {
    const rows = recoloured(this.#rows, place, board, colours);
    this.#removal = null;
    if (!this.entry.word) this.#parts.board.classList.remove("typing"); // the keys may cover boards
    this.#change({ rows, colouring: this.#shown.game.colouring || place === rows.length - 1 });
  }

  toggleSolved(place, board) {
    const [{ guess }, colours] = [this.#rows[place], coloursOn(this.#rows[place], board)];
    if (!isWin(colours)) this.#unsolved.set(board, colours);
    const unsolved = this.#unsolved.get(board) || allOf("B", guess);
    this.recolour(place, board, isWin(colours) ? unsolved : allOf("G", guess));
  }

  remove(place) {
    const { rows, colouring } = this.#shown.game;
    const left = rows.toSpliced(place, 1);
    const removal = { place, undo: { rows, colouring } };
    this.#put(
      { rows: left, colouring: colouring && place < left.length },
      left.length - 1,
      removal,
    );
  }

  /** What stands for a row that has just been removed. */
  undoing() {
    const { place, undo } = this.#removal;
    return ["Row removed", button("link", { onclick: () => this.#put(undo, place) }, "Undo")];
  }

  focus() {
    const { input, list } = this.#parts;
    (input.isConnected ? input : list.querySelector("button"))?.focus({ preventScroll: true });
  }

  get #rows() {
    return this.#shown.game.rows;
  }

  get #open() {
    const { game, tappable } = this.#shown;
    const unsolved = !tappable || openAfter(game.rows, game.boards).length > 0;
    return unsolved && game.rows.length < mostRows(game.boards, this.#catalogue);
  }

  /** A retyped row keeps its colours. */
  #enter(guess, wins) {
    const [rows, place] = [this.#rows, this.#editing];
    if (place === null) this.#append(newRow(guess, wins, this.#shown));
    else this.#put({ rows: rows.with(place, { ...rows[place], guess }) }, place);
  }

  #append(row) {
    const [place, { head, list }] = [this.#rows.length, this.#parts];
    this.#put({ rows: [...settled(this.#rows), row], colouring: "expected" in row }, place);
    (this.#shown.byTurn ? head : list.children[place]).scrollIntoView({ block: "nearest" });
  }

  /** Change the guesses, and go on from this place. */
  #put(fields, place, removal) {
    this.#reset(place);
    this.#removal = removal;
    this.#change(fields);
    this.focus();
  }

  #reset(place) {
    this.#place = place;
    this.#editing = this.#removal = null;
    this.#unsolved.clear();
    this.#parts.board.classList.remove("typing");
    this.entry.set("");
  }

  #change(fields) {
    this.entry.say(); // a refusal would hide the advice for the new rows
    this.#changing = true;
    this.#owner.onChange(fields);
    this.#changing = false;
  }

  #help() {
    if (this.#editing !== null) return "Enter keeps the new word; Escape, the old.";
    return this.#removal && this.#shown.byTurn ? this.undoing() : this.#shown.help;
  }

  /** Only after a change: a tap is lost if its button is replaced. */
  #draw() {
    const { game, facts, tappable, standings, workedOut } = this.#shown;
    const place = Math.min(this.#place, played(game.rows).length - 1);
    const state = {
      place,
      editing: this.#editing,
      removed: this.#removal?.place,
      open: this.#open,
    };
    const slips = standings.flatMap((standing) => standing.pointedOut);
    const { name, boards, limit, rows } = game;
    const picture = JSON.stringify([name, boards, limit, rows, tappable, workedOut, slips, state]);
    if (picture !== this.#drawn) {
      const typing = document.activeElement === this.#parts.input; // moving it will blur it
      const press = (key) => this.#owner.takesKey?.(key) || this.entry.press(key);
      fill(this.#parts.keys, keyboard(facts, tappable ? rows : [], press));
      drawLines(this.#parts, { ...this.#shown, ...state, rows }, this);
      if (typing) this.focus();
    }
    this.#drawn = picture;
    showStandings(this.#parts.list, standings);
    this.entry.updateHelp();
  }
}
