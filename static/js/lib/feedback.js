/** Toasts, and copying to the clipboard. */

import { byId, html } from "./dom.js";
import { messageOf } from "./words.js";

const LEAST_TOAST_MS = 3200;
const READING_MS_PER_CHARACTER = 60;
let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = byId("toast");
  element.textContent = message;
  keepAbovePrompt(element);
  clearTimeout(toastTimer);
  const duration = Math.max(LEAST_TOAST_MS, message.length * READING_MS_PER_CHARACTER);
  toastTimer = setTimeout(clearToast, duration);
}

/**
 * At a table, sets `--floor` to the height that the prompt and the hand take at the bottom of the screen.
 * @param {HTMLElement} element
 */
export function keepAbovePrompt(element) {
  const top = document.querySelector(".prompt")?.getBoundingClientRect().top;
  element.style.setProperty("--floor", top ? `${innerHeight - top + 1}px` : "");
}

export function clearToast() {
  byId("toast").replaceChildren();
}

/** @param {unknown} error */
export function toastError(error) {
  toast(messageOf(error));
}

/**
 * @param {string} text
 * @param {string} what
 * @param {(words: string) => void} say Shows the outcome. Pass one in a dialog, which would hide a toast.
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(text, what, say = toast) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is no navigator.clipboard.
    isCopied = copyBySelecting(text);
  }
  say(isCopied ? `The ${what} is copied.` : `This browser would not copy the ${what}. Select it by hand.`);
  return isCopied;
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = html("textarea", { class: "spoken", readonly: true }, text);
  // While a dialog is open, nothing outside it can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  // execCommand reports success even when nothing is selected.
  const isCopied = document.activeElement === field && document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}
