/** The player's preferences, kept in this browser. An input named `prefer-NAME` edits one. */

import { recall, remember } from "./storage.js";

const DEFAULTS = {
  sound: true,
  "four-colours": false,
  /** Single letters and digits as shortcuts, which speech input can set off by accident. */
  shortcuts: true,
  /** A bot's pause, as a percentage of the usual one. */
  pace: 100,
  /** Which of a game's ways to sort a hand. */
  order: 0,
  /** These two are numbered in css/felts.css and css/cards.css. */
  felt: 0,
  back: 0,
};

/** @typedef {keyof typeof DEFAULTS} Name */

/** @type {(() => void)[]} */
const listeners = [];

/**
 * @template {Name} N
 * @param {N} name
 * @returns {(typeof DEFAULTS)[N]}
 */
export function preference(name) {
  const value = recall(name, DEFAULTS[name]);
  return typeof value === typeof DEFAULTS[name] ? value : DEFAULTS[name];
}

/**
 * @param {Name} name
 * @param {boolean | number} value
 */
export function prefer(name, value) {
  remember(name, value);
  for (const listener of listeners) listener();
}

/** @param {number} seconds A bot's usual pause. */
export function pacedMs(seconds) {
  return (seconds * 1000 * preference("pace")) / 100;
}

/** @param {() => void} listener Called now, and after every change. */
export function followPreferences(listener) {
  listeners.push(listener);
  listener();
}

followPreferences(() => {
  const { classList, dataset } = document.documentElement;
  classList.toggle("four-colours", preference("four-colours"));
  Object.assign(dataset, { felt: preference("felt"), back: preference("back") });
});

for (const name of /** @type {Name[]} */ (Object.keys(DEFAULTS))) {
  for (const field of document.getElementsByName(`prefer-${name}`)) {
    if (!(field instanceof HTMLInputElement)) continue;
    const isSwitch = field.type === "checkbox";
    field.addEventListener("change", () => prefer(name, isSwitch ? field.checked : Number(field.value)));
    followPreferences(() => {
      field.checked = preference(name) === (isSwitch || Number(field.value));
    });
  }
}
