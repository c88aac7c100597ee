/** Lets a card be dragged as well as tapped. */

import { springBack } from "./motion.js";

/** A finger may wander this many pixels, and still be tapping. */
const SLACK = 10;

/**
 * @typedef {object} Drag
 * @property {HTMLElement} [card] What moves, if not the element that is pressed.
 * @property {(x: number, y: number) => boolean} isFarEnough Whether letting go at this offset makes a move.
 * @property {() => void} onDrop
 */

/**
 * @param {HTMLElement} handle
 * @param {Drag} drag
 */
export function draggable(handle, { card = handle, isFarEnough, onDrop }) {
  /** @type {PointerEvent | null} */
  let press = null;
  let hasMoved = false;

  handle.classList.add("draggable");
  handle.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    [press, hasMoved] = [event, false];
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    hasMoved ||= Math.hypot(x, y) > SLACK;
    if (!hasMoved) return;
    card.style.transform = `translate(${x}px, ${y}px)`;
    card.classList.add("dragged");
    card.classList.toggle("would-drop", isFarEnough(x, y));
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    handle.addEventListener(ending, (event) => {
      if (event.pointerId !== press?.pointerId) return;
      press = null;
      const isDropped = ending === "pointerup" && card.classList.contains("would-drop");
      card.classList.remove("dragged", "would-drop");
      if (isDropped) onDrop();
      springBack(card);
    });
  }
  // A mouse sends a click after a drag. A click from the keyboard has no `detail`.
  handle.addEventListener(
    "click",
    (click) => hasMoved && click.detail && click.stopImmediatePropagation(),
    true,
  );
}
