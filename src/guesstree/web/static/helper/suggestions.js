// The table of the best guesses. On one board, each opens to show how it splits the candidates.
import { Latest, call } from "../common/api.js";
import { fromTemplate } from "../common/templates.js";
import { percent } from "../common/wording.js";
import { badge, bar, button, counted, el, figure, fill } from "../shared/dom.js";
import { notice, pagedList, unseen } from "../shared/dom.js";
import { tileRow, wordText } from "../shared/tiles.js";

const NEARLY_SURE = 0.99;

/** On one board, choosing a suggestion drafts it and opens its split, and again plays it. */
export function suggestionList(suggestions, several, { position, offer, play }) {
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
  const lines = suggestions.map((suggestion) => suggestionLine(suggestion, several, choose));
  const { element, table } = fromTemplate("suggestions");
  table.append(...lines);
  return element;
}

/** The chance of winning in time, if the guess may lose. */
export function riskBadge({ risky, win_probability: chance, certainty }) {
  const rough = certainty === "estimate" ? "≈" : "";
  if (chance != null && chance < (risky ? 1 : NEARLY_SURE))
    return badge(`${rough}${percent(chance)} in time`, "warn");
  return risky && badge("may lose", "warn");
}

function suggestionLine(suggestion, several, choose) {
  const { guess, expected_guesses: expected, probability, solves, certainty } = suggestion;
  const cell = (name, text) => el("span.count", {}, unseen(` ${name} `), text);
  const solved = solves.length > 1 ? "a board" : `board ${solves}`;
  const now = `${several ? `solves ${solved}` : "wins now"} ${percent(probability)}`;
  const badges = [probability > 0 && badge(now, "good"), riskBadge(suggestion)];
  const line = button(
    "line.suggestion",
    { "aria-expanded": !several && "false", onclick: () => choose(line, suggestion) },
    el("span.choice", {}, wordText(guess), badges),
    cell("expected", certainty === "estimate" ? `≈${figure(expected, 2)}` : figure(expected, 3)),
    cell("worst group", figure(suggestion.worst)),
    cell("entropy", figure(suggestion.entropy, 2)),
  );
  return line;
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
