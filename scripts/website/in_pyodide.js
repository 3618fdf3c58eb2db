// node in_pyodide.js PYODIDE FOLDER CODE runs Python code in Pyodide, with FOLDER as its own.
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, root, code] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, pyodide.FS.cwd());
pyodide.runPython(code);
