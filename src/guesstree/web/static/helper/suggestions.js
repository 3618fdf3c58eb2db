// The table of the best guesses. On one board, each opens to show how it splits the candidates.
import { Latest, call } from "../common/api.js";
import { percent } from "../common/wording.js";
import { badge, bar, button, counted, el, figure, fill } from "../shared/dom.js";
import { legend, notice, pagedList, unseen } from "../shared/dom.js";
import { tileRow, wordText } from "../shared/tiles.js";

const LEAST_SOLVING_SHOWN = 0.01;

const rough = ({ certainty }, text) => (certainty === "estimate" ? `≈${text}` : text);

/** Each column's meaning, and its figure for a suggestion. */
const COLUMNS = {
  Expected: {
    meaning: "guesses still to come on average, this one included",
    of: (x) => rough(x, figure(x.expected_guesses, x.certainty === "estimate" ? 2 : 3)),
  },
  Worst: { meaning: "candidates left after the least helpful colours", of: (x) => figure(x.worst) },
  Entropy: { meaning: "how much the colours tell, in bits", of: (x) => figure(x.entropy, 2) },
  "In time": {
    meaning: "the chance of solving every board within the limit",
    of: (x) => (x.win_probability == null ? "–" : rough(x, percent(x.win_probability))),
  },
};

/** On one board, choosing a suggestion drafts it and opens its split, and again plays it. */
export function suggestionList(suggestions, several, { position, offer, play }) {
  const columns = several ? ["Expected", "In time"] : ["Expected", "Worst", "Entropy"];
  const splits = new Latest();
  const split = el("div.split");
  function choose(line, suggestion) {
    const { guess } = suggestion;
    if (several || line.ariaExpanded === "true") return play(guess);
    for (const other of lines) other.ariaExpanded = other === line;
    offer(guess);
    line.after(split);
    fill(split, el("p.quiet", {}, "Splitting…"));
    splits.run(
      (signal) => call("POST", "split", { ...position, guess }, signal),
      ({ groups }) => fill(split, splitChart(suggestion, groups, play)),
      (error) => fill(split, notice("warn", error.message)),
    );
  }
  const lines = suggestions.map((each) => suggestionLine(each, columns, several, choose));
  const headings = [several ? "Tap to play" : "Best guesses", ...columns];
  const head = el(
    "div.suggestion",
    { "aria-hidden": "true" },
    headings.map((x) => el("h3", {}, x)),
  );
  const meanings = legend(columns.map((name) => [name, COLUMNS[name].meaning]));
  return [el(several ? "div.suggestions.several" : "div.suggestions", {}, head, lines), meanings];
}

function suggestionLine(suggestion, columns, several, choose) {
  const { guess, probability, risky, win_probability: chance } = suggestion;
  const cell = (name) => el("span.count", {}, unseen(` ${name} `), COLUMNS[name].of(suggestion));
  const risk = chance == null || several ? "may lose" : `may lose: wins ${percent(chance)}`;
  const line = button(
    "line.suggestion",
    { "aria-expanded": !several && "false", onclick: () => choose(line, suggestion) },
    el(
      "span.choice",
      {},
      wordText(guess),
      !several && probability > 0 && badge(`wins now ${percent(probability)}`, "good"),
      several && probability >= LEAST_SOLVING_SHOWN && badge(solving(suggestion), "good"),
      risky && (!several || chance == null) && badge(risk, "warn"),
    ),
    columns.map(cell),
  );
  return line;
}

function solving({ solves, probability }) {
  const which = solves.length === 1 ? `board ${solves[0]}` : "a board";
  return `solves ${which}${probability < 1 ? ` (${percent(probability)})` : ""}`;
}

function splitChart({ guess, worst, worst_likely: likely }, groups, play) {
  const line = ({ colours, size, words }) =>
    button(
      "line.group",
      { onclick: () => play(guess, colours) },
      tileRow(guess, colours, "small"),
      bar(size / groups[0].size),
      el("span.count", {}, figure(size)),
      el("span.quiet.examples", {}, words.join(" "), size > words.length && " …"),
    );
  const most = likely > 0 && likely < worst ? `, with at most ${figure(likely)} likely in one` : "";
  const summary = `Makes ${counted(groups.length, "group")}${most}. Tap the colours you got.`;
  const onclick = () => play(guess);
  const control = button("button.primary.slim", { onclick }, "Play ", wordText(guess));
  return [
    el("div.split-head", {}, el("p.quiet", {}, summary), control),
    pagedList("ul.lines", groups, line, 6),
  ];
}
