/** The twelve court cards. Each is a bust, drawn once upright and once upside down. */

import { svg } from "../lib/dom.js";

/** @typedef {{ skin: string, hair: string, trim: string, holds: Stroke[] }} House */
/** @typedef {[path: string, colour: string | null, width?: number]} Stroke With a width, it is a line. */

const [GOLD, BRONZE, INK, IVORY, STEEL] = ["#e9b43c", "#a9741a", "#2b2220", "#fffaf0", "#8d9bab"];
const [RUBY, NAVY, TEAL, LEAF] = ["#c8252c", "#27477f", "#1d7a78", "#3d8b4f"];
/** The panel has a notch for each index. */
const PANEL = "M34 6H90q4 0 4 4V83H70V130q0 4-4 4H10q-4 0-4-4V57H30V10q0-4 4-4Z";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
const dot = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {Record<string, House>} They hold an oak staff, a sceptre, a rose and a sword. */
const HOUSES = {
  c: {
    skin: "#b97a50",
    hair: "#2e1f1a",
    trim: TEAL,
    holds: [
      ["M24 68V22", BRONZE, 2.4],
      ["M24 26q-6-8 0-16q6 8 0 16M24 36q8-1 8-10q-8 1-8 10M24 36q-8-1-8-10q8 1 8 10", LEAF],
    ],
  },
  d: {
    skin: "#f6d2b0",
    hair: "#c2662a",
    trim: TEAL,
    holds: [
      ["M24 68V26M20.5 30h7", BRONZE, 2.4],
      ["M24 10l7 9-7 9-7-9z", GOLD],
      ["M24 14.5l3.5 4.5-3.5 4.5-3.5-4.5z", null],
    ],
  },
  h: {
    skin: "#e3ac80",
    hair: "#6b3d22",
    trim: NAVY,
    holds: [
      ["M24 68V24", LEAF, 2],
      ["M24 43q8-1 8-9q-8 1-8 9", LEAF],
      [
        dot(24, 18, 3.6) + dot(20, 21.5, 3.6) + dot(28, 21.5, 3.6) + dot(21.6, 26, 3.6) + dot(26.4, 26, 3.6),
        null,
      ],
      [dot(24, 22.5, 2.3), GOLD],
    ],
  },
  s: {
    skin: "#f0c8a4",
    hair: "#59606e",
    trim: RUBY,
    holds: [
      ["M24 9l3.2 6v36h-6.4V15z", STEEL],
      ["M24 15v35", IVORY, 0.8],
      ["M17.5 51h13M24 51v15", GOLD, 2.8],
    ],
  },
};

