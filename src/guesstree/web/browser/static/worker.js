// A worker that runs Python. The first message gives its job: to `answer` the page, or to `solve`.
import { download, startPython } from "./python.js";

const JOBS = { answer, solve };

function answer(pyodide) {
  pyodide.registerJsModule("launcher", { launch });
  const worker = pyodide.pyimport("guesstree.web.browser.worker").start();
  onmessage = async ({ data: { method, path, body } }) => {
    const bytes = pyodide.toPy(new Uint8Array(await body.arrayBuffer()));
    attempt("crash", () => {
      const reply = worker.answer(method, path, bytes);
      const [status, location, content] = reply.toJs();
      for (const proxy of [bytes, reply]) proxy.destroy();
      postMessage({ reply: { status, location, body: new Blob([content]) } });
    });
  };
  postMessage({});
}

/**
 * Starts a solve in a second worker, and gives the function that cancels it. A busy worker hears
 * no message, and sharing memory needs special headers. So it keeps reading a URL, which this revokes.
 */
function launch(order, tell, fail) {
  const [solver, pulse] = [new Worker(import.meta.url, { type: "module" }), URL.createObjectURL(new Blob())];
  solver.onerror = () => fail("the solver could not be loaded");
  solver.onmessage = ({ data: { news, trouble, ended } }) => {
    if (news) tell(news);
    if (trouble) fail("the solver stopped; this browser may be short of memory");
    if (trouble || ended) solver.terminate();
  };
  solver.postMessage({ job: "solve", order: order.toJs(), pulse });
  return () => URL.revokeObjectURL(pulse);
}

function solve(pyodide, { order, pulse }) {
  function isCancelled() {
    const request = new XMLHttpRequest();
    request.open("GET", pulse, false);
    try {
      request.send();
    } catch {
      return true;
    }
    return request.status !== 200;
  }
  const post = (news) => postMessage({ news: news.toJs() });
  pyodide.pyimport("guesstree.web.browser.solving").solve(pyodide.toPy(order), isCancelled, post);
  postMessage({ ended: true });
}

/** If the step fails, whoever started this worker hears of the `trouble`, and ends it. */
async function attempt(trouble, step) {
  try {
    return await step();
  } catch (error) {
    postMessage({ trouble });
    console.warn(error);
    return new Promise(() => {});
  }
}

onmessage = async ({ data }) => {
  const files = await attempt("download", () => download((loading) => postMessage({ loading })));
  await attempt("start", async () => JOBS[data.job](await startPython(files), data));
};
