// The way to the solver, which is in a worker. On a site this takes the place of the server's.
import { BUILD } from "../build.js";
import { showLoading } from "../loading.js";
import { failure } from "./failure.js";

export const SOLVER = "The solver";

const TROUBLES = {
  download: "The solver could not be downloaded. Are you online?",
  start: "This browser cannot run the solver. It may be too old, or short of memory.",
  crash: "The solver stopped. This browser may be short of memory.",
};

let worker, awaited;
let line = Promise.resolve(); // the worker takes one request at a time

/** Resolves to the worker's next reply. A worker that fails is replaced by the next request. */
const nextReply = () => new Promise((resolve, reject) => (awaited = { resolve, reject }));

function fail(trouble) {
  worker?.terminate();
  worker = null;
  showLoading(null);
  awaited.reject(failure(TROUBLES[trouble], { passing: true }));
}

async function start() {
  worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail("download");
  worker.onmessage = ({ data: { loading, trouble, reply } }) => {
    if (loading) showLoading(loading);
    else if (trouble) fail(trouble);
    else awaited.resolve(reply);
  };
  worker.postMessage({ job: "answer" });
  await nextReply();
  showLoading(null);
  keepOffline();
}

/** Only now, so that it finds the large files in the browser's cache. Plain HTTP has no such worker. */
function keepOffline() {
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

function inTurn(task) {
  const result = line.then(task);
  line = result.then(
    () => {},
    () => {},
  );
  return result;
}

/** The build's reply to just this request. An opening holds for any day `after` the last known. */
function preparedReply(path, { date, ...asked } = {}) {
  const fits = ({ request = {}, after = "" }) =>
    Object.entries(asked).every(([name, value]) => `${value}` === `${request[name]}`) &&
    !(date <= after);
  const { status, reply } = BUILD.prepared[path]?.find(fits) ?? {};
  return status && { status, body: new Blob([JSON.stringify(reply)]) };
}

/** Resolves to the reply's `status`, `location` and `body`. One that was dropped is never asked. */
export async function exchange(method, path, body, signal) {
  const prepared = preparedReply(path, body ?? {});
  if (prepared) return prepared;
  const sent = body instanceof Blob ? body : new Blob([JSON.stringify(body ?? null)]);
  return inTurn(async () => {
    signal?.throwIfAborted();
    if (!worker) await start();
    worker.postMessage({ method, path, body: sent });
    return nextReply();
  });
}

inTurn(start).catch(() => {}); // the first request tries again, and says why it failed
