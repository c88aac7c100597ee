/** The Friends page, whose lists are fetched again whenever the inbox reports a change. */

import { byId, fill } from "../lib/dom.js";
import { toast, toastError } from "../lib/feedback.js";
import { tie } from "../people.js";
import { inbox } from "./inbox.js";

/** The server sends no news when a friend comes online, leaves or is renamed, so the page also polls. */
const POLL_MS = 20_000;
const DOUBLE_TAP_MS = 400;

const lists = byId("friend-lists");
let drawn = lists.innerHTML.trim();
let latest = 0;
let isSignedOut = false;

async function redraw() {
  if (document.hidden || isSignedOut) return;
  const asked = ++latest;
  // If this fails, the next poll makes up for it.
  const response = await fetch("/friends?lists=1", { redirect: "error" }).catch(() => null);
  const markup = response?.ok && (await response.text()).trim();
  if (!markup || markup === drawn || asked !== latest || isSignedOut) return;
  lists.innerHTML = drawn = markup;
  // The second tap of two must not land on a button that has just moved under the finger.
  lists.inert = true;
  setTimeout(() => lists.removeAttribute("inert"), DOUBLE_TAP_MS);
}

inbox.addEventListener("news", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.type !== "counts") return;
  isSignedOut = false;
  redraw();
});
addEventListener("tied", (event) => {
  event.preventDefault();
  redraw();
});
addEventListener("signedout", () => {
  [isSignedOut, drawn] = [true, ""];
  fill(lists);
});
document.addEventListener("visibilitychange", redraw);
setInterval(redraw, POLL_MS);

const form = /** @type {HTMLFormElement} */ (byId("add-friend"));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = new FormData(form).get("name");
  tie("befriend", { name }).then((relation) => {
    form.reset();
    toast(relation === "friend" ? `You and ${name} are friends.` : `You have asked ${name}.`);
  }, toastError);
});
