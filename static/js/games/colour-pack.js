/** The faces of Last Card's 108 cards. Every colour has a shape, so players need not tell colours apart. */

import { svg } from "../lib/dom.js";

export const COLOURS = "rygb";
export const FACES = [..."0123456789", "skip", "rev", "+2"];
export const PACK = [
  ...[...COLOURS].flatMap((colour) =>
    FACES.flatMap((face) => Array(face === "0" ? 1 : 2).fill(colour + face)),
  ),
  ...Array(4).fill("wild"),
  ...Array(4).fill("wild4"),
];

/** @type {Record<string, { name: string, fill: string, tone: string, path: string }>} Paths fill -50 to 50. */
export const LOOKS = {
  r: { name: "red", fill: "#de3730", tone: "#9e1b1e", path: "M0-46a46 46 0 1 0 .1 0z" },
  y: {
    name: "yellow",
    fill: "#ffc414",
    tone: "#ffe88f",
    path: "M-4-47q4-6 8 0l45 79q3 8-5 8h-88q-8 0-5-8z",
  },
  g: {
    name: "green",
    fill: "#16a04f",
    tone: "#0a6632",
    path: "M-33-41h66q8 0 8 8v66q0 8-8 8h-66q-8 0-8-8v-66q0-8 8-8z",
  },
  b: {
    name: "blue",
    fill: "#2470e6",
    tone: "#133f9c",
    path: "M-5-48q5-5 10 0l43 43q5 5 0 10l-43 43q-5 5-10 0l-43-43q-5-5 0-10z",
  },
};
const DARK_INK = "#252a36";
const WILD_FILL = "#3a2670";

/** @type {Record<string, string>} Two chevrons, and a U-turn. */
const SIGNS = {
  skip: "M-34-28l26 28-26 28M6-28l26 28-26 28",
  rev: "M-26 36v-44a23 23 0 0 1 46 0v38M0 14l20 22 20-22",
};
/** @type {Record<string, string>} */
const FACE_WORDS = { skip: "skip", rev: "reverse", "+2": "draw-two" };

/** @param {string} card */
export function isWild(card) {
  return card.startsWith("wild");
}

/**
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function shape(colour, x, y, size) {
  const { path, fill } = LOOKS[colour];
  return svg("path", { d: path, fill, transform: `translate(${x} ${y}) scale(${size / 100})` });
}

/**
 * A number or a sign, centred on a point.
 * @param {string} value
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} ink
 */
function mark(value, x, y, size, ink) {
  if (value in SIGNS) {
    const transform = `translate(${x} ${y}) scale(${size / 108})`;
    const pen = { fill: "none", "stroke-width": 15, "stroke-linecap": "round", "stroke-linejoin": "round" };
    return svg("path", { d: SIGNS[value], stroke: ink, transform, ...pen });
  }
  const fontSize = value.length > 1 ? size * 0.76 : size;
  return svg("text", { x, y: y + fontSize * 0.36, "font-size": fontSize, fill: ink }, value);
}

/** @param {string} card */
function wildFace(card) {
  const cluster = (/** @type {number[]} */ [x, y, gap, size]) =>
    [...COLOURS].map((colour, i) => shape(colour, x + (i % 2 ? gap : -gap), y + (i < 2 ? -gap : gap), size));
  return [
    svg("rect", { width: 100, height: 140, fill: WILD_FILL }),
    mark(card === "wild4" ? "+4" : "W", 22, 21, card === "wild4" ? 30 : 26, "#fff"),
    ...cluster([19, 47, 6, 11]),
    ...cluster([57, 95, 18, 33]),
  ];
}

/** @param {string} card */
function colouredFace(card) {
  const [colour, value] = [card[0], card.slice(1)];
  const { path, fill, tone } = LOOKS[colour];
  const isYellow = colour === "y";
  const ink = isYellow ? DARK_INK : "#fff";
  return [
    svg("rect", { width: 100, height: 140, fill }),
    svg("path", { d: path, fill: tone, transform: `translate(52 94) scale(.8)` }),
    mark(value, 52, isYellow ? 104 : 94, isYellow ? 40 : 50, ink),
    mark(value, value === "+2" ? 22 : 18, 20, 31, ink),
    svg("path", { d: path, fill: ink, transform: "translate(18 46) scale(.18)" }),
  ];
}

/** @param {string} card */
export function face(card) {
  const rim = svg("rect", {
    width: 100,
    height: 140,
    rx: 8.5,
    fill: "none",
    stroke: "#fff9",
    "stroke-width": 3,
  });
  const parts = isWild(card) ? wildFace(card) : colouredFace(card);
  return svg("svg", { viewBox: "0 0 100 140", class: "solid" }, ...parts, rim);
}

/** @param {string} colour */
export function emblem(colour) {
  return svg(
    "svg",
    { viewBox: "-50 -50 100 100", class: "emblem", "aria-hidden": "true" },
    shape(colour, 0, 0, 100),
  );
}

/** @param {string} card A coloured one. */
export function faceWord(card) {
  return FACE_WORDS[card.slice(1)] ?? card.slice(1);
}

/** @param {string} card */
export function cardWords(card) {
  if (isWild(card)) return card === "wild" ? "wild" : "wild draw-four";
  return `${LOOKS[card[0]].name} ${faceWord(card)}`;
}
