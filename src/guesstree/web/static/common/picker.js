// Choosing the game, its mode and its switches.
import { hasHistory } from "./api.js";
import { createSwitch, field, select } from "./fields.js";

const SWITCHES = {
  common: ["Familiar words", "Keep to words in ordinary use."],
  commutative: ["Commutative wins", "The answer reordered wins too, as in the real Nerdle."],
  history: ["Past answers", "Count Wordle's earlier answers as unlikely."],
};

/** `onRule` gets the name of a rule and its value. The `barred` games cannot be chosen. */
export function createPicker({ games, titles, modes }, { onGame, onRule, barred }) {
  const name = select(
    games.map((each) => [each, titles[each]]),
    { onchange: () => onGame(name.value) },
  );
  const mode = select(
    modes.map((each) => [each, each[0].toUpperCase() + each.slice(1)]),
    { onchange: () => onRule("mode", mode.value) },
  );
  const switchFor = ([rule, texts]) => [rule, createSwitch(texts, (on) => onRule(rule, on))];
  const switches = Object.fromEntries(Object.entries(SWITCHES).map(switchFor));
  const fields = [field("Game", name), field("Mode", mode)];
  for (const option of name.options) option.disabled = barred.includes(option.value);

  function show(game, facts) {
    [name.value, mode.value, fields[1].hidden] = [game.name, game.mode, game.boards > 1];
    switches.common.show(facts.obscure, game.common);
    switches.commutative.show(facts.equations, game.commutative);
    switches.history.show(hasHistory(game, facts), game.history);
  }
  return { fields, switches, show };
}
