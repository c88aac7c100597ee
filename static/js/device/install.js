/** Getting the site ready for no connection. Pyodide is large, so nothing here runs unasked. */

import { byId } from "../lib/dom.js";

/** @returns {Promise<DeviceData>} */
export async function deviceData() {
  return (await fetch("/device/data")).json();
}

/** Service workers and caches need HTTPS, anywhere but localhost. */
export const canWorkOffline = "serviceWorker" in navigator && "caches" in globalThis;

/** @param {Pyodide} pyodide */
const cacheName = (pyodide) => `pyodide-${pyodide.version}`;

/** @param {Pyodide} pyodide */
export async function isInstalled(pyodide) {
  if (!canWorkOffline || !(await navigator.serviceWorker.getRegistration())?.active) return false;
  const cache = await caches.open(cacheName(pyodide));
  return (await Promise.all(Object.keys(pyodide.sizes).map((path) => cache.match(path)))).every(Boolean);
}

/** Shows the page's warning, unless the browser has promised to keep this site's storage. */
export async function warnOfClearing() {
  byId("may-be-cleared").hidden = Boolean(await navigator.storage?.persisted());
}

/**
 * @param {Pyodide} pyodide
 * @param {(share: number) => void} onProgress
 */
export async function install(pyodide, onProgress) {
  if (await isInstalled(pyodide)) return onProgress(1);
  // Firefox asks the person, so the download does not wait for the answer.
  navigator.storage?.persist().catch(() => {});
  const cache = canWorkOffline ? await caches.open(cacheName(pyodide)) : null;
  const total = Object.values(pyodide.sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  for (const path of Object.keys(pyodide.sizes)) {
    const response = await fetch(path, { cache: cache ? "reload" : "default" });
    if (!response.ok || !response.body) throw new Error(`${path} could not be downloaded.`);
    const stored = cache?.put(path, response.clone());
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      loaded += chunk.value.length;
      onProgress(loaded / total);
    }
    await stored;
  }
  if (!canWorkOffline) return;
  for (const name of await caches.keys()) {
    if (name.startsWith("pyodide-") && name !== cacheName(pyodide)) await caches.delete(name);
  }
  // It lies beside the manifest: at the site's root, or in the folder of an exported campfire.
  const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
  await navigator.serviceWorker.register(new URL("service-worker.js", manifest.href));
  await navigator.serviceWorker.ready;
}
