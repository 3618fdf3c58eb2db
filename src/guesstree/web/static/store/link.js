// A link shares or opens a game: #helper?game=wordle&mode=hard&rows=salet:BYBBB,crony:BBGBB
//
// One that has rows means just what it says, so a switch that it leaves out is off. Only a new
// game takes the player's remembered choices.
import { spelled } from "../shared/tiles.js";
import { dateOf, movesOf, newId, secretOf } from "./games.js";
import { choiceName, recall } from "./memory.js";
import { readRows } from "./rows.js";

/** @typedef {Record<string, any>} Link its `view`, and its fields */

/** @type {(hash: string) => Link} */
export function readLink(hash) {
  const [view, query = ""] = hash.slice(1).split("?");
  const fields = new URLSearchParams(query.replaceAll("+", "%2B")); // a plus is an equation's
  return { ...Object.fromEntries(fields), view: view || "helper" };
}

/** @param {Link} link */
export function urlOf({ view, ...fields }) {
  const text = (value) => encodeURIComponent(value).replace(/%3A|%2C/g, decodeURIComponent);
  const kept = Object.entries(fields).filter(([, value]) => value);
  const query = kept.map(([name, value]) => `${name}=${text(value)}`).join("&");
  return `#${view}${query && "?"}${query}`;
}

/** @type {(view: string, game: import("./games.js").Game) => Link} */
export function linkTo(view, game) {
  const { name, boards, limit, mode, rows } = game;
  const [tapped, reviewing] = [game.tapped || view === "helper", view === "review"];
  return {
    view,
    game: name,
    boards: boards > 1 && boards,
    limit,
    mode,
    common: game.common && 1,
    commutative: game.commutative && 1,
    history: !game.history && "0",
    date: dateOf(game),
    colours: reviewing && tapped && "tapped",
    secret: reviewing && secretOf(game),
    graded: reviewing && game.graded && 1,
    rows: rows.length > 0 && movesOf({ ...game, tapped }),
  };
}

/**
 * The game that a link describes, given the server's `facts` about it and its `defaults`.
 * @type {(link: Link, facts: any, defaults: any) => import("./games.js").Game}
 */
export function gameOf(link, facts, defaults) {
  const [name, boards] = [link.game ?? defaults.game, Number(link.boards || facts.boards)];
  const rows = rowsOf(link, boards, facts.aliases);
  const isOn = (choice, usual) => (link[choice] ? link[choice] === "1" : usual);
  const habit = (choice, usual) => !rows.length && recall(choiceName(choice, name), usual);
  return {
    id: newId(),
    begun: Date.now(),
    kind: rows.length ? "link" : "own",
    name,
    boards,
    limit: Number(link.limit) || null,
    mode: link.mode || (boards > 1 ? "normal" : habit("mode") || defaults.mode),
    common: facts.obscure && isOn("common", habit("common", true)),
    commutative:
      facts.equations && isOn("commutative", habit("commutative", defaults.commutative ?? true)),
    history: isOn("history", recall("history", true)),
    date: link.date ?? "",
    rows,
    tapped: link.view === "helper" || link.colours === "tapped" || /:/.test(link.rows),
    colouring: false,
    secret: link.secret ?? "",
    graded: Boolean(link.graded) && rows.length > 0,
    grade: null,
  };
}

/** An older link may hold the colours of bare words aside, as `tapped`. */
function rowsOf({ rows = "", tapped = "" }, boards, aliases) {
  const aside = readRows(tapped, boards);
  return readRows(rows, boards).map(({ guess, colours }) => ({
    guess: spelled(guess, aliases),
    colours: aside.find((row) => row.guess === guess)?.colours ?? colours,
  }));
}
