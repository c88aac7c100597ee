/** Chips on the move: from a seat to its bet, from the bets to the pot, and from the pot to the winners. */

import { isStill, offset } from "../board/motion.js";
import { html } from "../lib/dom.js";

const FLIGHT_MS = 460;
const BEAT_MS = 45;
const MOST_CHIPS = 7;

/**
 * @typedef {object} Trip
 * @property {DOMRect} from
 * @property {DOMRect} to
 * @property {number} blinds The amount, in big blinds. Each doubling adds a chip.
 * @property {number} [delay]
 */

/**
 * @param {HTMLElement} table
 * @param {Trip[]} trips Measured beforehand, so that the page is laid out only once.
 */
export function sendChips(table, trips) {
  if (isStill()) return;
  const { x, y } = table.getBoundingClientRect();
  for (const { from, to, blinds, delay = 0 } of trips) {
    const count = Math.max(1, Math.min(MOST_CHIPS, 2 + Math.floor(Math.log2(blinds))));
    for (let index = 0; index < count; index += 1) {
      const chip = table.appendChild(html("span", { class: `flying-chip shade-${index % 3}` }));
      chip.style.cssText = `left: ${from.x - x + from.width / 2}px; top: ${from.y - y + from.height / 2 - index * 2}px`;
      const frames = {
        transform: ["translate(0) scale(1.15)", `${offset(to, from)} scale(0.8)`],
        opacity: [0, 1, 1, 1, 1, 1, 0],
      };
      const timing = { duration: FLIGHT_MS, delay: delay + index * BEAT_MS, easing: "ease-in-out" };
      chip.animate(frames, timing).onfinish = () => chip.remove();
    }
  }
}
