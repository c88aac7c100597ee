import { cardElement } from "../board/card.js";
import { cardWords, face } from "../games/standard-pack.js";

/** @param {string} name */
export function card(name) {
  return cardElement({ face, cardWords }, name);
}

/**
 * @param {PokerView} view
 * @param {number} amount
 */
export function chips({ scale = 1 }, amount) {
  const digits = Math.log10(scale);
  return (amount / scale).toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/**
 * @param {PokerView} view
 * @param {number} seat
 */
export function stackOf(view, seat) {
  return view.unknown_stacks?.[seat] ? "?" : chips(view, view.stacks[seat]);
}

/**
 * @param {number} index
 * @param {number} pots
 */
export function potName(index, pots) {
  if (pots === 1) return "Pot";
  return index === 0 ? "Main pot" : `Side pot${pots > 2 ? ` ${index}` : ""}`;
}
