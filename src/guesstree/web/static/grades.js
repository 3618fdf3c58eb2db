// A review, drawn: the sum of the game, a chart of loss and luck, and the text to share.
import { sentence } from "./api.js";
import { badge, button, counted, el, figure, notice, stats } from "./shared/dom.js";
import { tileRow, wordText } from "./shared/tiles.js";

const NOTHING = 0.005; // rounds to 0.00
const LEAST_REACH = 0.5; // guesses at the chart's edge, so that a trifle looks like one

const sum = (turns, name) => turns.reduce((total, turn) => total + turn[name], 0);

const signed = (value) =>
  (Math.abs(value) < NOTHING ? "" : value < 0 ? "−" : "+") + figure(Math.abs(value), 2);

export function gradesFor({ outcome, expected, answer, turns, share, notes, best_play: play }) {
  const titles = {
    won: `Won in ${counted(turns.length, "guess")}`,
    lost: `Lost after ${counted(turns.length, "guess")}`,
    unfinished: `Unfinished after ${counted(turns.length, "guess")}`,
  };
  const exact = turns.every((turn) => turn.exact);
  const reach = Math.max(LEAST_REACH, ...turns.flatMap(({ loss, luck }) => [loss, Math.abs(luck)]));
  return [
    el(
      "header",
      {},
      el("h2", {}, titles[outcome]),
      exact ? badge("Exact", "good") : badge("Estimated", "plain"),
    ),
    answer && el("p.quiet", {}, "The answer: ", wordText(answer)),
    stats([
      ["Expected at best", figure(expected, 2)],
      ["Loss", figure(sum(turns, "loss"), 2)],
      ["Luck", signed(sum(turns, "luck"))],
      ["Guesses", figure(turns.length)],
    ]),
    el(
      "ol.turns",
      { "aria-label": "Loss and luck of each turn" },
      el(
        "li.turn",
        { "aria-hidden": "true" },
        el("h3.axis", {}, el("span", {}, "← cost guesses"), el("span", {}, "saved guesses →")),
      ),
      turns.map((turn) => turnLine(turn, reach)),
    ),
    play.length > 0 && el("p.quiet", {}, `Best play: ${play.join(", ")}.`),
    notes.map((note) => el("p.quiet", {}, sentence(note))),
    shareBox(share),
  ];
}

/** A guess with no loss is not the best if it took a risk. */
function verdictOn({ guess, best, loss }) {
  if (guess === best) return "Best guess";
  if (loss < 1e-9) return ["Best: ", wordText(best)];
  return [loss < NOTHING ? "Barely better: " : "Better: ", wordText(best)];
}

function turnLine(turn, reach) {
  const { guess, colours, before, after, loss, luck, fault, safe } = turn;
  const verdict = safe ? ["Sure to win: ", wordText(safe)] : verdictOn(turn);
  return el(
    "li.turn",
    {},
    el(
      "div.played",
      {},
      tileRow(guess, colours, "medium"),
      el("p.quiet", {}, `${figure(before)} → ${figure(after)} · `, el("span.verdict", {}, verdict)),
    ),
    el(
      "div.swings",
      {},
      swing("loss", -loss / reach, figure(loss, 2)),
      swing("luck", luck / reach, signed(luck)),
    ),
    fault && notice("warn", sentence(fault)),
  );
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
