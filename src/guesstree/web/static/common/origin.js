// Says so if the game on show is not simply the player's own game of today, or cannot be stored.
import { button, el, notice } from "../shared/dom.js";
import { isStorageRefused } from "../shared/storage.js";
import { dayOf, forget, stored } from "../store/games.js";
import { amend, open } from "../store/place.js";
import { dayText, today } from "./days.js";

const REFUSED = "This browser will not store games. To keep this one, bookmark it.";

function remark(text, offers = {}) {
  const link = ([name, onclick]) => button("link", { onclick }, name);
  return notice("plain", el("p", {}, text), el("div.offers", {}, Object.entries(offers).map(link)));
}

export function originOf(view, game) {
  const count = () => amend({ kind: "own" });
  const original = stored(game.original);
  function replace() {
    forget(game.original);
    amend({ kind: original?.kind });
  }
  if (isStorageRefused()) return notice("warn", REFUSED);
  if (game.kind === "link")
    return remark("This game is from a link, and is not among yours.", { "It is mine": count });
  if (game.kind === "copy")
    return remark("This is a what-if. It does not count in your averages.", {
      ...(original && { "Back to the game as played": () => open(view, original) }),
      ...(original && { "Replace that game": replace }),
      "Count it as a game": count,
    });
  const earlier = view === "helper" && game.date && game.date !== today();
  return earlier ? remark(`This is the game of ${dayText(dayOf(game))}.`) : null;
}
