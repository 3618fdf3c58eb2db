// Wordle's past answers: how far they reach, and the button that fetches the rest.
import { Latest, call } from "../common/api.js";
import { dayText, today } from "../common/days.js";
import { sentence } from "../common/wording.js";
import { counted, figure, fill, notice } from "../shared/dom.js";

const POLL_MILLISECONDS = 250;

function reachOf({ days, last, missing, progress }) {
  if (progress?.parts)
    return `Fetching: ${figure(progress.done)} of ${figure(progress.parts)} days.`;
  if (progress) return "Fetching…";
  if (!days) return "None is stored yet. They save a third of a guess a game.";
  return `Known up to ${dayText(last)}${missing ? `; ${counted(missing, "day")} missing` : ""}.`;
}

/** Gives a function that shows the card, if the game `uses` past answers. */
export function createHistory({ past, reach, update, problems }, onUpdated) {
  const requests = new Latest();
  const ask = (method, path) => requests.run(() => call(method, path), draw, drawFailure);
  let knownOn = "";

  function draw(history) {
    const ended = update.disabled && !history.progress;
    knownOn = today();
    update.disabled = Boolean(history.progress);
    update.hidden = !(history.updatable && history.missing);
    reach.textContent = reachOf(history);
    fill(
      problems,
      history.problems.map((problem) => notice("warn", sentence(problem))),
    );
    if (history.progress) setTimeout(() => ask("GET", "history"), POLL_MILLISECONDS);
    if (ended) onUpdated();
  }

  /** If the server is away, the advice says so too; a failed update needs its own word. */
  function drawFailure(error) {
    fill(problems, update.disabled && notice("warn", error.message));
    [update.disabled, knownOn] = [false, ""];
  }

  update.onclick = () => {
    update.disabled = true;
    ask("POST", "history/update");
  };
  return (uses) => {
    past.hidden = !uses;
    if (uses && !update.disabled && knownOn !== today()) ask("GET", "history");
  };
}
