// Shows the view that the URL names. A view has an `element` and `show(place)`.
import { Latest, call, gameFacts, problem } from "./common/api.js";
import { createStrategies } from "./explorer/view.js";
import { createGames } from "./games/view.js";
import { createHelper } from "./helper/view.js";
import { createReview } from "./review/view.js";
import { addDisplayButtons } from "./shared/display.js";
import { button, fill, ignoreDoubleTaps, notice } from "./shared/dom.js";
import { useGame } from "./shared/tiles.js";
import { takeInEarlierGames } from "./store/earlier.js";
import { fieldFault, gameFault } from "./store/faults.js";
import { stored } from "./store/games.js";
import { linkTo, readLink, urlOf } from "./store/link.js";
import { remember } from "./store/memory.js";
import { completed, opened } from "./store/opening.js";
import { changeLink, follow, refresh, show } from "./store/place.js";

const WITH_A_GAME = ["helper", "review"];
const main = document.querySelector("main");
const tabs = [...document.links];
const loading = new Latest();
let slow; // a timer: most games load too fast to mention it

function showProblem(error, retry = refresh) {
  const { offer, mend } = error;
  const remedy = mend && button("button.slim", { onclick: () => changeLink(mend) }, offer);
  clearTimeout(slow);
  fill(main, problem(error, retry, remedy));
}

/** The explorer's tab leads back to where it was left; the other views know that themselves. */
function markTabs(link) {
  for (const tab of tabs) {
    const current = tab.dataset.view === link.view;
    tab.ariaCurrent = current ? "page" : null;
    if (current) document.title = `${tab.textContent} · guesstree`;
    if (current && link.view === "explorer") tab.href = urlOf(link);
  }
}

function draw(view, place) {
  markTabs(place.link);
  if (place.facts) useGame(place.facts);
  if (!view.element.isConnected) fill(main, view.element);
  view.show(place);
}

function arrive(link, id, facts, catalogue) {
  clearTimeout(slow);
  if (!WITH_A_GAME.includes(link.view)) return show({ link, facts });
  useGame(facts);
  const fault = gameFault(link, facts, catalogue);
  if (fault) showProblem(fault);
  else show({ link, facts, game: opened(link, id, facts, catalogue) });
}

function route(views, catalogue) {
  clearTimeout(slow);
  loading.drop();
  const [asked, id] = [readLink(location.hash), history.state?.id];
  if (asked.view === "games") return show({ link: asked });
  const known = stored(id);
  const link = known ? linkTo(asked.view, known) : completed(asked, catalogue);
  const fault = fieldFault(link, Object.keys(views), catalogue);
  if (fault) return showProblem(fault);
  const preparing = notice("plain", `Preparing ${catalogue.titles[link.game]}…`);
  slow = setTimeout(() => fill(main, preparing), 400);
  loading.run(
    () => gameFacts(link.game),
    (facts) => arrive(link, id, facts, catalogue),
    (error) => (error.passing ? showProblem(error) : refuseGame(error, catalogue)),
  );
}

/** A site refuses a game that is too large. The next visit should not open on that. */
function refuseGame({ message }, { titles, defaults: { game } }) {
  remember("game", null);
  showProblem({ message, offer: `Use ${titles[game]}`, mend: { game, rows: "" } });
}

function start(catalogue) {
  const views = {
    helper: createHelper(catalogue),
    review: createReview(catalogue),
    games: createGames(catalogue),
    explorer: createStrategies(catalogue),
  };
  takeInEarlierGames(catalogue);
  follow({
    route: () => route(views, catalogue),
    draw: (place) => draw(views[place.link.view], place),
  });
}

const connect = () =>
  loading.run(
    () => call("GET", "games"),
    start,
    (error) => showProblem(error, connect),
  );

addDisplayButtons();
ignoreDoubleTaps();
connect();
