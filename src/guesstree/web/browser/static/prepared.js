// The replies that the build worked out, so that the page need not wait for its solver.
import { BUILD } from "./build.js";
import { today } from "./common/days.js";

const DAY = 24 * 3600 * 1000; // milliseconds

/** Each day since the build is one more that its history lacks. */
function aged(history) {
  const days = (Date.parse(today()) - Date.parse(BUILD.day)) / DAY;
  return { ...history, missing: history.missing + days };
}

/** Resolves to the reply to just this request, if there is one. */
export async function preparedReply(path, { date = today(), ...asked }) {
  // The build's day stands for today, if the two have the same past answers.
  const fits = ({ request, lastDay }) =>
    Object.entries(asked).every(([name, value]) => `${value}` === `${request[name]}`) &&
    (!lastDay || (date === today() && date > lastDay));
  const { status, reply, file } = BUILD.prepared[path]?.find(fits) ?? {};
  if (!status) return null;
  const response = file
    ? await fetch(new URL(`../${file}`, import.meta.url))
    : Response.json(path === "history" ? aged(reply) : reply);
  return response.ok && { status, body: await response.arrayBuffer() };
}
