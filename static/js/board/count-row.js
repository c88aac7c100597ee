import { html, item } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * One seat's row in the result of a hand: its name and `details`, any `cards`, its score, and its lane in the race.
 * @param {string} name
 * @param {{ details: Child[], cards?: Child, total: Child[], change: Child, lane?: Child }} parts
 */
export function countRow(name, { details, cards, total, change, lane }) {
  const who = html("div", { class: "grow" }, html("b", {}, html("bdi", {}, name)), ...details);
  return item(who, cards, html("div", { class: "tally" }, html("b", {}, ...total), change), lane);
}
