// The review: a played game, on any number of boards, and its grades.
import { Board } from "../board/board.js";
import { afterKey } from "../board/draft.js";
import { hasKeys } from "../board/keyboard.js";
import { Question, retryButton, settingOf } from "../common/api.js";
import { createDayField, createField, field, select, wordInput } from "../common/fields.js";
import { originOf } from "../common/origin.js";
import { createToolbar } from "../common/toolbar.js";
import { button, el, fill, legend, notice } from "../shared/dom.js";
import { mostRows } from "../store/faults.js";
import { isReviewed } from "../store/games.js";
import { amend, edit } from "../store/place.js";
import { firstGap, requestRows, settled } from "../store/rows.js";
import { gradeOf } from "./figures.js";
import { MEANINGS, gradesFor } from "./grades.js";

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

const failure = (message, ...remedies) =>
  notice("warn", el("p", {}, message), el("div.actions", {}, remedies));

const wordsIn = (text) => text.split(/[\s,]+/).filter(Boolean);

/** Why the game cannot be graded yet, if that shows without asking. */
function lack({ rows, tapped, boards, secret }) {
  const [gap, named] = [tapped && firstGap(rows), wordsIn(secret).length];
  if (gap) return `Row ${gap.place + 1} needs its colours.`;
  if (named === boards || (!named && (tapped || boards === 1))) return null;
  return boards > 1 ? `Give the answers of all ${boards} boards.` : "The answer must be one word.";
}

/** A game that has been graded keeps the day and the answers that were found for it. */
function requestFor(game, facts) {
  const { rows, tapped, grade, common } = game;
  const secret = wordsIn(game.secret || (!tapped && grade?.answers.join(" ")) || "");
  return {
    ...settingOf(game, facts, game.date || grade?.date),
    moves: tapped ? requestRows(rows) : rows.map(({ guess }) => guess),
    secret: secret.length ? secret : null,
    common,
  };
}

/** Another guess in a reviewed game is a what-if, whose colours follow from the same answers. */
function whatIf(game, { rows }) {
  const isNew = ({ guess }, place) => guess !== game.rows[place]?.guess;
  if (!game.tapped || !isReviewed(game) || !rows.some(isNew)) return {};
  const { answers, date } = game.grade;
  return answers.every(Boolean) ? { tapped: false, secret: answers.join(" "), date } : {};
}

export function createReview(catalogue) {
  const reviews = new Question("review", draw);
  const source = select(SOURCES, { onchange: switchColours });
  const answer = wordInput({ maxlength: 256, onkeydown: ({ key }) => key === "Enter" && grade() });
  const secret = createField("Answer", answer, (text) => edit({ secret: text.trim() }));
  const day = createDayField((date) => edit({ date }));
  const board = new Board({
    onChange: (fields) => edit({ ...fields, ...whatIf(game, fields) }),
    onEmptyEnter: grade,
    takesKey: typeSecret,
    aboveKeys: el("div.fields", {}, field("Colours", source), secret.element),
  });
  const toolbar = createToolbar("review", catalogue);
  const report = el("section.card.report", { "aria-label": "Grades", "aria-live": "polite" });
  const origin = el("div.origin");
  let game, facts, drawn;

  /** Rows that have no colours of their own start with those that were worked out. */
  function switchColours() {
    const coloured = (row, place) => {
      const found = [reviews.reply?.turns[place]?.colours].flat();
      return { ...row, expected: row.colours.map((_, x) => found[x] ?? "B".repeat(facts.tiles)) };
    };
    edit({
      tapped: Boolean(source.value),
      ...(source.value && { rows: settled(game.rows.map(coloured)) }),
    });
  }

  function typeSecret(key) {
    if (document.activeElement !== answer) return false;
    if (key === "Enter") grade();
    else edit({ secret: (answer.value = afterKey(answer.value, key)) });
    return true;
  }

  async function grade() {
    if (board.drafting) await board.enterDraft();
    if (board.drafting || !game.rows.length) return;
    amend({ rows: settled(game.rows), colouring: false, graded: true });
    report.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  /** These put right what was assumed, so they change the game itself. */
  const corrections = {
    setDay: (date) => amend({ date, grade: null }),
    enterAnswer() {
      amend({ graded: false, grade: null });
      answer.focus();
    },
  };

  /** A win is never assumed on the last guess that the game allows. */
  function refusal(error) {
    const onLast = !game.tapped && game.rows.length === (game.limit ?? facts.max_guesses);
    const onclick = () => amend({ secret: game.rows.at(-1).guess });
    const won =
      onLast && !game.secret && !error.passing && button("button.slim", { onclick }, "It won");
    return failure(error.message, retryButton(error, reviews.again), won);
  }

  function reportOn({ reply, error }) {
    if (!game.graded) return introduction();
    if (lack(game)) return failure(lack(game));
    if (error) return refusal(error);
    return reply ? gradesFor(reply, game.grade, corrections) : grading();
  }

  function draw() {
    if (!element.isConnected) return;
    const { reply, error } = reviews;
    const grade = reply && gradeOf(reply, game);
    if (reply && JSON.stringify(grade) !== JSON.stringify(game.grade)) return amend({ grade });
    const help = `Type each guess${game.tapped ? ", then tap its colours" : "; the answer gives the colours"}.`;
    const workedOut = game.boards === 1 ? (reply?.turns.map((turn) => turn.colours) ?? []) : [];
    const most = mostRows(game.boards, catalogue);
    board.show(game, facts, { tappable: game.tapped, workedOut, help, mostRows: most });
    if (reply && reply === drawn) return;
    fill(report, reportOn(reviews));
    if (reply || error) report.firstElementChild.scrollIntoView({ block: "nearest" });
    drawn = reply;
  }

  function show(place) {
    ({ game, facts } = place);
    toolbar.show(game, facts);
    day.show(game.date || game.grade?.date);
    secret.show(game.secret);
    source.value = game.tapped ? "tapped" : "";
    const usual = game.boards > 1 ? `All ${game.boards}, in order` : "The last guess";
    answer.placeholder = game.tapped ? "Optional" : usual;
    answer.inputMode = hasKeys(facts) && game.boards === 1 ? "none" : "text";
    fill(origin, originOf("review", game));
    if (!game.graded || lack(game)) return reviews.ask(null);
    const key = JSON.stringify([game.id, requestFor({ ...game, grade: null }, facts)]);
    reviews.ask(requestFor(game, facts), { key });
  }

  const submit = button("button.primary", { onclick: grade }, "Review");
  const ending = el("div.fields", {}, day.element, submit);
  const form = [toolbar.element, board.element, ending];
  const element = el(
    "div.columns.review",
    {},
    el("section.card.play", { "aria-label": "Your game" }, form),
    el("div.stack", {}, origin, report),
  );
  return { element, show };
}
