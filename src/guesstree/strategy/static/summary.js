// The explorer's card of figures: what the strategy achieves, and where it fails.
import { badge, bar, button, counted, el, figure, fill, notice, stats, unseen } from "./dom.js";
import { tileRow, wordText } from "./tiles.js";

const explained = (name, meaning) => [el("b", {}, name), `: ${meaning}. `];

/** `fileIn(format)` gives a blob, or throws. `onUsed(n)` lists the answers that take n guesses. */
export function summaryCard(outline, about, onUsed) {
  const { standing, notes = [], formats, fileIn } = about;
  const { title, tone, explanation } = standing;
  const wins = outline.commutative ? " · commutative wins" : "";
  const rules = `${outline.mode} mode${wins} · within ${counted(outline.max_guesses, "guess")}`;
  return el(
    "section.card.summary",
    { "aria-label": "Summary" },
    el("header", {}, el("h2", {}, wordText(outline.root.guess)), badge(title, tone)),
    el("p.quiet", {}, `${outline.title} · ${rules}`),
    explanation && notice(tone, explanation),
    notes.map((note) => notice("plain", note)),
    stats([
      ["Answers", figure(outline.answers)],
      ["Mean", figure(outline.mean, 3)],
      ["Total", figure(outline.total)],
      ["Depth", figure(outline.depth)],
    ]),
    el("p.quiet.legend", {}, [
      explained("Mean", "guesses for the average answer"),
      explained("Total", "for all answers together"),
      explained("Depth", "for the hardest"),
    ]),
    outline.error_count > 0 && faultList(outline),
    el("h3", {}, outline.after.length ? "Guesses still to come" : "Guesses needed"),
    distributionChart(outline, onUsed),
    el("h3", {}, "Download"),
    downloadButtons(formats, fileIn),
  );
}

/** A plain link would fail in silence. */
function downloadButtons(formats, fileIn) {
  const refusal = el("div", { role: "alert" });
  async function download(format) {
    fill(refusal);
    try {
      const href = URL.createObjectURL(await fileIn(format));
      el("a", { href, download: `strategy.${format}` }).click();
    } catch (/** @type {any} */ error) {
      fill(refusal, notice("warn", error.message));
    }
  }
  const control = (format) =>
    button("button.slim", { onclick: () => download(format) }, `.${format}`);
  return [el("div.actions", {}, formats.map(control)), refusal];
}

function faultList({ errors, error_count: count }) {
  const unlisted = count - errors.length;
  return notice(
    "warn",
    el(
      "details",
      {},
      el("summary", {}, counted(count, "fault")),
      el("ul.faults", {}, errors.map(faultLine)),
      unlisted > 0 && `and ${figure(unlisted)} more`,
    ),
  );
}

/** Any row that the fault names is drawn as tiles. */
function faultLine(error) {
  const parts = error.split(/([^\s:]+:[GYB]{2,})\b/);
  const drawn = (part, place) => (place % 2 ? tileRow(...part.split(":"), "small") : part);
  return el("li", {}, parts.map(drawn));
}

function distributionChart({ distribution, max_guesses: limit, after }, onUsed) {
  const largest = Math.max(...Object.values(distribution));
  const line = ([used, count]) =>
    button(
      Number(used) + after.length > limit ? "line.lost" : "line",
      { title: "List these answers", onclick: () => onUsed(Number(used)) },
      el("b", {}, used, unseen(" guesses: ")),
      bar(count / largest),
      el("span.count", {}, figure(count), unseen(" answers")),
    );
  return el("div.distribution", {}, Object.entries(distribution).map(line));
}
