/** What a check found, and how that is shown. */

import { html } from "../lib/dom.js";
import { passesSelfTest } from "./sha256.js";

/** @typedef {{ mark: "pass" | "open" | "fail", words: string, cards?: string[] }} Finding */

const MARKS = { pass: "Passed: ", open: "Open: ", fail: "Failed: " };
/** @type {Record<string, string>} */
const TONES = { pass: "good", fail: "bad" };

/**
 * @param {boolean} holds
 * @param {string} ifSo
 * @param {string} ifNot
 * @returns {Finding}
 */
export function finding(holds, ifSo, ifNot) {
  return holds ? { mark: "pass", words: ifSo } : failed(ifNot);
}

/**
 * @param {string} words
 * @returns {Finding}
 */
export function failed(words) {
  return { mark: "fail", words };
}

/**
 * @param {string} words
 * @returns {Finding}
 */
export function undecided(words) {
  return { mark: "open", words };
}

export function selfTest() {
  return finding(
    passesSelfTest(),
    "This page’s SHA-256 passes the FIPS 180 examples.",
    "This page’s SHA-256 is broken.",
  );
}

/**
 * @param {{ verdict: string, findings: Finding[] }} result
 * @param {string} headline
 * @param {(name: string) => HTMLElement} card
 */
export function reportElements({ verdict, findings }, headline, card) {
  const items = findings.map(({ mark, words, cards }) =>
    html(
      "li",
      { class: mark },
      html("span", { class: "spoken" }, MARKS[mark]),
      words,
      cards && html("div", { class: "shown row wrap" }, ...cards.map((name) => card(name))),
    ),
  );
  return [
    html("p", { class: `notice ${TONES[verdict] ?? ""}`, "data-verdict": verdict }, headline),
    html("ul", { class: "findings stack" }, ...items),
  ];
}
