// Asking for a hint, and what it objects to.
import { call } from "../common/api.js";
import { said } from "../common/notes.js";
import { el } from "../shared/dom.js";

const TAPS_APART = 60; // milliseconds: quicker changes ask for one hint
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/** What the hint has to say against the last row, which may well be a typing error. */
export function objection({ rows, notes }) {
  const [guess] = rows.at(-1) ?? [];
  const objects = ({ code, fields }) =>
    code === "unlisted-guess" ? fields.guess === guess : fields.row === rows.length;
  const note = notes.find(objects);
  return note && el("span.trouble", {}, said(note));
}

/** The hint, with whether its rows fit something only `inOrder`: without commutative wins. */
export async function ask(path, request, signal, wait = TAPS_APART) {
  await pause(wait);
  const hint = await call("POST", path, request, signal);
  if (hint.status !== "no-fit" || !request.commutative) return hint;
  const { status } = await call("POST", path, { ...request, commutative: false }, signal);
  return { ...hint, inOrder: status !== "no-fit" };
}
