// The explorer's view: solve for a strategy or open a file, then walk it.
import { Latest, call, fetchFile, problem } from "../common/api.js";
import { said } from "../common/notes.js";
import { fromTemplate } from "../common/templates.js";
import { sentence } from "../common/wording.js";
import { button, el, figure, fill, icon } from "../shared/dom.js";
import { createExplorer } from "../shared/explorer.js";
import { wordText } from "../shared/tiles.js";
import { changeLink, refresh } from "../store/place.js";
import { createSources } from "./sources.js";

const POLL_MILLISECONDS = 250;
const NO_STRATEGY = {
  impossible:
    "Proved impossible: with these choices, no strategy wins every answer within the limit.",
  unknown: "The time ran out before any strategy was found.",
};

const leave = () => changeLink({ solve: "", strategy: "", path: "" });
const backLink = () => button("link.leave", { onclick: leave }, icon("back"), "Another strategy");

export function createStrategies(catalogue) {
  const element = el("div.strategies");
  const sources = createSources(catalogue);
  const requests = new Latest();
  let opened = null; // the last strategy loaded: its id and its explorer
  let timer;

  function mount(part, ...before) {
    if (part.isConnected) return;
    const focused = element.contains(document.activeElement);
    fill(element, before, part);
    if (focused) element.querySelector("button, select").focus({ preventScroll: true });
  }

  const showProblem = (error) => mount(problem(error, refresh), backLink());

  function watch(id, card) {
    requests.run(
      (signal) => call("GET", `solves/${encodeURIComponent(id)}`, null, signal),
      (solve) => {
        if (!element.isConnected) return;
        if (solve.state !== "running") return finish(solve);
        mount(card.element);
        card.show(solve);
        timer = setTimeout(() => watch(id, card), POLL_MILLISECONDS);
      },
      showProblem,
    );
  }

  function finish({ state, status, strategy, error }) {
    const found = { solve: "", strategy };
    if (strategy && state === "done") return changeLink(found, { replace: true });
    const best = button("button", { onclick: () => changeLink(found) }, "Explore the best so far");
    const message = state === "cancelled" ? "Cancelled." : (NO_STRATEGY[status] ?? sentence(error));
    mount(problem({ message }, null, strategy && best), backLink());
  }

  function open(id, path) {
    if (opened?.id === id) {
      mount(opened.explorer.element, backLink());
      return opened.explorer.show(path);
    }
    const address = `strategies/${encodeURIComponent(id)}`;
    const about = {
      formats: catalogue.formats,
      fileIn: (format) => fetchFile(`${address}/file?format=${format}`),
      onWalk: (next) => changeLink({ path: next.join(",") }),
    };
    requests.run(
      (signal) => call("GET", address, null, signal),
      ({ outline, standing, notes }) => {
        const facts = { standing, notes: notes.map((note) => said(note)) };
        opened = { id, explorer: createExplorer(outline, { ...facts, ...about }) };
        if (element.isConnected) open(id, path);
      },
      showProblem,
    );
  }

  function show({ link, facts }) {
    clearTimeout(timer);
    requests.drop();
    if (link.solve) return watch(link.solve, progressCard(link.solve, showProblem));
    if (link.strategy) return open(link.strategy, link.path?.split(",") ?? []);
    mount(sources.element);
    sources.show(link, facts);
  }
  return { element, show };
}

function progressCard(id, onError) {
  const { element, meter, stage, best, cancel } = fromTemplate("solving");
  cancel.onclick = () => {
    cancel.textContent = "Cancelling…";
    call("DELETE", `solves/${encodeURIComponent(id)}`).catch(onError);
  };
  function show({ progress, seconds, yours }) {
    cancel.hidden = !yours;
    const { done, parts, guess, value } = progress;
    if (parts) meter.value = done / parts;
    else meter.removeAttribute("value");
    const count = parts ? `: ${figure(done)} of ${figure(parts)}` : "";
    stage.textContent = `${progress.stage}${count} · ${figure(seconds)} s`;
    fill(best, guess && ["Best so far: ", wordText(guess), value != null && `, ${figure(value)}`]);
  }
  return { element, show };
}
