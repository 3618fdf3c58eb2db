// The two ways to a strategy: solving for one, and opening a file.
import { Latest, call, rulesOf } from "../common/api.js";
import { field, select, wordInput } from "../common/fields.js";
import { createPicker } from "../common/picker.js";
import { button, counted, el, figure, fill, notice } from "../shared/dom.js";
import { gameOf } from "../store/link.js";
import { changeLink } from "../store/place.js";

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
  const picker = createPicker(catalogue, {
    onGame: (game) => changeLink({ game }),
    onRule: (rule, value) =>
      changeLink({ [rule]: rule === "mode" ? value : String(Number(value)) }),
    barred: catalogue.unsolvable,
  });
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
  const proceed = (fields) => element.isConnected && changeLink(fields);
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
        const watch = () => changeLink({ solve: location.split("/").at(-1) });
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
    const query = new URLSearchParams({ name: file.name, mode: rules.mode });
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
      picker.switches.commutative.element,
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

  function show(link, facts) {
    const game = gameOf({ ...link, boards: 1 }, facts, catalogue.defaults);
    const tooLarge = catalogue.unsolvable.includes(game.name);
    const refusal = `${catalogue.titles[game.name]} is too large to solve. Choose another game.`;
    rules = rulesOf(game);
    submit.disabled = tooLarge;
    picker.show(game, facts);
    answers.options[0].text = `Usual ${figure(facts.answers)}`;
    answers.options[1].text = `All ${figure(facts.guesses)}`;
    answers.disabled = facts.answers === facts.guesses;
    fill(solveNote, tooLarge && notice("plain", refusal));
    fill(fileNote);
  }
  return { element, show };
}
