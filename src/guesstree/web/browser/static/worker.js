// A worker that runs Python. The first message gives its job: to `answer` the page, or to `solve`.
import { download, startPython } from "./python.js";

const JOBS = { answer, solve };

function answer(pyodide) {
  pyodide.registerJsModule("launcher", { launch });
  const worker = pyodide.pyimport("guesstree.web.browser.worker").start();
  function reply({ method, path, body }) {
    const given = pyodide.toPy(body);
    const taken = worker.answer(method, path, given);
    const [status, location, content] = taken.toJs();
    for (const proxy of [given, taken]) proxy.destroy();
    const memory = pyodide._module.HEAPU8.length;
    postMessage({ reply: { status, location, body: content, memory } });
  }
  onmessage = ({ data }) => Promise.resolve(data).then(reply).catch(giveUp("crash"));
  postMessage({});
}

/**
 * Starts a solve in a second worker, and gives the function that cancels it. A busy worker hears no
 * message, and shared memory needs special headers. So it keeps reading a URL, until that is revoked.
 */
function launch(order, tell, fail) {
  const solver = new Worker(import.meta.url, { type: "module" });
  const leave = URL.createObjectURL(new Blob(["go on"]));
  function end(trouble) {
    solver.terminate();
    if (trouble === "download") fail("the solver could not be downloaded; try reloading the page");
    else if (trouble) fail("the solver stopped; this browser may be short of memory");
  }
  solver.onerror = () => end("download");
  solver.onmessage = ({ data: { news, trouble, ended } }) => {
    try {
      if (news) tell(news);
      if (trouble || ended) end(trouble);
    } catch {
      end("crash");
    }
  };
  solver.postMessage({ job: "solve", order: order.toJs(), leave });
  return () => URL.revokeObjectURL(leave);
}

function solve(pyodide, { order, leave }) {
  function isCancelled() {
    const request = new XMLHttpRequest();
    request.open("GET", leave, false);
    try {
      request.send();
      return request.status !== 200;
    } catch {
      return true;
    }
  }
  const post = (news) => postMessage({ news: news.toJs() });
  pyodide.pyimport("guesstree.web.browser.solving").solve(pyodide.toPy(order), isCancelled, post);
  postMessage({ ended: true });
}

/** Whoever started this worker hears of the `trouble`, and ends it. */
const giveUp = (trouble) => (error) => {
  console.warn(error);
  postMessage({ trouble });
};

onmessage = ({ data }) => {
  const files = download((loading) => postMessage({ loading }));
  const downloaded = Promise.all(Object.values(files)).catch(giveUp("download"));
  startPython(files)
    .then((pyodide) => JOBS[data.job](pyodide, data))
    .catch((error) => downloaded.then(() => giveUp("start")(error))); // which may be the cause
};
