// Downloading Pyodide and our package, and starting Python with them.
import { BUILD } from "./build.js";

const HOME = "/site";
const fetchFile = fetch.bind(self); // Pyodide is given another fetch

const address = (file) => new URL(`../${file}`, import.meta.url).href;

/** A promise of each file, by its name. `report` hears of the bytes so far. */
export function download(report) {
  const counts = new Map();
  function count(file, bytes) {
    const received = [...counts.set(file, bytes).values()].reduce((sum, each) => sum + each);
    report({ received, total: BUILD.bytes });
  }
  /** The build gzips them, as a file server may compress nothing. That shows any damage too. */
  async function unpacked(file, cache) {
    let bytes = 0;
    function transform(chunk, stream) {
      count(file, (bytes += chunk.length));
      stream.enqueue(chunk);
    }
    const { body } = await fetchFile(address(file), { cache });
    const counted = body?.pipeThrough(new TransformStream({ transform }));
    return new Response(counted?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  // A file never changes, but the cache may hold a bad reply.
  const bundle = (file) => unpacked(file, "force-cache").catch(() => unpacked(file, "reload"));
  count("", 0);
  return Object.fromEntries([
    ...Object.entries(BUILD.scripts).map(([name, file]) => [name, import(address(file))]),
    ...Object.entries(BUILD.bundles).map(([name, file]) => [name, bundle(file)]),
  ]);
}

/** Takes what `download` gave, and starts with the first files while the others come. */
export async function startPython({ loader, runtime, wasm, stdlib, ...archives }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = [await loader, await runtime];
  const pyodide = await new Promise((resolve, reject) => {
    // Pyodide would fetch these two itself, and wait for ever if the browser refused the first.
    self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await stdlib : null);
    WebAssembly.instantiateStreaming = (_, imports) =>
      wasm.then((bytes) => WebAssembly.instantiate(bytes, imports)).catch(reject);
    const env = { GUESSTREE_DATA: HOME, HOME }; // it starts in HOME, and imports from there
    const files = { indexURL: address(""), lockFileContents: BUILD.lock, createPyodideModule };
    loadPyodide({ ...files, env }).then(resolve, reject);
  });
  for (const archive of Object.values(archives))
    pyodide.unpackArchive(await archive, "zip", { extractDir: HOME });
  return pyodide;
}
