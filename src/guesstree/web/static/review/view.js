// The review: a played game, on any number of boards, and its grades.
import { createDesk } from "../board/desk.js";
import { afterKey } from "../board/entry.js";
import { hasKeys } from "../board/keyboard.js";
import { Question, problem, settingOf } from "../common/api.js";
import { fromTemplate } from "../common/templates.js";
import { button, el, fill } from "../shared/dom.js";
import { allOf } from "../shared/tiles.js";
import { dateOf, isReviewed, secretOf } from "../store/games.js";
import { amend, correct, edit } from "../store/place.js";
import { firstGap, requestRows, settled } from "../store/rows.js";
import { gradeOf } from "./figures.js";
import { gradesFor } from "./grades.js";

const answersOf = (game) => secretOf(game).match(/[^\s,]+/g);

/** Why the game cannot be graded yet, if that shows without asking. */
function lack(game) {
  const { rows, tapped, boards } = game;
  const [gap, named] = [tapped && firstGap(rows), answersOf(game)?.length];
  if (gap) return `Row ${gap.place + 1} needs its colours.`;
  if (named === boards || (!named && (tapped || boards === 1))) return null;
  return boards > 1 ? `Give the answers of all ${boards} boards.` : "The answer must be one word.";
}

/** A game that has been graded keeps the day and the answers that were found for it. */
const requestFor = (game, facts) => ({
  ...settingOf(game, facts, dateOf(game) || null),
  moves: game.tapped ? requestRows(game.rows) : game.rows.map(({ guess }) => guess),
  secret: answersOf(game),
  common: game.common,
});

/** Another guess in a reviewed game is a what-if, whose colours follow from the same answers. */
function whatIf(game, { rows }) {
  const isNew = ({ guess }, place) => guess !== game.rows[place]?.guess;
  if (!game.tapped || !isReviewed(game) || !rows.some(isNew)) return {};
  const { answers, date } = game.grade;
  return answers.every(Boolean) ? { tapped: false, secret: answers.join(" "), date } : {};
}

export function createReview(catalogue) {
  const reviews = new Question("review", draw);
  const { parts, board, ...desk } = createDesk("review", catalogue, {
    fields: { source: setSource, secret: setSecret },
    onChange: (fields) => edit({ ...fields, ...whatIf(game, fields) }),
    onEmptyEnter: grade,
    takesKey: typeSecret,
  });
  const { element, report, secret } = parts;
  let game, facts, drawn;

  /** Rows that have no colours of their own start with those that were worked out. */
  function setSource(tapped) {
    const coloured = (row, place) => {
      const found = [reviews.reply?.turns[place]?.colours].flat();
      return { ...row, expected: row.colours.map((_, x) => found[x] ?? allOf("B", row.guess)) };
    };
    edit(tapped ? { tapped: true, rows: settled(game.rows.map(coloured)) } : { tapped: false });
  }

  function setSecret(text) {
    correct({ secret: text.trim(), date: dateOf(game), graded: false });
  }

  function typeSecret(key) {
    if (document.activeElement !== secret) return false;
    if (key === "Enter") grade();
    else setSecret((secret.value = afterKey(secret.value, key)));
    return true;
  }

  async function grade() {
    if (board.entry.word) await board.entry.enter();
    if (board.entry.word || !game.rows.length) return;
    amend({ rows: settled(game.rows), colouring: false, graded: true });
    report.scrollIntoView({ block: "nearest" });
  }

  /** This takes back what was assumed, so it changes the game itself. */
  function enterAnswer() {
    amend({ graded: false, grade: null });
    secret.focus();
  }

  /** A win is never assumed on the last guess that the game allows, so the player can claim it. */
  function refusal(error) {
    const unknown = error.code === "may-have-lost";
    const onclick = () => amend({ secret: game.rows.at(-1).guess });
    return problem(error, reviews.again, unknown && button("button.slim", { onclick }, "It won"));
  }

  function reportOn({ reply, error }) {
    if (!game.graded) return fromTemplate("introduction").element;
    if (lack(game)) return problem({ message: lack(game) });
    if (error) return refusal(error);
    if (reply) return gradesFor(reply, game.grade, enterAnswer);
    return [el("h2", {}, "Grading each turn…"), el("progress", { "aria-label": "Grading" })];
  }

  function draw() {
    if (!element.isConnected) return;
    const [{ reply, error }, before] = [reviews, drawn];
    drawn = reply;
    const workedOut = game.boards === 1 ? (reply?.turns.map((turn) => turn.colours) ?? []) : [];
    const then = game.tapped ? ", then tap its colours" : "; its colours follow";
    board.show(game, facts, { tappable: game.tapped, workedOut, help: `Type each guess${then}.` });
    if (reply && reply === before && game.grade) return;
    if (reply) amend({ grade: gradeOf(reply, game), former: null });
    fill(report, reportOn(reviews));
    if (reply || error) report.querySelector("h2, .notice").scrollIntoView({ block: "nearest" });
  }

  function show(place) {
    ({ game, facts } = place);
    desk.show(place, { date: dateOf(game), source: game.tapped ? "tapped" : "" });
    const usual = game.boards > 1 ? `All ${game.boards}, in order` : "The last guess";
    secret.placeholder = game.tapped ? "Optional" : usual;
    secret.inputMode = hasKeys(facts) && game.boards === 1 ? "none" : "text";
    if (!game.graded || lack(game)) return reviews.ask(null);
    const key = JSON.stringify([game.id, requestFor({ ...game, grade: null }, facts)]);
    reviews.ask(requestFor(game, facts), { key });
  }

  parts.submit.onclick = grade;
  secret.addEventListener("keydown", ({ key }) => key === "Enter" && grade());
  return { element, show };
}
