// The player's past reviews, kept in the browser, with their averages.
import { dayText } from "../common/days.js";
import { recall, remember } from "../common/memory.js";
import { button, el, figure, fill, iconButton, once, pagedList, stats } from "../shared/dom.js";
import { wordText } from "../shared/tiles.js";
import { mean, signed, sum } from "./figures.js";

const MOST_KEPT = 2_000;

const entries = () => recall("reviews", []);

const without = (...ids) => entries().filter((entry) => !ids.includes(entry.id));

/** Newest first. Of one day's games, the one stored last comes first. */
function keep(entry, replaced) {
  const all = [entry, ...without(entry.id, replaced)].sort((a, b) => b.day.localeCompare(a.day));
  remember("reviews", all.slice(0, MOST_KEPT));
}

export const idOf = (game, turns) => `${game} ${turns.map((turn) => turn.guess)}`;

/** A game is listed once. `replaced` is the id that it had before the player corrected it. */
export function record({ outcome, turns, answer }, { game, day, url }, replaced) {
  if (outcome === "unfinished") return remember("reviews", without(replaced));
  const id = idOf(game, turns);
  const figures = { guesses: turns.length, skill: mean(turns, "skill"), luck: sum(turns, "luck") };
  keep({ id, game, day, url, answer, won: outcome === "won", ...figures }, replaced);
}

function averages(games) {
  const won = games.filter((entry) => entry.won);
  return stats([
    ["Won", `${figure(won.length)} of ${figure(games.length)}`],
    ["Guesses a win", figure(won.length ? mean(won, "guesses") : null, 2)],
    ["Mean skill", figure(mean(games, "skill"))],
    ["Mean luck", signed(mean(games, "luck"))],
  ]);
}

function entryLine({ day, url, answer, won, guesses, skill }, onRemove) {
  const result = `${won ? `won in ${guesses}` : "lost"} · skill ${figure(skill)}`;
  const name = el("span", {}, answer && wordText(answer), el("span.quiet", {}, ` ${dayText(day)}`));
  return el(
    "div.entry",
    {},
    el("a.line", { href: url }, name, el("span.quiet", {}, result)),
    iconButton("close", `Forget the game of ${dayText(day)}`, { onclick: once(onRemove) }),
  );
}

export function createLogbook({ titles }) {
  const element = el("section.card.logbook", { "aria-label": "Past reviews" });

  /** An entry that was just `forgotten` can be put back. */
  function show(game, forgotten) {
    const games = entries().filter((entry) => entry.game === game);
    const forget = (entry) => () => {
      remember("reviews", without(entry.id));
      show(game, entry);
    };
    const restore = () => {
      keep(forgotten);
      show(game);
    };
    const undo = forgotten && button("link", { onclick: once(restore) }, "Undo");
    element.hidden = !games.length && !forgotten;
    fill(
      element,
      el("header", {}, el("h2", {}, `Your games of ${titles[game]}`), undo),
      games.length > 0 && averages(games),
      pagedList("ul", games, (entry) => entryLine(entry, forget(entry)), 7),
      el("p.quiet", {}, "This list is kept in this browser only."),
    );
  }
  return { element, show };
}
