// Calling the server.
import { button, el, notice } from "../shared/dom.js";
import { said } from "./notes.js";

const BUSY = 429;
const [PATIENCE, LONG_PATIENCE] = [30_000, 180_000]; // milliseconds
const SLOW_PATHS = /^(review|strategies)/;

/** An error whose message can be shown as it is. A `passing` one is worth another try. */
const failure = (message, more) => Object.assign(new Error(message), more);

async function refusal(response) {
  const { status, headers } = response;
  const { detail: text, field, code, fields } = await response.json().catch(() => ({}));
  if (status >= 500 || !text) return failure("The server failed to answer.", { passing: true });
  const message = field ? "That is too long, or is not one word." : said({ code, fields, text });
  return failure(message, { code, passing: status === BUSY, location: headers.get("Location") });
}

/** Resolves to what `read` makes of the reply. No request waits for ever. */
async function send(read, method, path, body, signal) {
  const json = body && !(body instanceof Blob);
  const deadline = AbortSignal.timeout(SLOW_PATHS.test(path) ? LONG_PATIENCE : PATIENCE);
  const unanswered = () => {
    const cause = deadline.aborted ? "took too long to answer" : "cannot be reached";
    throw failure(`The server ${cause}.`, { passing: true });
  };
  const response = await fetch(`api/${path}`, {
    method,
    signal: AbortSignal.any([deadline, signal ?? deadline]),
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  }).catch(unanswered);
  if (!response.ok) throw await refusal(response);
  return read(response).catch(unanswered);
}

export const call = (method, path, body, signal) =>
  send((response) => response.json(), method, path, body, signal);

export const fetchFile = (path) => send((response) => response.blob(), "GET", path);

export const retryButton = (error, onclick) =>
  error.passing && button("button.primary.slim", { onclick }, "Try again");

/** An error with what may help: a way to `retry` if it is a passing one, or else the `remedy`. */
export function problem(error, retry, remedy) {
  const actions = el("div.actions", {}, retryButton(error, retry) || remedy);
  return notice("warn", el("p", { role: "alert" }, error.message), actions);
}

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

/** What a view asks about its game. It holds the `reply` or the `error`, once either has come. */
export class Question {
  reply;
  error;
  #requests = new Latest();
  #asked = {};
  #path;
  #onChange;

  constructor(path, onChange) {
    [this.#path, this.#onChange] = [path, onChange];
  }

  /** A null `body` asks nothing, nor does the same `key` again. Quicker changes `wait` for one. */
  ask(body, { key = JSON.stringify(body), wait = 0 } = {}) {
    if (key !== this.#asked.key || this.error) this.#send({ body, key }, wait);
    this.#onChange();
  }

  again = () => {
    this.#send(this.#asked, 0);
    this.#onChange();
  };

  #send(asked, wait) {
    [this.#asked, this.reply, this.error] = [asked, null, null];
    const request = async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      return call("POST", this.#path, asked.body, signal);
    };
    const settle = (name) => (outcome) => {
      this[name] = outcome;
      this.#onChange();
    };
    if (asked.body) this.#requests.run(request, settle("reply"), settle("error"));
    else this.#requests.drop();
  }
}

const games = new Map();

export async function gameFacts(name) {
  if (!games.has(name))
    games.set(name, { name, ...(await call("GET", `games/${encodeURIComponent(name)}`)) });
  return games.get(name);
}

/** A game's rules, as a request gives them. */
export const rulesOf = ({ name, mode, commutative }) => ({ game: name, mode, commutative });

/** Wordle's past answers say nothing about the secrets of several boards. */
export const hasHistory = (game, facts) => facts.history && game.boards === 1;

/** The rules, the boards, and which past answers count: those before any `date`. */
export const settingOf = (game, facts, date) => ({
  ...rulesOf(game),
  boards: game.boards,
  max_guesses: game.limit,
  ...(hasHistory(game, facts) && { history: game.history, date }),
});
