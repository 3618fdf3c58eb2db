// The way to the solver, which is in a worker. On a site this takes the place of the server's.
import { showLoading } from "../loading.js";
import { preparedReply } from "../prepared.js";
import { failure } from "./failure.js";

export const SOLVER = "The solver";

const TROUBLES = {
  download: "The solver could not be downloaded. Are you online?",
  start: "This browser cannot run the solver. It may be too old, or short of memory.",
  crash: "The solver stopped. This browser may be short of memory.",
};
const BLOATED = 600 * 2 ** 20; // bytes; a worker never gives memory back
const KEEPS_WORK = /^(solves|strategies)/;

/** One worker, which takes one request at a time. Once it has `failed`, all its requests do. */
class Solver {
  failed = false;
  #worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  #holdsWork = false;
  #awaited;
  #line;

  constructor() {
    this.#worker.onerror = () => this.#fail("download");
    this.#worker.onmessage = ({ data: { loading, trouble, reply } }) => {
      if (this.failed) return;
      showLoading(loading);
      if (trouble) this.#fail(trouble);
      else if (!loading) this.#awaited.resolve(reply);
    };
    this.#line = this.#post({ job: "answer" });
    this.#line.then(keepForOffline, () => {});
  }

  /** A request that is dropped while it waits is never sent. */
  async ask(request, signal) {
    this.#holdsWork ||= KEEPS_WORK.test(request.path);
    const turn = (this.#line = this.#line.then(() => signal?.aborted || this.#post(request)));
    const reply = await turn;
    if (reply.memory > BLOATED && turn === this.#line && !this.#holdsWork) {
      this.#worker.terminate();
      solver = new Solver();
    }
    signal?.throwIfAborted();
    return reply;
  }

  #post(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => (this.#awaited = { resolve, reject }));
  }

  #fail(trouble) {
    this.failed = true;
    this.#worker.terminate();
    showLoading(null);
    this.#awaited.reject(failure(TROUBLES[trouble], { passing: true }));
  }
}

/** After the download, so that it finds the files in the cache. Plain HTTP allows no such worker. */
const keepForOffline = () => navigator.serviceWorker?.register("offline.js").catch(console.warn);

let solver = new Solver();

/** Resolves to the reply's `status`, `location` and `body` of bytes. */
export async function exchange(method, path, body, signal) {
  const prepared = await preparedReply(path, body ?? {}).catch(() => null);
  if (prepared) return prepared;
  const sent = await new Response(body instanceof Blob ? body : JSON.stringify(body)).arrayBuffer();
  if (solver.failed) solver = new Solver();
  return solver.ask({ method, path, body: sent }, signal);
}
