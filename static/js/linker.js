/** Runs the modules that arrive in bundles, each of them once. See pages/bundles.py. */

/** @typedef {(meta: { url: string }, importLater: (path: string) => unknown, linkTo: typeof link) => Promise<object>} Body */

const root = new URL("..", import.meta.url).href;
/** @type {Map<string, Body>} */
const bodies = new Map();
/** @type {Map<string, Promise<object>>} */
const started = new Map();

/**
 * @param {string} name Under static/.
 * @param {Body} body
 */
export function define(name, body) {
  bodies.set(name, body);
}

/**
 * A module's exports. If no bundle has brought the module yet, this fetches its own.
 * @param {string} name
 * @returns {Promise<object>}
 */
export async function link(name) {
  const url = root + name;
  if (!bodies.has(name)) await import(url.replace(/\.js$/, ".bundle.js"));
  const body = /** @type {Body} */ (bodies.get(name));
  const importLater = (/** @type {string} */ path) => link(new URL(path, url).href.slice(root.length));
  const exports = started.get(name) ?? body({ url }, importLater, link);
  started.set(name, exports);
  return exports;
}
