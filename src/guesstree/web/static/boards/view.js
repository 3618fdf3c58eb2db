// The helper for several boards: their rows, and advice for their position.
import { Latest } from "../common/api.js";
import { isOn, openerOf, rememberGameInHand, rulesOf } from "../common/choices.js";
import { createToolbar } from "../common/toolbar.js";
import { go } from "../common/url.js";
import { ask, objection } from "../helper/asking.js";
import { onlyInOrder, refused, thinking } from "../helper/lead.js";
import { createOpenerField } from "../helper/opener.js";
import { el, fill, icon, unseen } from "../shared/dom.js";
import { colourName } from "../shared/tiles.js";
import { adviceFor } from "./advice.js";
import { boardCards } from "./cards.js";
import { createLimitField } from "./count.js";
import { Desk } from "./desk.js";
import { awaitingColours, lacksColours, leadFor, misfits } from "./lead.js";
import {
  firstGap,
  played,
  readBoardRows,
  recoloured,
  requestRows,
  writeBoardRows,
} from "./rows.js";

const TAPS_APART = 250; // milliseconds: longer than on one board, as a hint costs more
// The last candidate starts all green, but the secret may be a word that is not listed.
const IF_UNSOLVED = "Other colours in your game? Tap them in.";

const helpFor = (rows) =>
  rows.length
    ? [
        ["Tap for ", colourName("Y"), ", again for ", colourName("G"), ". "],
        [icon("tick"), unseen("A board's last button"), " if solved."],
        el("span.with-keys", {}, "Or press ↓, and type the colours as B, Y and G."),
      ]
    : "Type your first guess, or play the one below.";

/** `fields` go in its toolbar. */
export function createBoardsHelper(catalogue, fields) {
  const lead = el("div.lead", { role: "status", "aria-label": "Best guess" }, thinking());
  const advice = el("section.card.advice", { "aria-label": "Advice" });
  const cards = el("section.card.overview", { "aria-label": "Your boards" });
  const mostRows = catalogue.limits.board_rows;
  const desk = new Desk({ onChange: setRows, aboveKeys: lead, mostRows, wordsOn });
  const [limit, opener] = [createLimitField(catalogue), createOpenerField()];
  const options = [limit.element, opener.element];
  const toolbar = createToolbar(catalogue, { onRestart: () => desk.clear(), fields, options });
  const hints = new Latest();
  let current = null; // the hint for the rows on show, once it has come
  let fresh = {}; // the `rows` as last changed, whether by `tapping`, and the untapped `boards`

  function setRows(rows, { replace, untapped, tapped } = {}) {
    const tapping = tapped !== undefined;
    const others = tapping ? fresh.boards?.filter((board) => board !== tapped) : [];
    fresh = { rows: writeBoardRows(rows), boards: untapped ?? others, tapping };
    go({ rows: fresh.rows }, { replace });
  }

  function wordsOn(board) {
    const { candidates, remaining } = current?.boards[board] ?? {};
    return candidates?.length === remaining ? candidates?.map(({ word }) => word) : undefined;
  }

  function settle(gist, details, boards) {
    fill(lead, gist);
    fill(advice, details);
    fill(cards, boards);
    lead.ariaBusy = advice.ariaBusy = cards.ariaBusy = null;
  }

  function actionsFor(rows, game) {
    const correct = (board, { row, colours }) => {
      setRows(recoloured(rows, row - 1, board, colours));
      desk.focus();
    };
    return {
      tiles: game.tiles,
      showDetails: () => advice.scrollIntoView({ block: "start" }),
      select: (place, board) => desk.select(place, board),
      play: (word) => current && desk.add(word),
      correct: (board, slip) => current && correct(board, slip),
    };
  }

  function draw(hint, state, game, rows) {
    current = hint;
    const actions = actionsFor(rows, game);
    const untapped = (state.rows === fresh.rows && fresh.boards) || [];
    const awaited = misfits(hint).filter((board) => untapped.includes(board));
    const doubted = (board) => !hint.inOrder && !awaited.includes(board);
    const standings = hint.boards.map((each, board) => ({
      ...each,
      slips: !each.remaining && doubted(board) ? each.slips : [],
      awaited: awaited.includes(board),
    }));
    const help = hint.status === "solved" ? IF_UNSOLVED : helpFor(rows);
    desk.annotate(standings, objection(hint) ?? help);
    if (!state.limit) limit.showUsual(hint.max_guesses);
    const boards = rows.length > 0 && boardCards(hint, played(rows), actions);
    if (awaited.length)
      return settle(
        awaitingColours(awaited, () => setRows(rows)),
        null,
        boards,
      );
    settle(hint.inOrder ? onlyInOrder() : leadFor(hint, actions), adviceFor(hint, actions), boards);
  }

  function requestFor(state, game, rows) {
    return {
      ...rulesOf(state, game),
      boards: Number(state.boards),
      rows: requestRows(rows),
      max_guesses: Number(state.limit) || null,
      common: isOn("common", state, game),
      start: rows.length ? null : openerOf(state),
    };
  }

  function fail(gist, rows) {
    desk.annotate([], helpFor(rows));
    settle(gist);
  }

  function show(state, game) {
    const count = Number(state.boards);
    const { rows } = readBoardRows(state.rows ?? "", count, game);
    // Wordle's past answers say nothing about these games' secrets.
    for (const part of [limit, opener, toolbar]) part.show(state, { ...game, history: false });
    current = null;
    desk.show({ game, count }, rows, helpFor(rows));
    rememberGameInHand(rows);
    hints.drop();
    const gap = firstGap(rows);
    if (gap) return fail(lacksColours(gap, actionsFor(rows, game).select), rows);
    lead.ariaBusy = advice.ariaBusy = cards.ariaBusy = "true";
    const wait = state.rows === fresh.rows && fresh.tapping ? TAPS_APART : undefined;
    hints.run(
      (signal) => ask("hint", requestFor(state, game, rows), signal, wait),
      (hint) => draw(hint, state, game, rows),
      (error) => fail(refused(error), rows),
    );
  }

  const play = el(
    "section.card.play",
    { "aria-label": "Your game" },
    toolbar.element,
    desk.element,
  );
  const results = el("div.stack", {}, cards, advice);
  return { element: el("div.columns.helper.boards", {}, play, results), show };
}
