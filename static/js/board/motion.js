/** Card animations. Each card is already in its final place, so an animation can safely be skipped. */

import { cardBack } from "./card.js";

const FLIGHT = { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)" };
const FLIP = { duration: 420, easing: "ease-in-out" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether to leave motion out: the player has asked for that, or cannot see the page. */
export function isStill() {
  return reducedMotion.matches || document.hidden;
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function offset(from, to, share = 1) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `${x * share}px ${y * share}px`;
}

/**
 * Slides a card from `from` to its place, without turning it over.
 * @param {Element} card
 * @param {DOMRect} from
 */
export function slideIn(card, from, delay = 0) {
  if (reducedMotion.matches) return;
  const translate = [offset(from, card.getBoundingClientRect()), "0 0"];
  card.animate({ translate }, { ...FLIGHT, delay, fill: "backwards" });
}

/**
 * Moves a card from `from` to its place. It starts face down and turns over on the way.
 * @param {Element} card
 * @param {DOMRect} from
 */
export function flyIn(card, from, delay = 0) {
  if (reducedMotion.matches) return;
  slideIn(card, from, delay);
  turnUp(card, delay);
}

/**
 * Turns a card face up where it lies.
 * @param {Element} card
 */
export function turnUp(card, delay = 0) {
  if (reducedMotion.matches) return;
  /** @type {KeyframeAnimationOptions} */
  const timing = { ...FLIP, delay, fill: "backwards" };
  card.animate({ transform: ["rotateY(180deg)", "rotateY(0deg)"] }, { ...timing, composite: "add" });
  card.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, { ...timing, pseudoElement: "::after" });
}

/**
 * A face-down card goes from the stock to a seat.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function flyOut(from, to, delay = 0) {
  if (reducedMotion.matches) return;
  const card = cardBack();
  card.classList.add("flying");
  card.style.cssText = `left: ${from.x}px; top: ${from.y}px; --card-width: ${from.width}px`;
  document.body.append(card);
  const frames = { translate: ["0 0", offset(to, from)], scale: [1, 0.4], opacity: [1, 1, 0] };
  card.animate(frames, { ...FLIGHT, delay }).onfinish = () => card.remove();
}

/**
 * Starts moving a card before the server confirms the move. The card stays there until the returned animation
 * is cancelled.
 * @param {HTMLElement} card
 * @param {Element} to
 * @param {number} share How much of the distance to move, from 0 to 1.
 */
export function moveTowards(card, to, share) {
  const dragged = letGo(card);
  const end = offset(to.getBoundingClientRect(), card.getBoundingClientRect(), dragged ? 1 : share);
  const translate = [dragged || "0 0", end];
  return card.animate(
    { translate },
    { ...FLIGHT, ...(reducedMotion.matches && { duration: 0 }), fill: "forwards" },
  );
}

/**
 * Returns a dragged card to its place, unless it is on its way somewhere else.
 * @param {HTMLElement} card
 */
export function springBack(card) {
  const dragged = letGo(card);
  if (dragged && !reducedMotion.matches) card.animate({ translate: [dragged, "0 0"] }, FLIGHT);
}

/**
 * @param {HTMLElement} card
 * @returns {string} How far it had been dragged, or "".
 */
function letGo(card) {
  return card.style.removeProperty("translate");
}

/** @param {HTMLElement} element */
export function pulse(element) {
  if (!reducedMotion.matches) element.animate({ scale: [1, 1.25, 1] }, 500);
}

/** @param {HTMLElement} element */
export function shake(element) {
  if (!reducedMotion.matches) element.animate({ translate: ["0", "-6px", "5px", "-3px", "0"] }, 280);
}
