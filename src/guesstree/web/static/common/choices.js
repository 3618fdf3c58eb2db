// The player's choices: how they are remembered, and how they reach a request.
//
// A link that has rows means just what it says, so a switch that it leaves out is off. Only a new
// game takes the remembered switches, which are then written into its link.
import { today } from "./days.js";
import { recall, remember } from "./memory.js";
import { go, urlOf } from "./url.js";

/** The switch that the game has, if any: "commutative" or "common". */
export const switchOf = (game) => (game.equations ? "commutative" : game.obscure ? "common" : null);

export function withChoices(state, game, { defaults }) {
  const name = switchOf(game);
  const begun = state.rows || state.solve || state.strategy;
  if (!name || state[name] || begun || (name === "common" && state.view === "explorer"))
    return state;
  return recall(name, defaults[name] ?? true) ? { ...state, [name]: "1" } : state;
}

export function setSwitch(name, on) {
  remember(name, on);
  go({ [name]: on ? "1" : "" }, { replace: true });
}

export const isOn = (name, state, game) => name === switchOf(game) && state[name] === "1";

export const rulesOf = (state, game) => ({
  game: state.game,
  mode: state.mode,
  commutative: isOn("commutative", state, game),
});

/** The rules, and which past answers count. */
export const settingOf = (state, game) => ({
  ...rulesOf(state, game),
  ...(game.history && { date: state.date ?? today(), history: recall("history", true) }),
});

export const family = (game) => (game.startsWith("wordle") ? "wordle" : game);

/** A mode stays with its family of games. */
const modeKey = (game) => (family(game) === "wordle" ? "mode" : `mode ${game}`);

export const usualMode = (game) => recall(modeKey(game), "");

export const rememberMode = (game, mode) => remember(modeKey(game), mode);

export const openerOf = (state) => recall(`opener ${state.game}`, null);

export const rememberOpener = (state, word) => remember(`opener ${state.game}`, word);

/** A phone may close the page while its player is in the real game. */
export const rememberGameInHand = (rows) =>
  remember("in hand", rows.length ? { day: today(), url: location.hash } : {});

/** Without a link, a visit begins at today's game, or at a new one like the last, with `more`. */
export function startingUrl({ games, modes, defaults }, more) {
  const { day, url } = recall("in hand", {});
  if (day === today()) return url;
  const game = games.find((name) => name === recall("game")) ?? defaults.game;
  const mode = modes.find((name) => name === usualMode(game));
  return urlOf({ view: "helper", game, mode, ...more });
}
