// Downloading Pyodide and our package, and starting Python with them.
import { BUILD } from "./build.js";

const HOME = "/site";

const address = (file) => new URL(`../${file}`, import.meta.url).href;

/** A promise of each file, by its name. `report` hears of the bytes so far. */
export function download(report) {
  const loading = { received: 0, total: BUILD.bytes };
  function count(chunk, stream) {
    loading.received += chunk.length;
    report(loading);
    stream.enqueue(chunk);
  }
  /** The build gzips them, as a file server may compress nothing. */
  async function unpacked(file) {
    const response = await fetch(address(file), { cache: "force-cache" }); // its name is a hash
    const counted = response.body?.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  report(loading);
  return Object.fromEntries([
    ...Object.entries(BUILD.scripts).map(([name, file]) => [name, import(address(file))]),
    ...Object.entries(BUILD.bundles).map(([name, file]) => [name, unpacked(file)]),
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
