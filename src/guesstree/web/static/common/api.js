// Calling the server.
import { button } from "../shared/dom.js";
import { MALFORMED, sentence } from "./wording.js";

const BUSY = 429;

/** An error whose message can be shown as it is. A `passing` one is worth another try. */
const failure = (message, more) => Object.assign(new Error(message), more);

async function refusal(response) {
  const { status, headers } = response;
  const { detail, field } = await response.json().catch(() => ({}));
  if (status >= 500 || !detail) return failure("The server failed to answer.", { passing: true });
  const message = MALFORMED[field] ?? sentence(detail);
  return failure(message, { passing: status === BUSY, location: headers.get("Location") });
}

async function send(method, path, body, signal) {
  const json = body && !(body instanceof Blob);
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  }).catch(unreachable);
  if (!response.ok) throw await refusal(response);
  return response;
}

function unreachable() {
  throw failure("The server cannot be reached.", { passing: true });
}

/** Resolves to the reply's JSON. */
export const call = async (...request) => (await send(...request)).json().catch(unreachable);

export const fetchFile = async (path) => (await send("GET", path)).blob().catch(unreachable);

/** A button to ask again, if that could help. */
export const retryButton = (error, onclick) =>
  error.passing === true && button("button.primary.slim", { onclick }, "Try again");

/** A series of requests in which only the newest counts, so a slow reply overwrites nothing. */
export class Latest {
  #controller;

  drop() {
    this.#controller?.abort();
  }

  /** `request(signal)` gives a promise. Neither callback runs once it has been superseded. */
  async run(request, onReply, onError) {
    this.drop();
    const { signal } = (this.#controller = new AbortController());
    let reply;
    try {
      reply = await request(signal);
    } catch (error) {
      return signal.aborted || onError(error);
    }
    return signal.aborted || onReply(reply);
  }
}

const games = new Map();

export async function gameInfo(name) {
  if (!games.has(name))
    games.set(name, { name, ...(await call("GET", `games/${encodeURIComponent(name)}`)) });
  return games.get(name);
}
