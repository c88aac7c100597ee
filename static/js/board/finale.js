/**
 * The last moments of a hand, which play on the table before the result sheet covers it.
 *
 * The sheet is only made transparent meanwhile, so the keyboard and a screen reader reach it at once. A tap on
 * the table ends the finale, and so does the next hand.
 */

import { isStill } from "./motion.js";
import { addUp } from "./tally.js";

/** A tap sooner than this is the second half of the one that ended the hand. */
const DOUBLE_TAP_MS = 400;

/** @type {{ timers: number[], startedAt: number, onEnd?: () => void } | null} */
let running = null;
/** @type {Set<() => void>} */
const waiting = new Set();

/**
 * @param {number} length In milliseconds.
 * @param {[at: number, act: () => void][]} cues
 * @param {() => void} [onEnd] Called however it ends.
 * @returns {boolean} Whether it plays. It does not under reduced motion, or in a hidden tab.
 */
export function startFinale(length, cues = [], onEnd = undefined) {
  cutFinale();
  if (isStill()) return false;
  const timers = [...cues.map(([at, act]) => setTimeout(act, at)), setTimeout(endFinale, length)];
  running = { timers, startedAt: performance.now(), onEnd };
  document.body.classList.add("in-finale");
  return true;
}

/** Goes straight to the result sheet, and adds up its count. */
export function endFinale() {
  if (!running) return;
  cutFinale();
  for (const sheet of document.querySelectorAll(".sheet:not([hidden])")) addUp(sheet);
}

/** Stops, because the table has moved on. */
export function cutFinale() {
  if (!running) return;
  const { timers, onEnd } = running;
  running = null;
  for (const timer of timers) clearTimeout(timer);
  document.body.classList.remove("in-finale");
  onEnd?.();
  for (const act of waiting) act();
  waiting.clear();
}

/** @param {() => void} act Something that would give the result away. It runs now if there is no finale. */
export function afterFinale(act) {
  if (running) waiting.add(act);
  else act();
}

addEventListener("click", ({ target, timeStamp }) => {
  const isOnTable = target instanceof Element && target.closest("#board");
  if (running && isOnTable && timeStamp - running.startedAt > DOUBLE_TAP_MS) endFinale();
});
addEventListener("keydown", ({ key, repeat, target, timeStamp }) => {
  const isTyping = target instanceof Element && target.closest(".side, dialog");
  const isSince = running && timeStamp > running.startedAt;
  if (isSince && !repeat && !isTyping && ["Enter", "Escape", "Tab"].includes(key)) endFinale();
});
