// What can be wrong with a link. A fault has a `message`, and an `offer` to `mend` just that part.
import { isDay } from "../common/days.js";
import { spelled, tilesOf } from "../shared/tiles.js";
import { openAfter, readRows, splitRows } from "./rows.js";

const fault = (message, offer, mend) => ({ message, offer, mend });

const within = (text, most) => !text || (/^\d+$/.test(text) && text >= 1 && text <= most);

export const mostRows = (boards, { limits }) => (boards > 1 ? limits.board_rows : limits.rows);

/** Any fault that shows without the game's facts. */
export function fieldFault(link, views, { games, modes, titles, defaults, limits }) {
  const { view, game, mode, boards, limit, date } = link;
  const checks = [
    ["view", views.includes(view), "Open the helper"],
    ["game", !game || games.includes(game), `Use ${titles[defaults.game]}`],
    ["mode", !mode || modes.includes(mode), `Use ${defaults.mode} mode`],
    ["boards", within(boards, limits.boards), "Use the usual boards"],
    ["limit", within(limit, limits.board_rows), "Use the usual limit"],
    ["date", !date || isDay(date), "Leave out the date"],
  ];
  const [name, , offer] = checks.find(([, sound]) => !sound) ?? [];
  const message = `This link asks for the ${name} “${link[name]}”, which is not offered here.`;
  return name && fault(message, offer, { [name]: name === "view" ? "helper" : "" });
}

export function gameFault({ boards, mode, rows = "" }, facts, catalogue) {
  const count = Number(boards || facts.boards);
  if (count > 1 && mode && mode !== "normal") {
    const message = `Several boards are played in normal mode only, not in ${mode} mode.`;
    return fault(message, "Use normal mode", { mode: "normal" });
  }
  const [items, read] = [splitRows(rows, count), readRows(rows, count)];
  const readable = new RegExp(`^(-|[GYB]{${facts.tiles}})$`);
  const isSound = ({ guess, given }, place) =>
    place < mostRows(count, catalogue) &&
    tilesOf(spelled(guess, facts.aliases)).length === facts.tiles &&
    given.every((colours) => readable.test(colours)) &&
    [0, count, openAfter(read.slice(0, place), count).length].includes(given.length);
  const place = items.findIndex((item, at) => !isSound(item, at));
  if (place < 0) return null;
  const message = `Row ${place + 1} of this link does not suit its game.`;
  const sound = items.slice(0, place).map(({ text }) => text);
  return fault(message, place ? "Keep the rows before it" : "Start a new game", {
    rows: `${sound}`,
  });
}
