// Downloading Pyodide and our package, and starting Python with them.
import { BUILD } from "./build.js";

const address = (name) => new URL(`../${name}`, import.meta.url).href;

/** Each is gzipped, as a file server may compress nothing. `report` hears of the bytes so far. */
export async function download(report) {
  const bundles = Object.entries(BUILD.bundles);
  const loading = { received: 0, total: bundles.reduce((sum, [, { bytes }]) => sum + bytes, 0) };
  function count(chunk, stream) {
    loading.received += chunk.length;
    report(loading);
    stream.enqueue(chunk);
  }
  async function unpacked([name, { file }]) {
    const { body } = await fetch(address(file), { cache: "force-cache" }); // its name is a hash
    const counted = body.pipeThrough(new TransformStream({ transform: count }));
    const whole = new Response(counted.pipeThrough(new DecompressionStream("gzip")));
    return [name, await whole.arrayBuffer()];
  }
  report(loading);
  const scripts = Object.entries(BUILD.scripts).map(async ([name, file]) => [
    name,
    await import(address(file)),
  ]);
  return Object.fromEntries(await Promise.all([...bundles.map(unpacked), ...scripts]));
}

/** Takes what `download` gave. */
export async function startPython({ loader, runtime, wasm, stdlib, ...archives }) {
  const headers = { "Content-Type": "application/wasm" };
  // Pyodide would fetch these two itself, and after this it can reach nothing at all.
  self.fetch = async (url) => new Response(/\.wasm$/.test(url) ? wasm : stdlib, { headers });
  const pyodide = await loader.loadPyodide({
    indexURL: address(""),
    createPyodideModule: runtime.default,
    lockFileContents: BUILD.lock,
    env: { GUESSTREE_DATA: "/site" },
  });
  for (const archive of Object.values(archives))
    pyodide.unpackArchive(archive, "zip", { extractDir: "/site" });
  pyodide.runPython("import sys; sys.path.append('/site')");
  return pyodide;
}
