// A review, drawn: the sum of the game, each turn in words and bars, and the text to share.
import { dayText } from "../common/days.js";
import { sentence } from "../common/wording.js";
import { badge, button, counted, el, figure, legend, notice, stats } from "../shared/dom.js";
import { shown, tileRow, wordText } from "../shared/tiles.js";
import { mean, signed, sum } from "./figures.js";

const LEAST_REACH = 0.5; // guesses at the chart's edge, so that a trifle looks like one
const OUTCOMES = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" };
const SAID_ELSEWHERE = /^(graded as a repeat|assuming .*, the last word$)/;

export const MEANINGS = [
  ["Skill", "100 for the best guess, 0 for a wasted turn"],
  ["Loss", "the guesses given away, on average, against the best guess"],
  ["Luck", "the guesses that the colours saved you, or cost you"],
];

/** `assumed`: the last guess was taken for the answer, which `enterAnswer` lets the player name. */
export function gradesFor(review, { day, assumed, enterAnswer, setDay }) {
  const { outcome, answer, turns, repeat_of: repeat } = review;
  const exact = !review.sampled && turns.every((turn) => turn.exact);
  const title = el("h2", {}, `${OUTCOMES[outcome]} ${counted(turns.length, "guess")}`);
  const words = [answer, ...turns.flatMap(({ guess, best, safe }) => [guess, best, safe])];
  const notes = review.notes.filter((note) => !SAID_ELSEWHERE.test(note));
  return [
    el("header", {}, title, exact ? badge("Exact", "good") : badge("Estimated", "plain")),
    el("p.quiet", {}, dayText(day), answer && !assumed && [" · the answer: ", wordText(answer)]),
    assumed && assumption(answer, enterAnswer),
    repeat && repeatWarning(repeat, setDay),
    totals(review, exact),
    legend(MEANINGS),
    turnList(turns, words),
    review.best_play.length > 0 && el("p", {}, `Best play: ${shown(review.best_play.join(", "))}.`),
    el("p.quiet", {}, notes.map((note) => sentence(note, words)).join(" ")),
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

function turnList(turns, words) {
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
    turns.map((turn) => turnLine(turn, reach, words)),
  );
}

function turnLine(turn, reach, words) {
  const { guess, colours, skill, loss, luck, comment, fault } = turn;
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
    el("p.comment", {}, sentence(comment, words), " ", el("span.quiet", {}, narrowing(turn))),
    fault && notice("warn", sentence(fault, words)),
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
