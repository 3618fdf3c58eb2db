// The explorer's card of figures: what the strategy achieves, and where it fails.
import { badge, bar, button, counted, el, figure, notice, stats, unseen } from "./dom.js";
import { wordText } from "./tiles.js";

const STATUSES = {
  optimal: ["Proved optimal", "good"],
  found: ["Valid, not proved best", "plain"],
  partial: ["Loses some answers", "warn"],
};

/** `onUsed(n)` is called to list the answers that take n guesses. */
export function summaryCard(outline, { claim, notes, downloads, onUsed }) {
  const verdict = outline.error_count ? ["Has faults", "warn"] : ["Verified", "good"];
  const wins = outline.commutative ? " · commutative wins" : "";
  const rules = `${outline.mode} mode${wins} · within ${counted(outline.max_guesses, "guess")}`;
  return el(
    "section.card.summary",
    { "aria-label": "Summary" },
    el(
      "header",
      {},
      el("h2", {}, wordText(outline.root.guess)),
      badge(...(STATUSES[claim?.status] ?? verdict)),
    ),
    el("p.quiet", {}, `${outline.game ?? "Custom lists"} · ${rules}`),
    claim?.status === "optimal" && el("p.quiet", {}, proof(claim)),
    notes.map((note) => notice("plain", note)),
    stats([
      ["Answers", figure(outline.answers)],
      ["Mean", figure(outline.mean, 3)],
      ["Total", figure(outline.total)],
      ["Depth", figure(outline.depth)],
    ]),
    outline.error_count > 0 && faultList(outline),
    el("h3", {}, outline.after.length ? "Guesses still to come" : "Guesses needed"),
    distributionChart(outline, onUsed),
    el("h3", {}, "Download"),
    el("div.actions", {}, Object.entries(downloads).map(downloadLink)),
  );
}

const proof = ({ objective, start }) =>
  `No strategy${start.length ? ` that opens with ${start.join(", ")}` : ""} has a lower ${objective}.`;

const downloadLink = ([format, href]) =>
  el("a.button.slim", { href, download: `strategy.${format}` }, `.${format}`);

function faultList({ errors, error_count: count }) {
  const unlisted = count - errors.length;
  return notice(
    "warn",
    el(
      "details",
      {},
      el("summary", {}, counted(count, "fault")),
      el(
        "ul.faults",
        {},
        errors.map((error) => el("li", {}, error)),
      ),
      unlisted > 0 && `and ${figure(unlisted)} more`,
    ),
  );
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
