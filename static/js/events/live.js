/** Keeps the element `#live` as the server last drew it, and runs the clock in it. */

import { byId } from "../lib/dom.js";

const POLL_MS = 2000;
const PATIENCE_MS = 10_000;
let drawnAt = performance.now();
let onDrawn = () => {};

export async function refresh() {
  const { from = "", version = "" } = byId("live").dataset;
  const url = new URL(from, location.href);
  url.searchParams.set("version", version);
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404) return location.reload();
  if (response.status !== 200) return;
  // The server's template has escaped every user's text.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, fresh] = [byId("live"), page.getElementById("live")];
  if (!fresh || Number(fresh.dataset.version) <= Number(old.dataset.version)) return;
  merge(old, fresh);
  drawnAt = performance.now();
  tick();
  onDrawn();
}

/**
 * Changes only what differs, so that a name being typed or a button being pressed stays as it is.
 * @param {Node} old
 * @param {Node} fresh
 */
function merge(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isAlike = old.nodeName === fresh.nodeName && old.childNodes.length === fresh.childNodes.length;
  // A button whose meaning has changed is replaced, so that a press on the old one does nothing.
  if (!(isAlike && old instanceof Element && fresh instanceof Element) || old.nodeName === "BUTTON") {
    old.parentNode?.replaceChild(fresh, old);
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const children = [...old.childNodes];
  for (const [index, child] of [...fresh.childNodes].entries()) merge(children[index], child);
}

function tick() {
  const clock = document.querySelector("[data-seconds]");
  if (!(clock instanceof HTMLElement)) return;
  const passed = "stopped" in clock.dataset ? 0 : (performance.now() - drawnAt) / 1000;
  const left = Math.max(0, Math.round(Number(clock.dataset.seconds) - passed));
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  clock.textContent = parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {() => void} afterEachChange */
export function keepLive(afterEachChange) {
  onDrawn = afterEachChange;
  async function poll() {
    if (!document.hidden) await refresh().catch(() => {});
    setTimeout(poll, POLL_MS);
  }
  setTimeout(poll, POLL_MS);
  setInterval(tick, 500);
  tick();
}
