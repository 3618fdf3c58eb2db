// Calling the solver.
import { button, el, notice } from "../shared/dom.js";
import { failure } from "./failure.js";
import { said } from "./notes.js";
import { SOLVER, exchange } from "./solver.js";

const PASSING = [429, 503]; // it is busy, or short of memory

const unanswered = () => failure(`${SOLVER} failed to answer.`, { passing: true });

function parsed(body) {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw unanswered();
  }
}

/** Resolves to the body of the reply, unless that is a refusal. */
async function send(method, path, request, signal) {
  const { status, location, body } = await exchange(method, path, request, signal);
  if (status < 400) return body;
  const { detail: text, field, code, fields } = parsed(body);
  if (!text) throw unanswered();
  const message = field ? "That is too long, or is not one word." : said({ code, fields, text });
  throw failure(message, { code, passing: PASSING.includes(status), location });
}

export const call = async (method, path, body, signal) =>
  parsed(await send(method, path, body, signal));

export const fetchFile = async (path) => new Blob([await send("GET", path)]);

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
