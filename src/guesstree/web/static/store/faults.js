// What can be wrong with a link. A fault has a `message`, and an `offer` to `mend` just that part.
import { isDay } from "../common/days.js";
import { counted } from "../shared/dom.js";
import { spelled } from "../shared/tiles.js";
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
  for (const [place, item] of items.entries()) {
    const open = openAfter(read.slice(0, place), count).length;
    const cause =
      place < mostRows(count, catalogue) ? rowFault(item, count, open, facts) : "is one too many";
    if (!cause) continue;
    const text = ({ guess, given }) => (given.length ? `${guess}:${given}` : guess);
    const offer = place ? "Keep the rows before it" : "Start a new game";
    const sound = { rows: items.slice(0, place).map(text).join(",") };
    return fault(`Row ${place + 1} of this link ${cause}.`, offer, sound);
  }
  return null;
}

function rowFault({ guess, given }, count, open, { tiles, aliases }) {
  const readable = new RegExp(`^(-|[GYB]{${tiles}})$`);
  if ([...spelled(guess, aliases)].length !== tiles) return `needs a guess of ${tiles} tiles`;
  if (!given.every((colours) => readable.test(colours)))
    return `needs ${tiles} colours for each board, each G, Y or B`;
  if ([0, count, open].includes(given.length)) return null;
  return `has colours for ${counted(given.length, "board")}, with ${open} still open`;
}
