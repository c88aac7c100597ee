/** The protocol's own Python, in Pyodide. The first message says where the files are; the rest are calls. */

import { loadSodium } from "./sodium.js";

/** @type {any} */
let session;

/** @param {CampfirePage["files"]} files */
async function load(files) {
  const [python, archive, sodium] = await Promise.all([
    import(files.pyodide).then(({ loadPyodide }) => loadPyodide()),
    fetch(files.archive).then((response) => response.arrayBuffer()),
    loadSodium(files.sodium),
  ]);
  python.unpackArchive(archive, "zip");
  session = python.pyimport("campfire.session").in_browser(sodium);
  return "null";
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ json: session ? session.call(JSON.stringify(data)) : await load(data) });
  } catch (error) {
    postMessage({ error: `${error}` });
  }
});
