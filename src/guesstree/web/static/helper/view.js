// The helper: the board, and advice for its position.
import { Board } from "../board/board.js";
import { Latest } from "../common/api.js";
import { isOn, openerOf, rememberGameInHand, settingOf } from "../common/choices.js";
import { createDayField } from "../common/fields.js";
import { createToolbar } from "../common/toolbar.js";
import { go, readRows, rowTexts, urlOf, writeRows } from "../common/url.js";
import { button, el, fill } from "../shared/dom.js";
import { allOf, colourName } from "../shared/tiles.js";
import { adviceFor } from "./advice.js";
import { ask, objection } from "./asking.js";
import { createHistory } from "./history.js";
import { awaitingColours, leadFor, onlyInOrder, refused, thinking } from "./lead.js";
import { createOpenerField } from "./opener.js";

/** `fields` go in its toolbar. */
export function createHelper(catalogue, fields) {
  const lead = el("div.lead", { role: "status", "aria-label": "Best guess" }, thinking());
  const advice = el("section.card.advice", { "aria-label": "Advice" });
  const board = new Board({ onChange: setRows, aboveKeys: lead, mostRows: catalogue.limits.rows });
  const [history, opener] = [createHistory(), createOpenerField()];
  const day = createDayField((date) => go({ date }, { replace: true }));
  const options = [day.element, opener.element];
  const toolbar = createToolbar(catalogue, { onRestart: () => board.clear(), fields, options });
  const hints = new Latest();
  let untappedRows = null; // the rows, while the last has been typed and not yet coloured

  function setRows(rows, { replace, untapped } = {}) {
    untappedRows = untapped && writeRows(rows);
    go({ rows: writeRows(rows), ...(!rows.length && { date: "" }) }, { replace });
  }

  function recolour(rows, place, colours) {
    setRows(rows.with(place, { ...rows.at(place), colours }));
    board.focus();
  }

  function helpFor(rows) {
    if (!rows.length) return "Type your first guess, or play the one below.";
    const won = allOf("G", rows.at(-1).guess);
    if (rows.at(-1).colours === won) return "";
    const win = button("link", { onclick: () => recolour(rows, -1, won) }, "It won");
    return ["Tap for ", colourName("Y"), ", again for ", colourName("G"), ". ", win];
  }

  function settle(gist, details) {
    fill(lead, gist);
    fill(advice, details);
    lead.ariaBusy = advice.ariaBusy = null;
  }

  function actionsFor(state, game, position) {
    const unlessStale =
      (act) =>
      (...choice) =>
        advice.ariaBusy || act(...choice);
    const review = { view: "review", date: position.date, colours: "tapped", graded: "1" };
    return {
      position,
      limit: game.max_guesses,
      reviewUrl: urlOf({ ...state, ...review }),
      showDetails: () => results.scrollIntoView({ block: "start" }),
      offer: unlessStale((word) => board.offer(word)),
      play: unlessStale((word, colours) => board.add(word, colours)),
      correct: unlessStale(({ row, colours }) => recolour(readRows(state.rows), row - 1, colours)),
    };
  }

  function draw(hint, state, game, position) {
    const rows = hint.rows.map(([guess, colours]) => ({ guess, colours }));
    const nothingFits = hint.status === "no-fit";
    const awaiting = nothingFits && state.rows === untappedRows;
    const slips = nothingFits && !awaiting && !hint.inOrder ? hint.slips : [];
    board.show(game, rows, { help: objection(hint) ?? helpFor(rows), slips });
    if (awaiting) return settle(awaitingColours(() => recolour(rows, -1, rows.at(-1).colours)));
    const actions = actionsFor(state, game, position);
    settle(hint.inOrder ? onlyInOrder() : leadFor(hint, actions), adviceFor(hint, actions));
  }

  function show(state, game) {
    const rows = readRows(state.rows);
    const position = { ...settingOf(state, game), rows: rowTexts(rows) };
    const taste = {
      common: isOn("common", state, game),
      start: rows.length ? null : openerOf(state),
    };
    day.element.hidden = !game.history;
    for (const part of [day, opener, toolbar]) part.show(state, game);
    history.show(game);
    board.show(game, rows, { help: helpFor(rows) });
    rememberGameInHand(rows);
    lead.ariaBusy = advice.ariaBusy = "true";
    hints.run(
      (signal) => ask("hint", { ...position, ...taste }, signal),
      (hint) => draw(hint, state, game, position),
      (error) => settle(refused(error)),
    );
  }

  const play = el(
    "section.card.play",
    { "aria-label": "Your game" },
    toolbar.element,
    board.element,
  );
  const results = el("div.stack", {}, history.element, advice);
  return { element: el("div.columns.helper", {}, play, results), show };
}
