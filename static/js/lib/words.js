export const YOU = "You\u200b"; // No name can contain U+200B, so this differs from a player named You.

/** @param {Partial<Seat>} seat */
export function isBot({ bot, kind }) {
  return Boolean(bot) || kind === "bot";
}

/**
 * What a page calls a player. The bots' accounts have names such as `fern_bot`, which is Fern.
 * @param {Partial<Seat>} seat
 */
export function properName(seat) {
  const plant = isBot(seat) && /^([a-z]+)_bot$/.exec(seat.name ?? "")?.[1];
  return plant ? capitalised(plant) : (seat.name ?? "");
}

/**
 * @template {{ seats: Seat[] }} S
 * @param {S} state
 * @returns {S}
 */
export function withProperNames(state) {
  const names = namesOf(state.seats, null);
  return {
    ...state,
    seats: state.seats.map((seat, n) => (isBot(seat) ? { ...seat, name: names[n] } : seat)),
  };
}

/**
 * A person may be called Fern too. The bot then keeps its account's name, so that sentences stay clear.
 * @param {Seat[]} seats
 * @param {number | null} own
 * @returns {Names}
 */
export function namesOf(seats, own) {
  const people = seats.filter((seat) => !isBot(seat)).map((seat) => seat.name?.toLowerCase());
  return seats.map((seat, number) => {
    if (number === own) return YOU;
    const name = properName(seat);
    return people.includes(name.toLowerCase()) ? (seat.name ?? "") : name;
  });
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
