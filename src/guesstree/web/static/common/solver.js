// The way to the solver, which is on the server. A site with no server has its own such module.
import { failure } from "./failure.js";

const [PATIENCE, LONG_PATIENCE] = [30_000, 180_000]; // milliseconds
const SLOW_PATHS = /^(review|strategies)/;

export const SOLVER = "The server";

/** Resolves to the reply's `status`, `location` and `body` of bytes. No request waits for ever. */
export async function exchange(method, path, body, signal) {
  const json = body && !(body instanceof Blob);
  const deadline = AbortSignal.timeout(SLOW_PATHS.test(path) ? LONG_PATIENCE : PATIENCE);
  try {
    const response = await fetch(`api/${path}`, {
      method,
      signal: AbortSignal.any([deadline, signal ?? deadline]),
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
    });
    const { status, headers } = response;
    return { status, location: headers.get("Location"), body: await response.arrayBuffer() };
  } catch {
    const cause = deadline.aborted ? "took too long to answer" : "cannot be reached";
    throw failure(`${SOLVER} ${cause}.`, { passing: true });
  }
}