/** @type {Record<string, (house: House) => { behind: Stroke[], collar: Stroke[], front: Stroke[] }>} */
const FIGURES = {
  J: ({ hair, trim }) => ({
    behind: [
      ["M-12 26h24q4 12 1 17h-26q-3-5-1-17z", hair],
      ["M-3 22Q-12 6-27 11Q-22 24-6 26z", GOLD],
      ["M-5 24Q-13 15-23 13", BRONZE, 0.8],
    ],
    collar: [["M0 50l-10-5-6 4 10 9zM0 50l10-5 6 4-10 9z", IVORY]],
    front: [
      ["M-10 32q6 0 10-4q4 4 10 4v-7h-20z", hair],
      ["M-13 25q-3-10 12-10q19 0 16 7l-3 3z", trim],
      ["M-12 25.5h24", null, 3.6],
      [dot(-7, 25.5, 2.2), GOLD],
      ["M-2.6 42.5q2.6 2 5.2 0", INK, 0.9],
    ],
  }),
  Q: ({ hair, trim }) => ({
    behind: [["M0 21q-14 0-14 15q0 6-4 11q-3 9 7 9h22q10 0 7-9q-4-5-4-11q0-15-14-15z", hair]],
    collar: [[[-7, -3.8, 0, 3.8, 7].map((x) => dot(x, 54 - (x * x) / 11, 1.6)).join(""), IVORY]],
    front: [
      ["M-11 37q9-3 11-10q2 7 11 10V24h-22z", hair],
      ["M-10 25l-4-9q6 1 8 5q1-6 6-9q5 3 6 9q2-4 8-5l-4 9q-10-3-20 0z", GOLD],
      [dot(0, 10.5, 1.8) + dot(-14.5, 14.5, 1.6) + dot(14.5, 14.5, 1.6) + dot(0, 19.5, 1.7), trim],
      [dot(-10.5, 42, 1.5) + dot(10.5, 42, 1.5), GOLD],
      ["M-3 42.5q3-1.6 6 0q-3 3.2-6 0z", RUBY],
    ],
  }),
  K: ({ hair, trim }) => ({
    behind: [["M-11 25h22q2 9 4 13q2 7-5 7h-20q-7 0-5-7q2-4 4-13z", hair]],
    collar: [
      ["M-9 45l-16 6q2 9 13 9L0 54l12 6q11 0 13-9l-16-6z", IVORY],
      ["M-19 52.5v2M-13 54v2M13 54v2M-13.5 49v1.5M13.5 49v1.5", INK, 1.3],
    ],
    front: [
      ["M-10 35q1 7 5 6q5-3 10 0q4 1 5-6q3 16-10 22q-13-6-10-22z", hair],
      ["M-2.4 44h4.8", IVORY, 1.1],
      ["M-10 22q0-9 10-9t10 9z", trim],
      ["M-12 27l-3-15 8 7 7-10 7 10 8-7-3 15z", GOLD],
      ["M-12 26.5h24", BRONZE, 1.6],
      [dot(0, 20.5, 2) + dot(-8, 22.8, 1.3) + dot(8, 22.8, 1.3), null],
    ],
  }),
};

/**
 * From back to front, round x = 0. A stroke with no colour takes the suit's.
 * @param {string} card
 * @returns {Stroke[]}
 */
function bust([rank, suit]) {
  const house = HOUSES[suit];
  const { behind, collar, front } = FIGURES[rank](house);
  return [
    ...behind,
    ["M-9 46L-25 52Q-34 55-37 62L34 83.2V66Q33 55 25 52L9 46Z", null],
    ["M-9 47H9L13 76.9-13 69.1Z", house.trim],
    ["M-9 47.5L-13 69M9 47.5L13 76", GOLD, 2],
    [dot(-21, 62, 1.3) + dot(-28, 60, 1.3) + dot(20, 73, 1.3) + dot(28, 75.5, 1.3), GOLD],
    ["M-4.5 42h9v6q-4.5 5-9 0z", house.skin],
    ...collar,
    ["M-10 26h20v9q0 12-10 12t-10-12z", house.skin],
    [dot(-6.2, 39.5, 2) + dot(6.2, 39.5, 2), "#e0604a44"],
    [dot(-4.2, 35, 1.25) + dot(4.2, 35, 1.25), INK],
    ["M-6.5 32.2q2-1.3 4.2-.3M6.5 32.2q-2-1.3-4.2-.3M.3 35.5l1 4h-2", INK, 0.7],
    ...front,
    ...house.holds,
    [dot(24, 58, 3.5), house.skin],
  ];
}

/** @param {Stroke} stroke */
function drawn([d, colour, width]) {
  if (!width) return svg("path", { d, fill: colour });
  return svg("path", { d, fill: "none", stroke: colour ?? "currentColor", "stroke-width": width });
}

/** @param {string} card */
export function isCourt(card) {
  return card[0] in FIGURES;
}

/**
 * @param {string} card
 * @param {SVGElement} badge Worn on the chest, round x = 0.
 */
export function court(card, badge) {
  const upright = svg(
    "g",
    { transform: "translate(60)", "stroke-linecap": "round" },
    ...bust(card).map(drawn),
    badge,
  );
  const inverted = svg("g", { transform: "rotate(180 50 70)" }, upright.cloneNode(true));
  return [
    svg("path", { d: PANEL, fill: "#f6e9c8" }),
    drawn([PANEL, BRONZE, 0.8]),
    upright,
    inverted,
    drawn(["M6.5 57L93.5 83", GOLD, 2.4]),
  ];
}
