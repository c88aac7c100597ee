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
const GAP = 12;
const USUAL_HEIGHT = 80;

/** The announcer says all of this in words, so a screen reader is not shown it twice. */
export class Stamps {
  #table;
  #piles;
  /** @type {HTMLElement | undefined} */
  #stamp;
  /** @type {Animation | undefined} */
  #motion;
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
    const [table, piles] = [this.#table, this.#piles].map((each) => each.getBoundingClientRect());
    const from = seat?.getBoundingClientRect();
    // Its height is known from the style sheet, which saves laying the page out again.
    stamp.style.top = `max(0px, ${piles.top - table.top - GAP}px - 2.3em)`;
    this.#stamp = this.#table.appendChild(stamp);
    if (isStill()) return void setTimeout(() => stamp.remove(), STAMP_MS);
    const place = new DOMRect(table.x, piles.top - USUAL_HEIGHT, table.width, USUAL_HEIGHT);
    const away = { transform: `${offset(from ?? place, place)} scale(0.25)`, opacity: 0 };
    const here = { transform: "translate(0) scale(1)", opacity: 1 };
    this.#motion = stamp.animate(
      [
        { ...away, easing: "ease-out" },
        { ...here, transform: "translate(0) scale(1.15)", offset: 0.14, easing: "ease-in-out" },
        { ...here, offset: 0.22 },
        { ...here, offset: 0.85, easing: "ease-in" },
        away,
      ],
      { duration: STAMP_MS, fill: "forwards" },
    );
    this.#motion.onfinish = () => stamp.remove();
  }

  clear() {
    this.#motion?.cancel();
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
        element.animate(
          { transform: ["scale(0.4)", "scale(1.25)", "none"] },
          { duration: 300, easing: "ease-out" },
        );
      return [tag?.words];
    });
    if (!tag) element.remove();
    else if (element.parentElement !== seat) seat.append(element);
  }
}
