// The two ways to a strategy: solving for one, and opening a file.
import { Latest, call } from "../common/api.js";
import { rulesOf } from "../common/choices.js";
import { field, select, wordInput } from "../common/fields.js";
import { createGamePicker } from "../common/picker.js";
import { go, readState } from "../common/url.js";
import { button, counted, el, figure, fill, notice } from "../shared/dom.js";

const TIME_LIMITS = [10, 60, 600]; // seconds
const USUAL_TIME_LIMIT = 60;
const GOALS = {
  "Best average": { objective: "total" },
  "Always win": { objective: "win" },
  "Least depth": { objective: "depth" },
  "Quick, greedy": { method: "greedy" },
};

const duration = (seconds) =>
  seconds < 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");

export function createSources(catalogue) {
  const picker = createGamePicker(catalogue, catalogue.unsolvable);
  const answers = select([
    ["", ""],
    ["all", ""],
  ]);
  const opener = wordInput({ placeholder: "Find the best", maxlength: 32 });
  const goal = select(Object.keys(GOALS).map((name) => [name, name]));
  const allowed = TIME_LIMITS.filter((seconds) => seconds <= catalogue.limits.seconds);
  const limit = select(allowed.map((seconds) => [seconds, duration(seconds)]));
  const submit = el("button.button.primary", {}, "Solve");
  const [solveNote, fileNote] = [el("div", { role: "alert" }), el("div", { role: "alert" })];
  const requests = new Latest();
  const proceed = (fields) => element.isConnected && go(fields);
  let rules;
  limit.value = Math.min(USUAL_TIME_LIMIT, allowed.at(-1));

  function solve(event) {
    event.preventDefault();
    const start = opener.value.split(/[\s,]+/).filter(Boolean);
    const chosen = { all_answers: answers.value === "all", start, time_limit: Number(limit.value) };
    submit.disabled = true; // a second click would find this solve running
    requests.run(
      () => call("POST", "solves", { ...rules, ...GOALS[goal.value], ...chosen }),
      ({ id }) => proceed({ solve: id }),
      ({ message, location }) => {
        const watch = () => go({ solve: location.split("/").at(-1) });
        submit.disabled = false;
        fill(
          solveNote,
          notice("warn", message, location && button("link.more", { onclick: watch }, "Show it")),
        );
      },
    );
  }

  function upload(file) {
    const { upload_bytes: most } = catalogue.limits;
    const refuse = ({ message }) => fill(fileNote, notice("warn", message));
    if (file.size > most)
      return refuse({ message: `${file.name} is larger than ${most / 2 ** 20} MB.` });
    fill(fileNote, notice("plain", `Checking ${file.name} on every answer…`));
    const query = new URLSearchParams({ name: file.name, mode: readState().mode });
    requests.run(
      (signal) => call("POST", `strategies?${query}`, file, signal),
      ({ id }) => proceed({ strategy: id }),
      refuse,
    );
  }

  const chooser = el("input", {
    type: "file",
    "aria-label": "Strategy file",
    onchange: () => {
      if (chooser.files.length) upload(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    },
  });
  const element = el(
    "div.columns",
    {},
    el(
      "form.card",
      { onsubmit: solve },
      el("h2", {}, "Solve for a strategy"),
      el("div.fields", {}, picker.fields),
      el("div.fields", {}, field("Answers", answers), field("Opener", opener)),
      el("div.fields", {}, field("Goal", goal), field("Time limit", limit)),
      picker.switches.commutative,
      submit,
      solveNote,
    ),
    el(
      "section.card",
      {},
      el("h2", {}, "Open a strategy file"),
      el(
        "div.drop",
        {},
        chooser,
        el("span.button", {}, "Choose a file"),
        el("span.quiet", {}, "or drop it here"),
      ),
      el(
        "p.quiet",
        {},
        "A .json file holds its own game. That of a .csv or .tree file is recognised by its words, and checked in the mode chosen in the form.",
      ),
      fileNote,
    ),
  );

  function show(state, game) {
    const tooLarge = catalogue.unsolvable.includes(state.game);
    const refusal = `${catalogue.titles[state.game]} is too large to solve. Choose another game.`;
    rules = rulesOf(state, game);
    submit.disabled = tooLarge;
    picker.show(state, game);
    answers.options[0].text = `Usual ${figure(game.answers)}`;
    answers.options[1].text = `All ${figure(game.guesses)}`;
    answers.disabled = game.answers === game.guesses;
    fill(solveNote, tooLarge && notice("plain", refusal));
    fill(fileNote);
  }
  return { element, show };
}
