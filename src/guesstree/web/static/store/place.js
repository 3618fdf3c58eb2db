// Where the player is: a view, and the game that it shows. Every change goes through here.
//
// A step of the browser's history holds its game's id, so Back and a reload find the game as it
// is now, and never change it. The URL is only that game's link.
import { isStorageRefused } from "../shared/storage.js";
import { changed, forget, hold, isReviewed, isSame, keep, stored } from "./games.js";
import { linkTo, readLink, urlOf } from "./link.js";
import { choiceName, recall, remember } from "./memory.js";

let here; // the `link`, the server's `facts` about its game, and any `game`
let page; // which can `route` to the URL's place, and `draw` a place
let covering = null; // a dialog that lies over the view
let isUncovering = false;

export function follow(routeAndDraw) {
  page = routeAndDraw;
  addEventListener("popstate", onStep);
  addEventListener("storage", ({ key }) => isAboutHere(key) && page.route());
  // A reload loses the step's state if the URL is rewritten while it is under way.
  addEventListener("pagehide", () => remember("left", { state: history.state, url: location.href }));
  const [load] = /** @type {any} */ (performance.getEntriesByType("navigation"));
  const left = load?.type === "reload" && !history.state && recall("left");
  if (left) history.replaceState(left.state, "", left.url);
  page.route();
}

const isAboutHere = (key) => here?.link.view === "games" || key?.endsWith(`game ${here?.game?.id}`);

function onStep() {
  const dialog = covering;
  const isOpenAgain = isUncovering && dialog?.open; // before its step was taken back
  [covering, isUncovering] = [null, false];
  if (isOpenAgain) return cover(dialog);
  dialog?.close();
  if (dialog && history.state) return show(here, here.game?.id !== history.state.id);
  for (const input of document.querySelectorAll("input")) input.blur(); // or it keeps its text
  page.route();
}

/** A dialog is a step of its own, so that Back closes it. Its changes stay. */
export function cover(dialog) {
  if (!covering) history.pushState(history.state, "");
  covering = dialog;
}

export function uncover() {
  if (!covering || covering.open || isUncovering) return;
  isUncovering = true;
  history.back();
}

function write(link, id, isStep) {
  history[isStep && !covering ? "pushState" : "replaceState"]({ id }, "", urlOf(link));
}

export function show(place, isStep = false) {
  const { link, game } = place;
  here = { ...place, link: game ? linkTo(link.view, game) : link };
  if (game) keep(game);
  if (game && game.kind !== "link") hold(link.view, game);
  write(here.link, isStorageRefused() ? undefined : game?.id, isStep); // its record may be stale
  page.draw(here);
}

export const refresh = () => page.route();

/** Follow a link, to the game with this `id` if one is given. */
export function go(link, id) {
  write(link, id, true);
  page.route();
}

export const open = (view, game) => go(linkTo(view, game), game.id);

/** Change some fields of a link that holds no stored game. */
export function changeLink(changes, { replace = false } = {}) {
  write({ ...readLink(location.hash), ...changes }, undefined, !replace);
  page.route();
}

/** Set fields of the game itself, even if it has been reviewed. */
export const amend = (fields) => show({ ...here, game: { ...here.game, ...fields } });

/** Put right the date or the answer. The game is then to be graded again. */
export function correct(fields) {
  const { date, secret, grade, former } = here.game;
  const reviewed = isReviewed(here.game) ? { date, secret, grade, graded: true } : former;
  amend({ ...fields, grade: null, former: reviewed });
}

/** Change the game, or a copy of it. A copy that is changed back gives way to its original. */
export function edit(changes) {
  const { former } = here.game;
  if (former) keep({ ...here.game, ...former, former: null }); // that began another game
  const game = changed(here.game, changes);
  const original = game.id === here.game.id && game.kind === "copy" && stored(game.original);
  if (!original || !isSame(game, original))
    return show({ ...here, game }, game.id !== here.game.id);
  forget(game.id);
  show({ ...here, game: original });
}

/** Set one of the game's rules, which later games then start with. */
export function choose(choice, value) {
  remember(choiceName(choice, here.game.name), value);
  edit({ [choice]: value });
}
