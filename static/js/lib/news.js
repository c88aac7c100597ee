/** The banner in the corner of any page. There is one at a time. */

import { button, grow, html } from "./dom.js";

/** @param {{ title: string, text: string, link: string, label: string }} news */
export function showNews({ title, text, link, label }) {
  document.querySelector(".news")?.remove();
  const words = grow(html("b", {}, html("bdi", {}, title)), html("bdi", {}, text.slice(0, 140)));
  const close = button("✕", () => banner.remove(), "small");
  close.setAttribute("aria-label", "Dismiss");
  const banner = html(
    "div",
    { class: "news row", role: "alert" },
    words,
    html("a", { class: "button small primary", href: link }, label),
    close,
  );
  return document.body.appendChild(banner);
}
