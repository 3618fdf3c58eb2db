// Wordle's past answers: how far they reach, and the button that fetches the rest.
import { Latest, call } from "../common/api.js";
import { dayText, today } from "../common/days.js";
import { sentence } from "../common/wording.js";
import { button, counted, el, figure, fill, notice } from "../shared/dom.js";

const POLL_MILLISECONDS = 250;

function reach({ days, last, missing, progress }) {
  if (progress?.parts)
    return `Fetching: ${figure(progress.done)} of ${figure(progress.parts)} days.`;
  if (progress) return "Fetching…";
  if (!days) return "None is stored yet. They save a third of a guess a game.";
  const gaps = missing ? `; ${counted(missing, "day")} missing` : "";
  return `Known up to ${dayText(last)}${gaps}.`;
}

/** `onUpdate` is called when an update has ended. */
export function createHistory(onUpdate) {
  const requests = new Latest();
  const status = el("p.quiet", { role: "status" });
  const problems = el("div", { role: "alert" });
  const update = button("button.slim", { hidden: true, onclick: startUpdate }, "Update");
  const element = el(
    "section.card.history",
    { "aria-label": "Past answers" },
    el("div.split-head", {}, el("div", {}, el("b", {}, "Past answers"), status), update),
    problems,
  );
  let updating = false;
  let askedOn = ""; // the day of the last reply

  const ask = (method, path) => requests.run(() => call(method, path), draw, drawFailure);

  function startUpdate() {
    updating = update.disabled = true;
    ask("POST", "history/update");
  }

  function draw(history) {
    const ended = updating && !history.progress;
    updating = update.disabled = Boolean(history.progress);
    askedOn = today();
    update.hidden = !(history.updatable && history.missing);
    status.textContent = reach(history);
    const lines = history.problems.map((problem) => el("p", {}, sentence(problem)));
    fill(problems, lines.length > 0 && notice("warn", lines));
    if (updating) setTimeout(() => ask("GET", "history"), POLL_MILLISECONDS);
    if (ended) onUpdate();
  }

  /** If the server is away, the advice says so too; a failed update needs its own word. */
  function drawFailure(error) {
    fill(problems, updating && notice("warn", error.message));
    updating = update.disabled = false;
  }

  function show(used) {
    element.hidden = !used;
    if (used && !updating && askedOn !== today()) ask("GET", "history");
  }
  return { element, show };
}
