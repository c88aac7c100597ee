/** Announcements for screen readers. They are appended to a log, so that none interrupts another. */

import { html } from "./dom.js";

const MOST_KEPT = 12;
const log = document.body.appendChild(html("div", { class: "spoken", id: "announcer", role: "log" }));

/** @param {(string | null | undefined | false)[]} sentences */
export function announce(...sentences) {
  const words = sentences.filter(Boolean).join(" ");
  if (words) log.append(html("p", {}, words));
  if (log.childElementCount > MOST_KEPT) log.firstElementChild?.remove();
}
