// The review: a played game, its grades, and the games reviewed before.
import { Board } from "../board/board.js";
import { afterKey } from "../board/draft.js";
import { hasKeys } from "../board/keyboard.js";
import { Latest, call, retryButton } from "../common/api.js";
import { isOn, settingOf } from "../common/choices.js";
import { today } from "../common/days.js";
import { createDayField, field, select, wordInput } from "../common/fields.js";
import { createToolbar } from "../common/toolbar.js";
import { go, readRows, readState, refresh, rowTexts, urlOf, writeRows } from "../common/url.js";
import { button, el, fill, legend, notice } from "../shared/dom.js";
import { allOf } from "../shared/tiles.js";
import { MEANINGS, gradesFor } from "./grades.js";
import { createLogbook, idOf, record } from "./logbook.js";

const SOURCES = [
  ["", "Worked out"],
  ["tapped", "I tap them"],
];

const introduction = () => [
  el("h2", {}, "Skill or luck?"),
  el("p", {}, "Enter the guesses of a game you played, and each turn gets three figures."),
  legend(MEANINGS),
];

const grading = () => [
  el("h2", {}, "Grading each turn…"),
  el("progress", { "aria-label": "Grading" }),
];

const failure = (error) =>
  notice("warn", el("p", {}, error.message), el("div.actions", {}, retryButton(error, refresh)));

const bare = (rows) => rows.map(({ guess }) => ({ guess, colours: "" }));

/** Each row with the colours that were `tapped` for its word, or else its own, or else black. */
const withColours = (rows, tapped = []) =>
  rows.map(({ guess, colours }) => ({
    guess,
    colours: tapped.find((row) => row.guess === guess)?.colours || colours || allOf("B", guess),
  }));

export function createReview(catalogue) {
  const source = select(SOURCES, { onchange: switchColours });
  const secret = wordInput({
    maxlength: 32,
    oninput: setSecret,
    onkeydown: ({ key }) => key === "Enter" && grade(),
  });
  const day = createDayField((date) => change({ date }));
  const board = new Board({
    onChange: setRows,
    onEmptyEnter: grade,
    takesKey: typeSecret,
    aboveKeys: el("div.fields", {}, field("Colours", source), field("Answer", secret)),
    mostRows: catalogue.limits.rows,
  });
  const toolbar = createToolbar(catalogue, { onRestart: () => board.clear() });
  const report = el("section.card.report", { "aria-label": "Grades", "aria-live": "polite" });
  const logbook = createLogbook(catalogue);
  const reviews = new Latest();
  let coloured = []; // the rows on the board, with the colours that the server worked out
  let listed = null; // the id in the logbook of the game on show, which a correction replaces
  let changedTo = null; // the URL after the player's last change: any other is another game

  function change(fields, how) {
    go({ graded: "", ...fields }, how);
    changedTo = location.hash;
  }

  function setRows(rows, how) {
    const afresh = !rows.length && { secret: "", tapped: "", date: "" };
    if (afresh) listed = null;
    change({ rows: writeRows(source.value ? withColours(rows) : bare(rows)), ...afresh }, how);
  }

  /** While the colours are worked out, the URL keeps the tapped ones aside. */
  function switchColours() {
    const { rows, tapped } = readState();
    const next = source.value ? withColours(coloured, readRows(tapped)) : bare(coloured);
    change({ colours: source.value, rows: writeRows(next), tapped: source.value ? "" : rows });
  }

  function setSecret() {
    change({ secret: secret.value.trim() }, { replace: !readState().graded });
  }

  function typeSecret(key) {
    if (document.activeElement !== secret) return false;
    if (key === "Enter") grade();
    else {
      secret.value = afterKey(secret.value, key);
      setSecret();
    }
    return true;
  }

  async function grade() {
    if (board.drafting) await board.enterDraft();
    if (!board.drafting && readState().rows) change({ graded: "1" });
  }

  function showBoard(state, game) {
    const tappable = state.colours === "tapped";
    const help = tappable
      ? "Type each guess, then tap its colours."
      : "Type each guess; the answer gives the colours.";
    board.show(game, coloured, { tappable, help });
  }

  function draw(review, state, game) {
    const date = state.date ?? today();
    coloured = review.turns;
    record(review, { game: state.game, day: date, url: urlOf({ ...state, date }) }, listed);
    listed = idOf(state.game, review.turns);
    showBoard(state, game);
    logbook.show(state.game);
    const assumed = !state.secret && !state.rows.includes(":");
    const setDay = (earlier) => go({ date: earlier });
    fill(
      report,
      gradesFor(review, { day: date, assumed, enterAnswer: () => secret.focus(), setDay }),
    );
    report.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  function show(state, game) {
    if (location.hash !== changedTo) listed = null;
    changedTo = null;
    coloured = readRows(state.rows);
    for (const part of [toolbar, day]) part.show(state, game);
    logbook.show(state.game);
    showBoard(state, game);
    source.value = state.colours ?? "";
    secret.value = state.secret ?? "";
    secret.placeholder = source.value ? "Optional" : "The last guess";
    secret.inputMode = hasKeys(game) ? "none" : "text";
    reviews.drop();
    fill(report, state.graded ? grading() : introduction());
    if (!state.graded) return;
    const played = { moves: rowTexts(coloured), secret: state.secret };
    const request = { ...settingOf(state, game), ...played, common: isOn("common", state, game) };
    reviews.run(
      (signal) => call("POST", "review", request, signal),
      (review) => draw(review, state, game),
      (error) => {
        fill(report, failure(error));
        report.scrollIntoView({ block: "nearest" });
      },
    );
  }

  const submit = button("button.primary", { onclick: grade }, "Review");
  const form = el(
    "section.card.play",
    { "aria-label": "Your game" },
    toolbar.element,
    board.element,
    el("div.fields", {}, day.element, submit),
  );
  const results = el("div.stack", {}, report, logbook.element);
  return { element: el("div.columns.review", {}, form, results), show };
}
