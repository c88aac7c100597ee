/** The buttons that copy or share a room's links. */

import { byId, fill, html } from "../lib/dom.js";
import { copy, toastError } from "../lib/feedback.js";
import { api } from "../lib/http.js";

/** @param {RoomPage} page */
export function wireLinks(page) {
  for (const id of ["copy-link", "copy-watch-link"]) {
    document.getElementById(id)?.addEventListener("click", () => copy(page.link, "link"));
  }
  document.getElementById("share")?.addEventListener("click", async () => {
    // Sharing needs HTTPS. Anywhere else the link is copied instead.
    if (!navigator.share) return copy(page.link, "link");
    await navigator.share({ title: `${page.title} on Fairhand`, url: page.link }).catch(() => {});
  });
  byId("personal-link").addEventListener("click", () => showPersonalLink(page).catch(toastError));
}

/** @param {RoomPage} page */
async function showPersonalLink(page) {
  const { path, minutes } = await api("personal-links", {});
  const link = `${new URL(page.link).origin}${path}?next=/t/${page.id}`;
  const warning = `Open this in your other browser within ${minutes} minutes. Whoever opens it plays as you, so keep it to yourself.`;
  fill(byId("personal-link-shown"), html("p", {}, warning), html("p", { class: "hash" }, link));
  await copy(link, "personal link");
}
