/** The daily deal's page: notes the commitments that it shows, counts down, and shares a result. */

import { fill, html } from "../lib/dom.js";
import { copy } from "../lib/feedback.js";
import { counted } from "../lib/words.js";
import { noteCommitment } from "./published.js";

const TICK_MS = 10_000;
const HURRY_MINUTES = 15;

for (const shown of document.querySelectorAll("code[data-published]")) {
  const { game = "", published = "" } = /** @type {HTMLElement} */ (shown).dataset;
  noteCommitment(game, published, shown.textContent ?? "");
}

const share = document.getElementById("share");
share?.addEventListener("click", async () => {
  const text = share.dataset.text ?? "";
  // Sharing needs HTTPS. Anywhere else the result is copied instead.
  if (navigator.share) await navigator.share({ text }).catch(() => {});
  else await copy(text, "result");
});

const timeLeft = document.getElementById("time-left");
if (timeLeft) {
  // The server gives the time that is left, since this device's clock may be wrong.
  const end = Date.now() + Number(timeLeft.dataset.seconds) * 1000;
  const tick = () => fill(timeLeft, countdown(end, Boolean(timeLeft.dataset.played)));
  tick();
  setInterval(tick, TICK_MS);
}

/**
 * @param {number} end
 * @param {boolean} hasPlayed
 */
function countdown(end, hasPlayed) {
  const minutes = Math.ceil((end - Date.now()) / 60_000);
  if (minutes <= 0) return html("a", { href: "" }, "This day has ended. Reload the page.");
  const hours = Math.floor(minutes / 60);
  const span = [hours && counted(hours, "hour"), minutes % 60 && counted(minutes % 60, "minute")];
  const left = span.filter(Boolean).join(" ");
  if (hasPlayed) return `The next deal comes in ${left}, at midnight UTC.`;
  const warning = minutes <= HURRY_MINUTES ? " A try counts only if you finish it by then." : "";
  return `The day ends in ${left}, at midnight UTC.${warning}`;
}
