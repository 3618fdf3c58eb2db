// Shows the view that the URL names. A view has an `element` and `show(state, game)`.
import { rememberedBoards } from "./boards/count.js";
import { createHelpers } from "./boards/helpers.js";
import { Latest, call, gameInfo, retryButton } from "./common/api.js";
import { startingUrl, withChoices } from "./common/choices.js";
import { go, readState, refresh, urlOf, useDefaults } from "./common/url.js";
import { createStrategies } from "./explorer/view.js";
import { createReview } from "./review/view.js";
import { displayButtons } from "./shared/display.js";
import { button, el, fill, notice } from "./shared/dom.js";
import { useGame } from "./shared/tiles.js";

const main = document.querySelector("main");
const links = [...document.querySelectorAll("nav a")];
const loading = new Latest();
const lastStates = new Map();
let slow; // a timer: most games load too fast to mention it

function showProblem(message, remedy) {
  clearTimeout(slow);
  const text = el("p", { role: "alert" }, message);
  fill(main, notice("warn", text, el("div.actions", {}, remedy)));
}

/** Says so if the link names something unknown, and offers to mend just that part. */
function isBroken(state, views, { games, modes, titles, defaults }) {
  const parts = [
    ["view", [...views.keys()], "helper", "Open the helper"],
    ["game", games, defaults.game, `Use ${titles[defaults.game]}`],
    ["mode", modes, defaults.mode, `Use ${defaults.mode} mode`],
  ];
  const broken = parts.find(([name, known]) => !known.includes(state[name]));
  if (!broken) return false;
  const [name, , usual, offer] = broken;
  const mend = button("button.slim", { onclick: () => go({ [name]: usual }) }, offer);
  showProblem(`This link asks for the ${name} “${state[name]}”, which is not offered here.`, mend);
  return true;
}

/** Each link leads back to where its view was left, or else to the game in hand. */
function markLinks(state) {
  lastStates.set(state.view, state);
  for (const link of links) {
    const { view } = link.dataset;
    link.href = urlOf(lastStates.get(view) ?? { view, game: state.game, mode: state.mode });
    link.ariaCurrent = view === state.view ? "page" : null;
    if (view === state.view) document.title = `${link.textContent} · guesstree`;
  }
}

function show(view, state, game) {
  clearTimeout(slow);
  if (urlOf(state) !== location.hash) history.replaceState(null, "", urlOf(state));
  markLinks(state);
  useGame(game);
  if (!view.element.isConnected) fill(main, view.element);
  view.show(state, game);
}

function route(views, catalogue) {
  clearTimeout(slow);
  loading.drop();
  const state = readState();
  if (isBroken(state, views, catalogue)) return;
  const preparing = notice("plain", `Preparing ${catalogue.titles[state.game]}…`);
  slow = setTimeout(() => fill(main, preparing), 400);
  loading.run(
    () => gameInfo(state.game),
    (game) => show(views.get(state.view), withChoices(state, game, catalogue), game),
    (error) => showProblem(error.message, retryButton(error, refresh)),
  );
}

function start(catalogue) {
  const views = new Map([
    ["helper", createHelpers(catalogue)],
    ["review", createReview(catalogue)],
    ["explorer", createStrategies(catalogue)],
  ]);
  useDefaults(catalogue.defaults);
  if (!location.hash) history.replaceState(null, "", startingUrl(catalogue, rememberedBoards()));
  addEventListener("popstate", () => route(views, catalogue));
  refresh();
}

const connect = () =>
  loading.run(
    () => call("GET", "games"),
    start,
    (error) => showProblem(error.message, retryButton(error, connect)),
  );

document.querySelector("#display").append(...displayButtons());
connect();
