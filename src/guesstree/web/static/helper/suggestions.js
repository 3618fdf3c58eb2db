// The table of the best guesses, each of which opens to show how it splits the candidates.
import { Latest, call } from "../common/api.js";
import { percent } from "../common/wording.js";
import {
  badge,
  bar,
  button,
  counted,
  el,
  figure,
  fill,
  legend,
  notice,
  once,
  pagedList,
  unseen,
} from "../shared/dom.js";
import { tileRow, wordText } from "../shared/tiles.js";

const COLUMNS = [
  ["Expected", "guesses still to come on average, this one included"],
  ["Worst", "candidates left after the least helpful colours"],
  ["Entropy", "how much the colours tell, in bits"],
];

/** Choosing a suggestion drafts it and opens its split; choosing it again plays it. */
export function suggestionList(suggestions, { position, offer, play }) {
  const splits = new Latest();
  const split = el("div.split");
  function choose(line, suggestion) {
    const { guess } = suggestion;
    if (line.ariaExpanded === "true") return play(guess);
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
  const lines = suggestions.map((suggestion) => suggestionLine(suggestion, choose));
  const headings = ["Best guesses", ...COLUMNS.map(([name]) => name)].map((n) => el("h3", {}, n));
  const head = el("div.suggestion", { "aria-hidden": "true" }, headings);
  return [el("div.suggestions", {}, head, lines), legend(COLUMNS)];
}

function suggestionLine(suggestion, choose) {
  const { guess, expected_guesses: expected, worst, entropy, probability, risky } = suggestion;
  const chance = suggestion.win_probability;
  const cell = (name, text) => el("span.count", {}, unseen(` ${name} `), text);
  const line = button(
    "line.suggestion",
    { "aria-expanded": "false", onclick: () => choose(line, suggestion) },
    el(
      "span.choice",
      {},
      wordText(guess),
      probability > 0 && badge(`wins now ${percent(probability)}`, "good"),
      risky && badge(chance == null ? "may lose" : `may lose: wins ${percent(chance)}`, "warn"),
    ),
    cell("expected guesses", figure(expected, 3)),
    cell("worst group", figure(worst)),
    cell("entropy", figure(entropy, 2)),
  );
  return line;
}

function splitChart({ guess, worst, worst_likely: likely }, groups, play) {
  const line = ({ colours, size, words }) =>
    button(
      "line.group",
      { onclick: once(() => play(guess, colours)) },
      tileRow(guess, colours, "small"),
      bar(size / groups[0].size),
      el("span.count", {}, figure(size)),
      el("span.quiet.examples", {}, words.join(" "), size > words.length && " …"),
    );
  const most = likely > 0 && likely < worst ? `, with at most ${figure(likely)} likely in one` : "";
  const summary = `Makes ${counted(groups.length, "group")}${most}. Tap the colours you got.`;
  const control = button("button.primary.slim", { onclick: once(() => play(guess)) }, [
    "Play ",
    wordText(guess),
  ]);
  return [
    el("div.split-head", {}, el("p.quiet", {}, summary), control),
    pagedList("ul.lines", groups, line, 6),
  ];
}
