/** A big moment: a stamp over the table for a second or two, and a tag that stays on the seat afterwards. */

import { html, refill } from "../lib/dom.js";
import { cue } from "../lib/sounds.js";
import { isStill, offset } from "./motion.js";

/**
 * @typedef {"alarm" | "bright" | "good" | "plain"} Tone
 * @typedef {{ words: string, tone: Tone }} Tag
 * @typedef {object} Stamp
 * @property {string} word
 * @property {string} [line] Who did what.
 * @property {Tone} tone
 * @property {import("../lib/sounds.js").Sound} [sound]
 * @property {string} [suit] A letter, for the emblem to show.
 */

const STAMP_MS = 1500;
const GAP = 8;

/** The announcer says all of this in words, so a screen reader is not shown it twice. */
export class Stamps {
  #table;
  #piles;
  /** @type {HTMLElement | undefined} */
  #stamp;
  /** @type {WeakMap<Element, HTMLElement>} */
  #tags = new WeakMap();

  /**
   * @param {HTMLElement} table
   * @param {Element} piles The cards in the middle. A stamp stands above them, so it hides nothing needed for a move.
   */
  constructor(table, piles) {
    this.#table = table;
    this.#piles = piles;
  }

  /**
   * It comes out of the seat, and goes back into it.
   * @param {Stamp} stamp
   * @param {Element} [seat]
   * @param {SVGElement} [emblem]
   */
  show({ word, line, tone, sound }, seat, emblem) {
    this.clear();
    if (sound) cue(sound);
    if (document.hidden) return;
    const words = html("div", {}, html("b", {}, word), line && html("small", {}, line));
    const stamp = html("div", { class: `stamp ${tone}`, "aria-hidden": "true" }, emblem, words);
    this.#stamp = this.#table.appendChild(stamp);
    const [table, piles, size] = [this.#table, this.#piles, stamp].map((each) =>
      each.getBoundingClientRect(),
    );
    const from = seat?.getBoundingClientRect();
    const top = Math.max(0, piles.top - table.top - size.height - GAP);
    stamp.style.top = `${top}px`;
    setTimeout(() => stamp.remove(), STAMP_MS);
    if (isStill()) return;
    const place = new DOMRect(size.x, table.top + top, size.width, size.height);
    const away = { translate: offset(from ?? place, place), scale: 0.25, opacity: 0 };
    const here = { translate: "0 0", scale: 1, opacity: 1 };
    stamp.animate(
      [
        { ...away, easing: "ease-out" },
        { ...here, scale: 1.15, offset: 0.14, easing: "ease-in-out" },
        { ...here, offset: 0.22 },
        { ...here, offset: 0.85, easing: "ease-in" },
        away,
      ],
      { duration: STAMP_MS, fill: "forwards" },
    );
  }

  clear() {
    this.#stamp?.remove();
  }

  /**
   * @param {Element} seat
   * @param {Tag | undefined} tag
   */
  tag(seat, tag) {
    const element = this.#tags.get(seat) ?? html("span", { "aria-hidden": "true" });
    this.#tags.set(seat, element);
    refill(element, tag ?? null, () => {
      element.className = `seat-tag ${tag?.tone}`;
      if (tag && !isStill())
        element.animate({ scale: [0.4, 1.25, 1] }, { duration: 300, easing: "ease-out" });
      return [tag?.words];
    });
    if (!tag) element.remove();
    else if (element.parentElement !== seat) seat.append(element);
  }
}
