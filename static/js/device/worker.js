/** The server's own table and engine, in Pyodide. Each message is a call on one table.device.DeviceTable. */

/** @type {any} */
let run;

/** @param {unknown[]} args */
async function start(args) {
  const runtime = "/static/pyodide/pyodide.mjs";
  const [{ loadPyodide }, archive] = await Promise.all([import(runtime), fetch("/device/table.zip")]);
  const python = await loadPyodide();
  python.unpackArchive(await archive.arrayBuffer(), "zip");
  run = python.pyimport("table.device").DeviceTable(...args, () => performance.now() / 1000);
  return run.open();
}

addEventListener("message", async ({ data: { method, args } }) => {
  try {
    postMessage({ json: method === "start" ? await start(args) : run[method](...args) });
  } catch (error) {
    postMessage({ error: `${error}` });
  }
});
