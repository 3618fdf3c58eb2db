// Says so if the game on show is not simply the player's own game of today, or cannot be stored.
import { dayText, today } from "../common/days.js";
import { fromTemplate } from "../common/templates.js";
import { notice } from "../shared/dom.js";
import { isStorageRefused } from "../shared/storage.js";
import { forget, stored } from "../store/games.js";
import { amend, open } from "../store/place.js";

export function originOf(view, game) {
  if (isStorageRefused()) return notice("warn", "Games cannot be stored. Bookmark this one.");
  if (game.kind !== "own") return offersFor(view, game);
  const earlier = view === "helper" && game.date && game.date !== today();
  return earlier ? notice("plain", `This is the game of ${dayText(game.date)}.`) : null;
}

function offersFor(view, { kind, original: id }) {
  const { element, count, back, replace } = fromTemplate(
    kind === "link" ? "from-a-link" : "what-if",
  );
  const original = stored(id);
  count.onclick = () => amend({ kind: "own" });
  if (kind === "link") return element;
  back.hidden = replace.hidden = !original;
  back.onclick = () => open(view, original);
  replace.onclick = () => {
    forget(id);
    amend({ kind: original?.kind });
  };
  return element;
}
