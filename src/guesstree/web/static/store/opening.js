// Which game a link opens. `id` is that of the game which this step of the browser's history showed.
import { allGames, inHand, isSame, stored } from "./games.js";
import { gameOf, linkTo } from "./link.js";
import { recall } from "./memory.js";

/** The link with its `game`. One with no fields leads to the view's last game, or the usual one. */
export function completed(link, { games, defaults, unsolvable }) {
  const usual = { name: recall("game"), boards: recall("boards") };
  const { name, boards } = inHand(link.view) ?? usual;
  const offered = games.includes(name) && !(link.view === "explorer" && unsolvable.includes(name));
  const resumes = Object.keys(link).length === 1 && offered;
  return { game: defaults.game, ...link, ...(resumes && { game: name, boards }) };
}

/** @returns {import("./games.js").Game} */
export function opened(link, id, facts, { defaults }) {
  const game = gameOf(link, facts, defaults);
  const known = id ? stored(id) : own(link, game);
  if (known) return { ...known, graded: known.graded || game.graded };
  return id ? { ...game, id } : game;
}

/** The player's game that is the link's. With no rows, it is the one in hand if all else agrees. */
function own(link, game) {
  if (game.rows.length) return allGames().find((each) => isSame(each, game));
  const held = stored(inHand(link.view, game)?.id);
  const [asked, has] = [game, held ?? game].map((each) => linkTo(link.view, each));
  return Object.keys(link).every((field) => asked[field] === has[field]) && held;
}
