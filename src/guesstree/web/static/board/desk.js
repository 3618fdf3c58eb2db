// What the helper and the review have in common: a game's rules, its options and its board.
import { hasHistory } from "../common/api.js";
import { today } from "../common/days.js";
import { bind, fromTemplate, offer, offerGames } from "../common/templates.js";
import { counted, fill } from "../shared/dom.js";
import { newId } from "../store/games.js";
import { remember } from "../store/memory.js";
import { choose, correct, cover, edit, go, uncover } from "../store/place.js";
import { numbers } from "../store/rows.js";
import { Board } from "./board.js";
import { originOf } from "./origin.js";

/** The `owner` is the board's. It also has a handler for each of the view's own `fields`. */
export function createDesk(view, catalogue, owner) {
  const parts = fromTemplate("desk", view);
  const { element, dialog } = parts;
  const handlers = {
    name: (name) => turnTo(name, null),
    boards: (count) => turnTo(game.name, Number(count)),
    limit: (text) => edit({ limit: Number(text) || null }),
    date: (date) => correct({ date }),
    ...owner.fields,
  };
  const showFields = bind(element, (name, value) =>
    name in handlers ? handlers[name](value) : choose(name, value),
  );
  let game;

  /** Another game leaves this one as it is, to come back to. */
  function turnTo(name, boards) {
    remember("game", name);
    remember("boards", boards);
    go({ view, game: name, boards });
  }

  /** `values` are those of the view's own fields. */
  function show(place, values) {
    game = place.game;
    const { obscure: common, equations: commutative, boards } = place.facts;
    const offered = { common, commutative, history: hasHistory(game, place.facts) };
    showFields(
      { ...game, ...values },
      { ...offered, mode: game.boards === 1, boards: boards === 1 },
    );
    fill(parts.origin, originOf(view, game));
    parts.restart.disabled = !game.rows.length;
    if (parts.date.max !== today()) parts.date.max = today();
  }

  element.classList.add(view);
  offerGames(parts, catalogue);
  const counts = numbers(catalogue.limits.boards).map((count) => count + 1);
  offer(parts.boards, counts, (count) => counted(count, "board"));
  parts.limit.max = catalogue.limits.board_rows;
  parts.restart.onclick = () => {
    const { name, boards, limit, mode } = game;
    go({ view, game: name, boards, limit, mode }, newId());
  };
  parts.options.onclick = () => {
    dialog.showModal();
    cover(dialog);
  };
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.onclose = uncover;
  return { parts, board: new Board(parts, owner, catalogue), show };
}
