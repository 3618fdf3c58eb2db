// The player's games, kept in the browser, with the averages of those that were reviewed.
import { dayText } from "../common/days.js";
import { fromTemplate } from "../common/templates.js";
import { mean, signed } from "../review/figures.js";
import { button, counted, el, figure, fill, iconButton, pagedList, stats } from "../shared/dom.js";
import { wordText } from "../shared/tiles.js";
import { allGames, dayOf, forget, isReviewed, keep, stored } from "../store/games.js";
import { open } from "../store/place.js";

const GAMES_FIRST = 7;

function averages(games) {
  const grades = games.filter((x) => x.kind === "own" && isReviewed(x)).map((x) => x.grade);
  const won = grades.filter(({ outcome }) => outcome === "won");
  if (!grades.length) return null;
  return stats([
    ["Won", `${figure(won.length)} of ${figure(grades.length)}`],
    ["Guesses a win", figure(won.length ? mean(won, "guesses") : null, 2)],
    ["Mean skill", figure(mean(grades, "skill"))],
    ["Mean luck", signed(mean(grades, "luck"))],
  ]);
}

function resultOf({ grade, rows }) {
  if (!grade) return `${counted(rows.length, "guess")} · not reviewed`;
  const outcome = grade.outcome === "won" ? `won in ${grade.guesses}` : grade.outcome;
  return `${outcome} · skill ${figure(grade.skill)}`;
}

function gameLink(game) {
  const view = isReviewed(game) || !game.tapped ? "review" : "helper";
  const words = game.grade?.answers.every(Boolean) ? game.grade.answers : [game.rows.at(-1).guess];
  const when = ` ${dayText(dayOf(game))}${game.kind === "copy" ? " · what-if" : ""}`;
  return button(
    "line",
    { onclick: () => open(view, game) },
    el("span", {}, wordText(words[0]), words.length > 1 && "…", el("span.quiet", {}, when)),
    el("span.quiet", {}, resultOf(game)),
  );
}

/** A forgotten game's line is held for an Undo, so that no other moves under the finger. */
function entryLine(game, onChange) {
  const name = `Forget the game of ${dayText(dayOf(game))}`;
  const kept = [gameLink(game), iconButton("close", name, { onclick })];
  const gone = [el("p.line.quiet", {}, "Forgotten"), button("link", { onclick }, "Undo")];
  const line = el("div.entry", {}, kept);
  function onclick() {
    if (stored(game.id)) forget(game.id);
    else keep(game);
    fill(line, stored(game.id) ? kept : gone);
    line.lastChild.focus();
    onChange();
  }
  return line;
}

export function createGames({ titles }) {
  const { element, lists } = fromTemplate("all-games");
  const titleOf = ({ name, boards }) =>
    `${titles[name] ?? name}${boards > 1 ? `, ${boards} boards` : ""}`;

  function gamesCard([title, games]) {
    const figures = el("div", {}, averages(games));
    const recount = () => fill(figures, averages(allGames().filter((x) => titleOf(x) === title)));
    const list = pagedList("ul", games, (game) => entryLine(game, recount), GAMES_FIRST);
    return el("section.card", { "aria-label": title }, el("h2", {}, title), figures, list);
  }

  const show = () => fill(lists, [...Map.groupBy(allGames(), titleOf)].map(gamesCard));
  return { element, show };
}
