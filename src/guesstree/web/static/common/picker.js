// Choosing the game, its mode and its switch.
import { family, isOn, rememberMode, setSwitch, switchOf, usualMode } from "./choices.js";
import { createSwitch, field, select } from "./fields.js";
import { remember } from "./memory.js";
import { go, readState } from "./url.js";

const NEW_GAME = { rows: "", tapped: "", secret: "", date: "", graded: "" };
const SWITCHES = {
  common: ["Familiar words", "Keep to words in ordinary use."],
  commutative: ["Commutative wins", "The answer reordered wins too, as in the real Nerdle."],
};

/** Rows and the mode are kept for another game only if it is of the same family. */
function chooseGame(game) {
  const alike = family(game) === family(readState().game);
  remember("game", game);
  go({ game, ...(!alike && { ...NEW_GAME, mode: usualMode(game), common: "", commutative: "" }) });
}

function chooseMode(mode) {
  rememberMode(readState().game, mode);
  go({ mode });
}

/** Gives the two `fields`, and the `switches` of all games. The `barred` games cannot be chosen. */
export function createGamePicker({ games, titles, modes }, barred = []) {
  const game = select(
    games.map((name) => [name, titles[name]]),
    { onchange: () => chooseGame(game.value) },
  );
  const mode = select(
    modes.map((name) => [name, name[0].toUpperCase() + name.slice(1)]),
    { onchange: () => chooseMode(mode.value) },
  );
  const switches = Object.entries(SWITCHES).map(([name, texts]) => ({
    name,
    ...createSwitch(...texts, (on) => setSwitch(name, on)),
  }));
  for (const option of game.options) option.disabled = barred.includes(option.value);
  return {
    fields: [field("Game", game), field("Mode", mode)],
    switches: Object.fromEntries(switches.map(({ name, element }) => [name, element])),
    show(state, facts) {
      [game.value, mode.value] = [state.game, state.mode];
      for (const { name, show } of switches)
        show(name === switchOf(facts), isOn(name, state, facts));
    },
  };
}
