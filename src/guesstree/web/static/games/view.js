// The player's games, kept in the browser, with the averages of those that were reviewed.
import { dayText } from "../common/days.js";
import { mean, signed } from "../review/figures.js";
import { button, counted, el, figure, fill, iconButton, pagedList, stats } from "../shared/dom.js";
import { wordText } from "../shared/tiles.js";
import { allGames, dayOf, forget, isReviewed, keep } from "../store/games.js";
import { linkTo, urlOf } from "../store/link.js";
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
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault(); // two games may have the same link
    open(view, game);
  }
  return el(
    "a.line",
    { href: urlOf(linkTo(view, game)), onclick },
    el("span", {}, wordText(words[0]), words.length > 1 && "…", el("span.quiet", {}, when)),
    el("span.quiet", {}, resultOf(game)),
  );
}

/** A forgotten game's line is held for an Undo, so that no other moves under the finger. */
function entryLine(game, onChange) {
  const line = el("div.entry");
  const name = `Forget the game of ${dayText(dayOf(game))}`;
  const step = (change, draw) => () => {
    change();
    draw();
    onChange();
    line.querySelector("button").focus();
  };
  const kept = () =>
    fill(
      line,
      gameLink(game),
      iconButton("close", name, { onclick: step(() => forget(game.id), gone) }),
    );
  const gone = () =>
    fill(
      line,
      el("p.line.quiet", {}, "Forgotten"),
      button("link", { onclick: step(() => keep(game), kept) }, "Undo"),
    );
  kept();
  return line;
}

export function createGames({ titles }) {
  const element = el("div.stack.games");
  const titleOf = ({ name, boards }) =>
    `${titles[name] ?? name}${boards > 1 ? `, ${boards} boards` : ""}`;

  function gamesCard([title, games]) {
    const figures = el("div", {}, averages(games));
    const recount = () => fill(figures, averages(allGames().filter((x) => titleOf(x) === title)));
    const list = pagedList("ul", games, (game) => entryLine(game, recount), GAMES_FIRST);
    return el("section.card", { "aria-label": title }, el("h2", {}, title), figures, list);
  }

  function show() {
    const groups = [...Map.groupBy(allGames(), titleOf)];
    const about = "Every game that you enter is kept here, in this browser only.";
    const counting = "The averages are those of your own games, once you have reviewed them.";
    fill(element, groups.map(gamesCard), el("p.card.quiet", {}, `${about} ${counting}`));
  }
  return { element, show };
}
