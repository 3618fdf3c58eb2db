// The helper for as many boards as the link names.
import { createHelper } from "../helper/view.js";
import { button, el, fill, notice } from "../shared/dom.js";
import { createCountField, hasBoards } from "./count.js";
import { linkFault } from "./link.js";
import { createBoardsHelper } from "./view.js";

const faultNotice = ({ message, offer, mend }) =>
  notice(
    "warn",
    el("p", { role: "alert" }, message),
    el("div.actions", {}, button("button.slim", { onclick: mend }, offer)),
  );

export function createHelpers(catalogue) {
  const counts = [createCountField(catalogue), createCountField(catalogue)];
  const one = createHelper(catalogue, [counts[0].element]);
  const several = createBoardsHelper(catalogue, [counts[1].element]);
  const element = el("div");

  function show(state, game) {
    const fault = hasBoards(state) && linkFault(state, game, catalogue);
    if (fault) return fill(element, faultNotice(fault));
    const helper = hasBoards(state) ? several : one;
    if (!element.contains(helper.element)) fill(element, helper.element);
    for (const count of counts) count.show(state);
    helper.show(state, game);
  }
  return { element, show };
}
