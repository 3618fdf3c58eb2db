// The two ways to a strategy: solving for one, and opening a file.
import { Latest, call, problem, rulesOf } from "../common/api.js";
import { bind, fromTemplate, offerGames } from "../common/templates.js";
import { button, figure, fill, notice } from "../shared/dom.js";
import { gameOf } from "../store/link.js";
import { changeLink } from "../store/place.js";

export function createSources(catalogue) {
  const { limits, unsolvable, titles, defaults } = catalogue;
  const parts = fromTemplate("sources");
  const { element, answers, goal, seconds, submit, chooser, solveNote, fileNote } = parts;
  const showRules = bind(parts.rules, (name, value) =>
    changeLink({ [name === "name" ? "game" : name]: value === true ? "1" : value || "0" }),
  );
  const requests = new Latest();
  const proceed = (fields) => element.isConnected && changeLink(fields);
  let rules;

  function solve(event) {
    event.preventDefault();
    const chosen = {
      [goal.value === "greedy" ? "method" : "objective"]: goal.value,
      all_answers: answers.value === "all",
      start: parts.start.value.match(/[^\s,]+/g) ?? [],
      time_limit: Number(seconds.value),
    };
    submit.disabled = true; // a second click would find this solve running
    requests.run(
      () => call("POST", "solves", { ...rules, ...chosen }),
      ({ id }) => proceed({ solve: id }),
      ({ message, location }) => {
        const onclick = () => changeLink({ solve: location.split("/").at(-1) });
        submit.disabled = false;
        fill(
          solveNote,
          problem({ message }, null, location && button("link", { onclick }, "Show it")),
        );
      },
    );
  }

  function upload(file) {
    const refuse = ({ message }) => fill(fileNote, notice("warn", message));
    if (file.size > limits.upload_bytes)
      return refuse({
        message: `${file.name} is larger than ${limits.upload_bytes / 2 ** 20} MB.`,
      });
    fill(fileNote, notice("plain", `Checking ${file.name} on every answer…`));
    const query = new URLSearchParams({ name: file.name, mode: rules.mode });
    requests.run(
      (signal) => call("POST", `strategies?${query}`, file, signal),
      ({ id }) => proceed({ strategy: id }),
      refuse,
    );
  }

  function show(link, facts) {
    const game = gameOf({ ...link, boards: 1 }, facts, defaults);
    const barred = unsolvable.includes(game.name);
    rules = rulesOf(game);
    submit.disabled = barred;
    showRules(game, { commutative: facts.equations });
    answers.options[0].text = `Usual ${figure(facts.answers)}`;
    answers.options[1].text = `All ${figure(facts.guesses)}`;
    answers.disabled = facts.answers === facts.guesses;
    fill(solveNote, barred && notice("plain", `${titles[game.name]} is too large to solve.`));
    fill(fileNote);
  }

  offerGames(parts, catalogue);
  for (const option of parts.name.options) option.disabled = unsolvable.includes(option.value);
  for (const option of [...seconds.options]) if (option.value > limits.seconds) option.remove();
  parts.form.onsubmit = solve;
  chooser.onchange = () => {
    if (chooser.files.length) upload(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  };
  return { element, show };
}
