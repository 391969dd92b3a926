/** Starting Python, with Crib installed. */

import "./ipad.js";
// @ts-expect-error The build puts it there.
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { instantiate } from "./engine.js";

const ENGINE = [
  ...["engine.wasm", "tables.xz", "book.xz", "last_holes.xz"],
  ...["five-card.xz", "lowball.xz", "partners.xz", "three.xz"],
];
const LIBRARY = "/library";
const UNPACK = `
import io, lzma, os, zipfile
with lzma.open("/library.zip.xz") as packed:
    zipfile.ZipFile(io.BytesIO(packed.read())).extractall("${LIBRARY}")
os.remove("/library.zip.xz")
`;

/** @param {string} path */
async function bytesOf(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Pyodide only logs a failure to fetch or compile itself, and then waits for ever. @returns {Promise<never>} */
function failureToCompile() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const compiling = instantiateStreaming(...given);
      compiling.catch(reject);
      return compiling;
    };
  });
}

/** @returns {Promise<import("pyodide").PyodideAPI>} */
export async function startPython() {
  const [python, library, ...engine] = await Promise.all([
    Promise.race([failureToCompile(), loadPyodide()]),
    bytesOf("library.zip.xz"),
    ...ENGINE.map((name) => bytesOf(`engine/${name}`)),
  ]);
  // An older browser should be turned away now, and not at the first hint.
  if (!engine[0] || !WebAssembly.validate(engine[0])) throw new WebAssembly.CompileError("engine");
  python.registerJsModule("browser_engine", { instantiate });
  python.FS.writeFile("/library.zip.xz", library, { canOwn: true });
  python.runPython(UNPACK);
  for (const [at, bytes] of engine.entries())
    python.FS.writeFile(`${LIBRARY}/crib/engine/${ENGINE[at]}`, bytes, { canOwn: true });
  // Imports make many lasting objects and no garbage, so collecting often only slows the start.
  python.runPython(`import gc, sys; gc.set_threshold(100_000); sys.path.append("${LIBRARY}")`);
  return python;
}
