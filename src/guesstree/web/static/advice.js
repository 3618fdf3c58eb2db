// A hint, drawn: what is left, the best guesses and how they split it, or the likely slip.
import { Latest, call, sentence } from "./api.js";
import {
  badge,
  bar,
  button,
  counted,
  el,
  figure,
  fill,
  notice,
  pagedList,
  unseen,
} from "./shared/dom.js";
import { colourName, tileRow, wordText } from "./shared/tiles.js";

const TINY = 0.001;

function percent(share) {
  if (share > 0 && share < TINY) return "<0.1%";
  if (share < 1 && share > 1 - TINY) return ">99.9%";
  return `${figure(100 * share, share < 0.1 || (share > 0.99 && share < 1) ? 1 : 0)}%`;
}

export function adviceFor(hint, actions) {
  if (hint.status === "solved") return solved(hint, actions);
  if (hint.status === "no-fit") return nothingFits(hint, actions);
  return [
    el("header", {}, el("h2", {}, counted(hint.remaining, "candidate")), certainty(hint)),
    hint.likely < hint.remaining && el("p.quiet", {}, likelyCount(hint)),
    hint.notes.map((note) => notice("plain", sentence(note))),
    hint.slips.length > 0 && slipList(hint.slips, actions),
    suggestionList(hint.suggestions, actions),
    explanations(hint).map((line) => el("p.quiet", {}, line)),
    el("h3", {}, hint.remaining > hint.candidates.length ? "Likeliest candidates" : "Candidates"),
    pagedList("ul.chips", hint.candidates, (candidate) => candidateChip(candidate, actions), 20),
  ];
}

const likelyCount = ({ likely, remaining }) =>
  `${figure(likely)} likely, ${figure(remaining - likely)} unlikely.`;

function explanations({ suggestions: [best], reason, familiar, caveat }) {
  const lines = [`${reason}.`];
  if (familiar) {
    const cost = familiar.expected_guesses - best.expected_guesses;
    const price = `${cost < 0 ? "−" : "+"}${figure(Math.abs(cost), 3)}`;
    const risk = familiar.risky && !best.risky ? ", but it may lose" : "";
    lines.push(`The best familiar guess: ${familiar.guess}, ${price}${risk}.`);
  }
  return caveat ? [...lines, `Why no proof: ${caveat}.`] : lines;
}

function certainty({ exact, sampled }) {
  if (exact) return badge("Optimal", "good", "The first suggestion is proved to be the best.");
  const why = sampled ? "The position is too large to search." : "The best found, but not proved.";
  return badge("Estimated", "plain", why);
}

const solved = ({ rows, notes }, { reviewUrl, restart }) => [
  el("h2", {}, `Solved in ${counted(rows.length, "guess")}`),
  notes.map((note) => notice("plain", sentence(note))),
  el("p.quiet", {}, "See how much of it was skill, and how much was luck."),
  el(
    "div.actions",
    {},
    el("a.button.primary", { href: reviewUrl }, "Review this game"),
    button("button", { onclick: restart }, "New game"),
  ),
];

/** A row that was only just typed often fits nothing, and that is no slip yet. */
export const awaitingColours = (confirm) => [
  el("h2", {}, "Now tap in its colours"),
  el("p.quiet", {}, "As the last row stands, no word fits."),
  el("div.actions", {}, button("button", { onclick: confirm }, "Its colours are right")),
];

const nothingFits = ({ slips }, actions) => [
  el("h2", {}, "Nothing fits these colours"),
  slips.length
    ? slipList(slips, actions)
    : notice("warn", "No single tile explains it. Check the words, the colours and the game."),
];

function slipList(slips, { correct }) {
  const line = (slip) => {
    const { row, tile, guess, colours, remaining, example } = slip;
    const tiles = tileRow(guess, colours, "medium");
    tiles.children[tile - 1].classList.add("doubtful");
    return el(
      "div.slip",
      {},
      tiles,
      el(
        "p",
        {},
        `Row ${row}, tile ${tile}: ${colourName(colours[tile - 1])} would leave `,
        wordText(example),
        remaining > 1 ? ` and ${figure(remaining - 1)} more.` : ".",
      ),
      /[^G]/.test(colours) && // a slip is never mended into a won game
        button(
          "button.slim",
          { onclick: () => correct(slip), "aria-label": `Fix row ${row}, tile ${tile}` },
          "Fix",
        ),
    );
  };
  return notice("warn", el("b", {}, "Is one tile mistyped?"), pagedList("ul", slips, line, 3));
}

const candidateChip = ({ word, probability, listed }, { board }) =>
  button(
    listed ? "chip" : "chip.unlisted",
    {
      title: listed ? "Play this word" : "Not on the answer list",
      onclick: () => board.play(word),
    },
    wordText(word),
    probability >= TINY && el("small", {}, percent(probability)),
  );

/** Choosing a suggestion drafts it and opens its split; choosing it again plays it. */
function suggestionList(suggestions, actions) {
  const splits = new Latest();
  const split = el("div.split");
  function choose(line, guess) {
    if (line.ariaExpanded === "true") return actions.board.play(guess);
    for (const other of lines) other.ariaExpanded = other === line;
    actions.board.setDraft(guess);
    line.after(split);
    fill(split, el("p.quiet", {}, "Splitting…"));
    splits.run(
      (signal) => call("POST", "split", { ...actions.position, guess }, signal),
      (reply) => fill(split, splitChart(reply, actions.board)),
      (error) => fill(split, notice("warn", error.message)),
    );
  }
  const lines = suggestions.map((suggestion) => suggestionLine(suggestion, choose));
  const headings = [
    ["Best guesses"],
    ["Expected", "Guesses that you can expect to need, this one included"],
    ["Worst", "Candidates left after the least helpful colours"],
    ["Entropy", "Information in the colours, in bits"],
  ].map(([text, title]) => el("h3", { title }, text));
  return el(
    "div.suggestions",
    {},
    el("div.suggestion", { "aria-hidden": "true" }, headings),
    lines,
  );
}

function suggestionLine(suggestion, choose) {
  const { guess, expected_guesses: expected, worst, entropy, probability, risky } = suggestion;
  const chance = suggestion.win_probability;
  const cell = (name, text) => el("span.count", {}, unseen(` ${name} `), text);
  const line = button(
    "line.suggestion",
    { "aria-expanded": "false", onclick: () => choose(line, guess) },
    el(
      "span.choice",
      {},
      wordText(guess),
      probability > 0 && badge("could win", "good", `${percent(probability)} to win now`),
      risky && badge("may lose", "warn", chance != null && `${percent(chance)} to win in time`),
    ),
    cell("expected guesses", figure(expected, 3)),
    cell("worst group", figure(worst)),
    cell("entropy", figure(entropy, 2)),
  );
  return line;
}

function splitChart({ guess, groups }, board) {
  const largest = Math.max(...groups.map((group) => group.size));
  const line = ({ colours, size, words }) =>
    button(
      "line.group",
      { title: "Play it with these colours", onclick: () => board.play(guess, colours) },
      tileRow(guess, colours, "small"),
      bar(size / largest),
      el("span.count", {}, figure(size)),
      el("span.quiet.examples", {}, words.join(" "), size > words.length && " …"),
    );
  return [
    el(
      "div.spread",
      {},
      el("p.quiet", {}, `Makes ${counted(groups.length, "group")}.`),
      button("button.primary.slim", { onclick: () => board.play(guess) }, "Play ", wordText(guess)),
    ),
    pagedList("ul.lines", groups, line, 6),
  ];
}
