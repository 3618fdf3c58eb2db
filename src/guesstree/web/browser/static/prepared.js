// The replies that the build worked out, so that the page need not wait for its solver.
import { BUILD } from "./build.js";

/** Resolves to the reply to just this request, if there is one. */
export async function preparedReply(path, { date = "", ...asked }) {
  // An opening holds on any day that has the same past answers.
  const fits = ({ request, lastDay }) =>
    Object.entries(asked).every(([name, value]) => `${value}` === `${request[name]}`) &&
    (!lastDay || date > lastDay);
  const { status, text, file } = BUILD.prepared[path]?.find(fits) ?? {};
  if (!file) return text && { status, body: new TextEncoder().encode(text) };
  const response = await fetch(new URL(`../${file}`, import.meta.url));
  return response.ok && { status, body: await response.arrayBuffer() };
}
