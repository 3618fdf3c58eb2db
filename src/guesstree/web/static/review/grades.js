// A review, drawn: the sum of the game, each turn in words and bars, and the text to share.
import { dayText } from "../common/days.js";
import { said, without } from "../common/notes.js";
import { fromTemplate } from "../common/templates.js";
import { percent } from "../common/wording.js";
import { badge, counted, el, figure, fill, notice, stats } from "../shared/dom.js";
import { shown, tileRow, wordText } from "../shared/tiles.js";
import { correct } from "../store/place.js";
import { mean, signed, sum } from "./figures.js";

const LEAST_REACH = 0.5; // guesses at the chart's edge, so that a trifle looks like one
const LEAST_RISK_SHOWN = 0.01;
const OUTCOMES = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" };

export function gradesFor(review, grade, enterAnswer) {
  const { outcome, turns, best_play: best } = review;
  const parts = fromTemplate("grades");
  const exact = review.certainty !== "estimate" && turns.every((x) => x.certainty === "proved");
  const reach = Math.max(LEAST_REACH, ...turns.flatMap(({ loss, luck }) => [loss, Math.abs(luck)]));
  const title = el("h2", {}, `${OUTCOMES[outcome]} ${counted(turns.length, "guess")}`);
  fill(parts.heading, title, exact ? badge("Exact", "good") : badge("Estimated", "plain"));
  fill(parts.about, dayText(grade.date), !grade.assumed && answerLine(grade.answers));
  fill(parts.totals, totals(review, exact));
  fill(
    parts.turns,
    turns.map((turn) => turnLine(turn, reach)),
  );
  fill(parts.bestPlay, best.length > 0 && `Best play: ${shown(best.join(", "))}.`);
  fill(parts.notes, said(...without(review.notes, "repeat", "last-word")));
  fill(parts.share, review.share);
  showDoubts(parts, grade, review.repeat_of, enterAnswer);
  parts.copy.onclick = () => copyShare(parts);
  return parts.element;
}

const answerLine = (answers) =>
  answers.some(Boolean) && [
    ` · the answer${answers.length > 1 ? "s" : ""}:`,
    answers.map((word) => [" ", wordText(word ?? "?")]),
  ];

function showDoubts(parts, { assumed, answers }, day, enterAnswer) {
  [parts.assumption.hidden, parts.repeat.hidden] = [!assumed, !day];
  if (assumed) fill(parts.assumed, said({ code: "last-word", fields: { answer: answers[0] } }));
  if (day) fill(parts.repeated, said({ code: "repeat", fields: { day } }));
  parts.enterAnswer.onclick = enterAnswer;
  parts.setDay.onclick = () => correct({ date: day });
}

const totals = ({ turns, expected }, exact) =>
  stats([
    ["Skill", figure(mean(turns, "skill"))],
    ["Loss", figure(sum(turns, "loss"), 2)],
    ["Luck", signed(sum(turns, "luck"))],
    ["Best play needs", `${exact ? "" : "≈ "}${figure(expected, 2)}`],
  ]);

function turnLine(turn, reach) {
  const { guess, colours, skill, loss, luck, risk, remarks, faults } = turn;
  const risked = risk >= LEAST_RISK_SHOWN && badge(`risk ${percent(risk)}`, "warn");
  const size = Array.isArray(colours) ? "small" : "medium";
  const replies = [colours].flat().map((each) => each && tileRow(guess, each, size));
  return el(
    "li.turn",
    {},
    el(
      "div.spread",
      {},
      el("div.replies", {}, replies),
      el("b.skill", {}, `Skill ${skill}`),
      risked,
    ),
    el(
      "div.swings",
      {},
      swing("loss", -loss / reach, figure(loss, 2)),
      swing("luck", luck / reach, signed(luck)),
    ),
    el("p.comment", {}, said(...remarks), " ", el("span.quiet", {}, narrowing(turn))),
    faults.length > 0 && notice("warn", said(...faults)),
  );
}

function narrowing({ colours, before, after, likely, words_left: words }) {
  if (!/[YB]/.test(colours)) return "";
  const counts = `Of ${counted(before, "candidate")}, it left ${figure(after)}`;
  if (!words.length) return likely < after ? `${counts} (${figure(likely)} likely).` : `${counts}.`;
  const unlikely = after > words.length ? `, and ${figure(after - words.length)} unlikely` : "";
  return `${counts}: ${shown(words.join(", "))}${unlikely}.`;
}

/** A bar from the middle, to the left for a `share` below 0, with its label on the other side. */
const swing = (name, share, text) =>
  el(
    `div.swing.${name}.${share > 0 ? "saved" : "cost"}`,
    {},
    el("span.bar", { "--share": Math.abs(share) }),
    el("span.label", {}, `${name} `, el("b", {}, text)),
  );

async function copyShare({ share, copy }) {
  try {
    await navigator.clipboard.writeText(share.textContent);
    copy.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(share); // browsers keep the clipboard from plain http
    copy.textContent = "Selected: now copy it";
  }
}
