// A review, drawn: the sum of the game, each turn in words and bars, and the text to share.
import { dayText } from "../common/days.js";
import { said, without } from "../common/notes.js";
import { percent } from "../common/wording.js";
import { badge, button, counted, el, figure, legend, notice, stats } from "../shared/dom.js";
import { shown, tileRow, wordText } from "../shared/tiles.js";
import { mean, signed, sum } from "./figures.js";

const LEAST_REACH = 0.5; // guesses at the chart's edge, so that a trifle looks like one
const OUTCOMES = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" };
const LEAST_RISK_SHOWN = 0.001;

export const MEANINGS = [
  ["Skill", "100 for the best guess, 0 for a wasted turn"],
  ["Loss", "the guesses given away, on average, against the best guess"],
  ["Luck", "the guesses that the colours saved you, or cost you"],
];

/** `assumed`: the last guess was taken for the answer, which `enterAnswer` lets the player name. */
export function gradesFor(review, { day, assumed, enterAnswer, setDay }) {
  const { outcome, answer, turns, repeat_of: repeat } = review;
  const exact = review.certainty !== "estimate" && turns.every((t) => t.certainty === "proved");
  const title = el("h2", {}, `${OUTCOMES[outcome]} ${counted(turns.length, "guess")}`);
  return [
    el("header", {}, title, exact ? badge("Exact", "good") : badge("Estimated", "plain")),
    el("p.quiet", {}, dayText(day), answer && !assumed && [" · the answer: ", wordText(answer)]),
    assumed && assumption(answer, enterAnswer),
    repeat && repeatWarning(repeat, setDay),
    totals(review, exact),
    legend(MEANINGS),
    turnList(turns),
    review.best_play.length > 0 && el("p", {}, `Best play: ${shown(review.best_play.join(", "))}.`),
    el("p.quiet", {}, said(...without(review.notes, "repeat", "last-word"))),
    shareBox(review.share),
  ];
}

const doubt = (text, remedy, onclick) =>
  notice("plain", el("div.spread", {}, el("p", {}, text), button("link", { onclick }, remedy)));

const assumption = (answer, enterAnswer) =>
  doubt(
    ["Assuming that ", wordText(answer), " was the answer."],
    "Lost? Enter the answer",
    enterAnswer,
  );

const repeatWarning = (day, setDay) =>
  doubt(
    `This was the answer on ${dayText(day)}, so it is graded as an unlikely repeat.`,
    "Grade it as that day's game",
    () => setDay(day),
  );

const totals = ({ turns, expected }, exact) =>
  stats([
    ["Skill", figure(mean(turns, "skill"))],
    ["Loss", figure(sum(turns, "loss"), 2)],
    ["Luck", signed(sum(turns, "luck"))],
    ["Best play needs", `${exact ? "" : "≈ "}${figure(expected, 2)}`],
  ]);

function turnList(turns) {
  const reach = Math.max(LEAST_REACH, ...turns.flatMap(({ loss, luck }) => [loss, Math.abs(luck)]));
  const axis = el(
    "h3.axis",
    {},
    el("span", {}, "← cost guesses"),
    el("span", {}, "saved guesses →"),
  );
  return el(
    "ol.turns",
    { "aria-label": "Turns" },
    el("li.turn", { "aria-hidden": "true" }, axis),
    turns.map((turn) => turnLine(turn, reach)),
  );
}

function turnLine(turn, reach) {
  const { guess, colours, skill, loss, luck, risk, remarks, faults } = turn;
  return el(
    "li.turn",
    {},
    el("div.spread", {}, tileRow(guess, colours, "medium"), el("b.skill", {}, `Skill ${skill}`)),
    el(
      "div.swings",
      {},
      swing("loss", -loss / reach, figure(loss, 2)),
      swing("luck", luck / reach, signed(luck)),
    ),
    el("p.comment", {}, said(...remarks), " ", el("span.quiet", {}, narrowing(turn))),
    risk >= LEAST_RISK_SHOWN &&
      el("p.comment.trouble", {}, `It gave away ${percent(risk)} of the chance to win in time.`),
    faults.length > 0 && notice("warn", said(...faults)),
  );
}

function narrowing({ colours, before, after, likely, words_left: words }) {
  if (/^G+$/.test(colours)) return "";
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

function shareBox(share) {
  const text = el("pre.share", {}, share);
  async function copy() {
    try {
      await navigator.clipboard.writeText(share);
      control.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(text); // browsers keep the clipboard from plain http
      control.textContent = "Selected: now copy it";
    }
  }
  const control = button("button.slim", { onclick: copy }, "Copy");
  return [el("div.spread", {}, el("h3", {}, "Share, without spoilers"), control), text];
}
