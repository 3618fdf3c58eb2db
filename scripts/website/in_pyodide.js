// node in_pyodide.js PYODIDE FOLDER SCRIPT runs a Python script in Pyodide, in that folder.
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, root, script] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller bytecode
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, pyodide.FS.cwd());
pyodide.runPython(readFileSync(script, "utf8"));
