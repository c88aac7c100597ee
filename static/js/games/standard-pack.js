/** The faces of the 52 cards, drawn in a box of 100 by 140. */

import { svg } from "../lib/dom.js";
import { court, isCourt } from "./courts.js";

export const RANKS = "A23456789TJQK";
const SUITS = "cdhs";
export const PACK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** @type {Record<string, string>} */
export const SUIT_WORDS = { c: "club", d: "diamond", h: "heart", s: "spade" };
const RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split(" ");

/** @type {Record<string, string>} Each fills a square from -50 to 50. */
const SUIT_PATHS = {
  c: "M0-47a22 22 0 0 1 16 37a22 22 0 1 1-12 31C5 33 9 41 17 48H-17C-9 41-5 33-4 21a22 22 0 1 1-12-31A22 22 0 0 1 0-47Z",
  d: "M0-49Q17-21 39 0Q17 21 0 49Q-17 21-39 0Q-17-21 0-49Z",
  h: "M0 46C-10 29-46 8-46-18C-46-36-34-44-23-44C-12-44-3-37 0-25C3-37 12-44 23-44C34-44 46-36 46-18C46 8 10 29 0 46Z",
  s: "M0-48C10-30 44-12 44 12C44 26 34 33 24 33C15 33 8 28 4 21C5 33 9 41 17 48H-17C-9 41-5 33-4 21C-8 28-15 33-24 33C-34 33-44 26-44 12C-44-12-10-30 0-48Z",
};

/** @type {Record<string, number[][]>} The heights of the pips: in both side columns, and in the middle. */
const PIPS = {
  2: [[], [38, 102]],
  3: [[], [36, 70, 104]],
  4: [[38, 102], []],
  5: [[38, 102], [70]],
  6: [[36, 70, 104], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size, upright = y <= 70) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${upright ? 0 : 180})`;
  return svg("path", { d: SUIT_PATHS[suit], transform });
}

/** @param {string} card */
function middle(card) {
  const [rank, suit] = card;
  if (rank === "A") return [pip(suit, 50, 70, 46)];
  if (isCourt(card)) return court(card, svg("g", { fill: "#fffaf0" }, pip(suit, 0, 64, 12)));
  const [sides, centre] = PIPS[rank];
  return [
    ...sides.flatMap((y) => [pip(suit, 38, y, 15), pip(suit, 62, y, 15)]),
    ...centre.map((y) => pip(suit, 50, y, sides.length ? 15 : 24)),
  ];
}

/** @param {string} card */
export function face(card) {
  const [rank, suit] = card;
  const squeeze = rank === "T" ? { textLength: 26, lengthAdjust: "spacingAndGlyphs" } : {};
  const corners = [null, "rotate(180 50 70)"].map((transform) =>
    svg(
      "g",
      { transform },
      svg("text", { x: 16, y: 29, "font-size": 29, ...squeeze }, rank === "T" ? "10" : rank),
      pip(suit, 16, 45, 21),
    ),
  );
  return svg("svg", { viewBox: "0 0 100 140", class: `suit-${suit}` }, ...middle(card), ...corners);
}

/** @param {string} suit */
export function emblem(suit) {
  const attributes = { viewBox: "-50 -50 100 100", class: `emblem suit-${suit}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: SUIT_PATHS[suit] }));
}

/** @param {string} card */
export function rankWord([rank]) {
  return RANK_WORDS[RANKS.indexOf(rank)];
}

/** @param {string} card */
export function cardWords(card) {
  return `${rankWord(card)} of ${SUIT_WORDS[card[1]]}s`;
}
