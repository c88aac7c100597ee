export const YOU = "You\u200b"; // No name can contain U+200B, so this differs from a player named You.

/**
 * @param {Seat[]} seats
 * @param {number | null} own
 * @returns {Names}
 */
export function namesOf(seats, own) {
  return seats.map((seat, number) => (number === own ? YOU : (seat.name ?? "")));
}

/**
 * "Ada wins", "You win".
 * @param {string} name
 * @param {string} verb
 */
export function does(name, verb) {
  if (name === YOU) return `You ${verb}`;
  return `${name} ${verb}${/(s|ch|o)$/.test(verb) ? "es" : "s"}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} type
 */
export function listed(items, type = "conjunction") {
  // Intl.ListFormat loads its locale data on first use, which would hold up the first deal.
  const pair = [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean);
  return pair.join(type === "conjunction" ? " and " : " or ");
}

/** @param {number} number */
export function figure(number) {
  return number.toLocaleString("en").replace("-", "−");
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${figure(number)}` : figure(number || 0);
}

/** @param {number} place A place at a table, from 1 to 10. */
export function ordinal(place) {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** @param {string} words */
export function capitalised(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
