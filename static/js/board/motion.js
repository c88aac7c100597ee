/**
 * Card animations. Each card is already in its final place, so an animation can safely be skipped.
 *
 * A card's place is its `translate` and `rotate`, and its motion is its `transform`. The browser can run one
 * animation of that by itself, while the page is busy.
 */

import { cardBack } from "./card.js";

const FLIGHT = { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)" };
const FLIP = { duration: 420, easing: "ease-in-out" };
const AT_REST = "rotate(0deg) translate(0)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ card: Element, from: DOMRect, delay?: number, isFaceDown?: boolean }} Arrival */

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
  return `translate(${x * share}px, ${y * share}px)`;
}

/**
 * Straightens a card before it moves, or it would travel along its own tilt.
 * @param {Element} card
 * @param {string} transform
 */
function level(card, transform) {
  return `rotate(calc(-1 * ${getComputedStyle(card).rotate.replace("none", "0deg")})) ${transform}`;
}

/**
 * Moves cards to their places. One that starts face down turns over on the way.
 * @param {Arrival[]} arrivals All are measured before any moves, so that the page is laid out only once.
 */
export function flyIn(arrivals) {
  if (reducedMotion.matches) return;
  const starts = arrivals.map(({ card, from }) => level(card, offset(from, card.getBoundingClientRect())));
  for (const [index, { card, delay = 0, isFaceDown }] of arrivals.entries()) {
    if (isFaceDown) turnUp(card, delay, starts[index]);
    else card.animate({ transform: [starts[index], "none"] }, { ...FLIGHT, delay, fill: "backwards" });
  }
}

/**
 * Turns a card face up.
 * @param {Element} card
 */
export function turnUp(card, delay = 0, start = AT_REST) {
  if (reducedMotion.matches) return;
  /** @type {KeyframeAnimationOptions} */
  const timing = { ...FLIP, delay, fill: "backwards" };
  card.animate({ transform: [`${start} rotateY(180deg)`, `${AT_REST} rotateY(0deg)`] }, timing);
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
  const frames = { transform: ["none", `${offset(to, from)} scale(0.4)`], opacity: [1, 1, 0] };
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
  const transform = [dragged || "translate(0)", end].map((each) => level(card, each));
  return card.animate(
    { transform },
    { ...FLIGHT, ...(reducedMotion.matches && { duration: 0 }), fill: "forwards" },
  );
}

/**
 * Returns a dragged card to its place, unless it is on its way somewhere else.
 * @param {HTMLElement} card
 */
export function springBack(card) {
  const dragged = letGo(card);
  if (dragged && !reducedMotion.matches) card.animate({ transform: [dragged, "none"] }, FLIGHT);
}

/**
 * @param {HTMLElement} card
 * @returns {string} How far it had been dragged, or "".
 */
function letGo(card) {
  return card.style.removeProperty("transform");
}

/** @param {Element[]} elements About to be removed. Their animations would run on, and ask for frames. */
export function stopMotion(elements) {
  for (const motion of elements.flatMap((each) => each.getAnimations({ subtree: true }))) motion.cancel();
}

/** @param {HTMLElement} element */
export function pulse(element) {
  if (!reducedMotion.matches) element.animate({ transform: ["none", "scale(1.25)", "none"] }, 500);
}

/** @param {HTMLElement} element */
export function shake(element) {
  const transform = [0, -6, 5, -3, 0].map((x) => `translateX(${x}px)`);
  if (!reducedMotion.matches) element.animate({ transform }, 280);
}
