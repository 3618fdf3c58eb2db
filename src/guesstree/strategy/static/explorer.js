// The strategy explorer: walk the tree by its colours, or find the path to an answer.
import { badge, bar, button, counted, el, figure, fill, icon, notice, pagedList } from "./dom.js";
import { summaryCard } from "./summary.js";
import { allOf, spelled, tappableRow, tileRow, useGame, wordText } from "./tiles.js";
import { annotate, descend, largestFirst, sureColours } from "./tree.js";

/**
 * The owner keeps the path: it hears of each step through `onWalk`, and calls `show`.
 * The rest of the options are for the summary.
 */
export function createExplorer(outline, { onWalk, ...about }) {
  useGame(outline);
  const answers = annotate(outline.root);
  const walk = el("section.card.walk", { "aria-label": "Tree", tabindex: -1 });
  const goTo = (move, won) => {
    onWalk(won ? [...move.path, allOf("G", move.guess)] : move.path);
    walk.focus({ preventScroll: true });
    walk.firstElementChild.scrollIntoView({ block: "nearest" });
  };
  const search = searchCard(answers, outline.aliases, goTo);
  const summary = summaryCard(outline, about, search.listUsed);
  let drawn = null;

  function show(path) {
    useGame(outline);
    if (drawn === String(path)) return;
    drawn = String(path);
    const move = descend(outline.root, path);
    const winsAll = move.answers.length === move.won.length;
    const won = move.wins && (winsAll || /^G+$/.test(path[move.path.length]));
    fill(
      walk,
      walkHeader(outline, move, won, goTo),
      el(
        "div.path",
        {},
        pathRows(outline, move, goTo),
        won ? winningRow(move) : picker(move, goTo),
      ),
      !won && [branchList(move, goTo), answersBelow(move, goTo)],
    );
  }
  return { element: el("div.explorer", {}, summary, search.element, walk), show };
}

function walkTitle({ after, max_guesses: limit }, move, won) {
  const turn = after.length + move.guesses.length;
  const guesses = counted(turn, "guess");
  if (won) return turn > limit ? `Lost: it takes ${guesses} of ${limit}` : `Won in ${guesses}`;
  const past = turn > limit ? ", past the limit" : "";
  return `Guess ${turn}${past}: ${counted(move.answers.length, "candidate")}`;
}

function walkHeader(outline, move, won, goTo) {
  const { root } = outline;
  return el(
    "header",
    {},
    el("h2", { "aria-live": "polite" }, walkTitle(outline, move, won)),
    (won || move !== root) && button("link", { onclick: () => goTo(root) }, "Back to the start"),
  );
}

function pathRows({ root, after }, move, goTo) {
  const step = (colours, turn) => {
    const earlier = descend(root, move.path.slice(0, turn));
    return button(
      "step",
      { title: "Go back to this guess", onclick: () => goTo(earlier) },
      tileRow(earlier.guess, colours, "large"),
      el("span.quiet", {}, `${figure(earlier.branches[colours].answers.length)} left`),
    );
  };
  const given = ([guess, colours]) =>
    el("div.step", {}, tileRow(guess, colours, "large"), el("span.quiet", {}, "given"));
  return [after.map(given), move.path.map(step)];
}

const winningRow = ({ guess }) => el("div.step", {}, tileRow(guess, allOf("G", guess), "large"));

/** The guess to play. Its tiles are tapped to the colours it got, which pick a branch. */
function picker(move, goTo) {
  const element = el("div.picker");
  function draw(colours) {
    const won = move.wins && colours === allOf("G", move.guess);
    const branch = move.branches[colours];
    const next = branch && ["Next: ", wordText(branch.guess), icon("next")];
    fill(
      element,
      tappableRow(move.guess, colours, { name: "Colours of this guess", onChange: draw }),
      button(
        "button.primary",
        { disabled: !won && !branch, onclick: () => goTo(branch ?? move, won) },
        won ? "That is the answer" : (next ?? "No branch has these colours"),
      ),
      el("p.quiet", {}, "Tap the tiles to the colours you got, or choose them below."),
    );
  }
  draw(sureColours(move));
  return element;
}

function branchList(move, goTo) {
  const branches = largestFirst(move);
  const line = ([colours, branch]) =>
    button(
      "line.branch",
      { "--tiles": colours.length, onclick: () => goTo(branch) },
      tileRow(move.guess, colours, "small"),
      bar(branch.answers.length / branches[0][1].answers.length),
      el("span.count", {}, figure(branch.answers.length)),
      wordText(branch.guess),
    );
  return [
    move.missing.length > 0 &&
      notice("warn", `No branch takes ${counted(move.missing.length, "answer")} here.`),
    el("h3.spread", {}, el("span", {}, "Colours and group size"), el("span", {}, "Next guess")),
    pagedList("ul.lines", branches, line, 12),
  ];
}

const answersBelow = (move, goTo) => [
  el("h3", {}, "Candidates, and the guesses that each takes"),
  answerChips(move.answers, goTo, 24),
];

function answerChips(answers, goTo, first) {
  const chip = ({ word, move, used }) =>
    button(
      "chip",
      { onclick: () => goTo(move, used) },
      wordText(word),
      used ? el("small", {}, used) : badge("missing", "warn"),
    );
  return pagedList("ul.chips", answers, chip, first);
}

function searchCard(answers, aliases, goTo) {
  const results = el("div.results");
  const count = el("p.quiet", { role: "status" });
  const input = el("input", {
    type: "search",
    placeholder: "Type an answer to see its path",
    "aria-label": "Find an answer",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: () => find(),
    onkeydown: ({ key }) => key === "Enter" && results.querySelector(".chip")?.click(),
  });
  function list(found, text) {
    count.textContent = text;
    fill(results, found.length > 0 && answerChips(found, goTo, 12));
  }
  function find() {
    const typed = spelled(input.value.replace(/\s/g, ""), aliases);
    if (!typed) return list([], "");
    const found = answers.filter(({ word }) => word.startsWith(typed));
    list(found, found.length ? counted(found.length, "answer") : "No answer begins like that.");
  }
  function listUsed(used) {
    const found = answers.filter((answer) => answer.used === used);
    input.value = "";
    list(found, `${counted(found.length, "answer")} in ${counted(used, "guess")}`);
    results.scrollIntoView({ block: "nearest" });
  }
  const element = el(
    "section.card.search",
    {},
    el("h2", {}, "Find an answer"),
    input,
    count,
    results,
  );
  return { element, listUsed };
}
