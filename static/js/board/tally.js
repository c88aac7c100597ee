/**
 * Makes a count add up. Every element holds its final words from the start, and the figures on the way are
 * only painted over them. So a screen reader, or a page that never calls `addUp`, has the right result.
 */

import { html } from "../lib/dom.js";
import { cue } from "../lib/sounds.js";
import { isStill } from "./motion.js";

export const ROLL_MS = 700;
const ROLL_STEPS = 14;

/** @type {WeakMap<Element, () => void>} */
const parts = new WeakMap();

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {() => void} play
 */
function part(element, play) {
  parts.set(element, play);
  element.dataset.tally = "";
  return element;
}

/** @param {Element} root Plays each part inside it, once. */
export function addUp(root) {
  for (const element of root.querySelectorAll("[data-tally]")) {
    if (!isStill()) parts.get(element)?.();
    parts.delete(element);
  }
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number} at Milliseconds into the count, as everywhere here.
 * @param {boolean} [ticks] Whether it makes a sound.
 */
export function arriving(element, at, ticks = false) {
  return part(element, () => {
    const frames = { opacity: [0, 1], transform: ["translateY(-8px) scale(1.25)", "none"] };
    element.animate(frames, { delay: at, duration: 200, easing: "ease-out", fill: "backwards" });
    if (ticks) setTimeout(() => element.closest("[hidden]") || cue("tick"), at);
  });
}

/**
 * A figure that shows each of `steps` from its time on, and ends on the last.
 * @param {[at: number, words: string][]} steps
 */
export function stepping(steps) {
  const cover = html("span", { "aria-hidden": "true" });
  const element = html("span", { class: "stepping" }, cover, html("span", {}, steps[steps.length - 1][1]));
  return part(element, () => {
    const [[, first], ...later] = steps;
    if (later.length) cover.dataset.now = first;
    for (const [index, [at, words]] of later.entries()) {
      const isLast = index === later.length - 1;
      setTimeout(
        () => (isLast ? cover.removeAttribute("data-now") : cover.setAttribute("data-now", words)),
        at,
      );
    }
  });
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} at
 * @param {(value: number) => string} words
 */
export function rolling(from, to, at, words) {
  const last = from === to ? 0 : ROLL_STEPS;
  return stepping(
    Array.from({ length: last + 1 }, (_, step) => {
      const share = 1 - (1 - step / ROLL_STEPS) ** 2;
      const value = step === last ? to : Math.round(from + (to - from) * share);
      return [at + (step * ROLL_MS) / ROLL_STEPS, words(value)];
    }),
  );
}

/**
 * A seat's lane in the race. The stretch that this hand added or took away has its own colour.
 * @param {number} from A share of the way, from 0 to 1.
 * @param {number} to
 * @param {number} at
 */
export function lane(from, to, at) {
  const scale = (/** @type {number} */ share) => `scaleX(${Math.min(1, Math.max(0, share))})`;
  const [change, kept] = [html("i", { class: to < from ? "given-up" : "gained" }), html("i")];
  change.style.transform = scale(Math.max(from, to));
  kept.style.transform = scale(Math.min(from, to));
  const element = html("div", { class: "lane", "aria-hidden": "true" }, change, kept);
  if (from === to) return element;
  return part(element, () =>
    (to < from ? kept : change).animate(
      { transform: [scale(from), scale(to)] },
      { delay: at, duration: ROLL_MS, easing: "ease-out", fill: "backwards" },
    ),
  );
}
