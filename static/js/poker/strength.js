/** Ranks and names poker hands, for display only: the server decides who wins. */

const RANKS = "23456789TJQKA";
const WORDS = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const ACE = 12;
const WHEEL = 0b1_0000_0000_1111;
const [HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH] = Array(9).keys();

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]);

/**
 * A set of ranks is 13 bits, with the two lowest.
 * @param {string[]} cards
 * @param {string} suit
 */
export function ranksIn(cards, suit) {
  return cards.reduce((ranks, card) => (card[1] === suit ? ranks | (1 << rankOf(card)) : ranks), 0);
}

/** @param {number} ranks */
export function sizeOf(ranks) {
  let size = 0;
  for (let left = ranks; left; left &= left - 1) size += 1;
  return size;
}

/**
 * @param {number} ranks
 * @param {number} count
 */
function highest(ranks, count) {
  let kept = ranks;
  for (let extra = sizeOf(ranks) - count; extra > 0; extra -= 1) kept &= kept - 1;
  return kept;
}

/** @param {number} ranks Gives the top rank of their best straight, as a set, or 0. */
function straightIn(ranks) {
  const tops = ranks & (ranks << 1) & (ranks << 2) & (ranks << 3) & (ranks << 4);
  return tops ? highest(tops, 1) : Number((ranks & WHEEL) === WHEEL) << 3;
}

/** A hand's strength is one number, higher for a better hand: its kind, the ranks that make it, and the rest. */
const strength = (/** @type {number} */ kind, /** @type {number} */ main, rest = 0) =>
  (kind << 26) | (main << 13) | rest;

/** @param {number} ranks Those held in one suit. Fewer than five have no strength. */
export function flushStrength(ranks) {
  if (sizeOf(ranks) < 5) return 0;
  const top = straightIn(ranks);
  return top ? strength(STRAIGHT_FLUSH, top) : strength(FLUSH, highest(ranks, 5));
}

/** @param {number[]} held Each card's rank. Suits are ignored. */
export function plainStrength(held, more = /** @type {number[]} */ ([])) {
  let once = 0;
  let twice = 0;
  let thrice = 0;
  let four = 0;
  for (let index = 0; index < held.length + more.length; index += 1) {
    const rank = 1 << (index < held.length ? held[index] : more[index - held.length]);
    four |= thrice & rank;
    thrice |= twice & rank;
    twice |= once & rank;
    once |= rank;
  }
  if (four) return strength(QUADS, four, highest(once ^ four, 1));
  const trips = highest(thrice, 1);
  if (trips && twice !== trips) return strength(FULL_HOUSE, trips, highest(twice ^ trips, 1));
  const top = straightIn(once);
  if (top) return strength(STRAIGHT, top);
  if (trips) return strength(TRIPS, trips, highest(once ^ trips, 2));
  const pairs = highest(twice, 2);
  if (pairs & (pairs - 1)) return strength(TWO_PAIR, pairs, highest(once ^ pairs, 1));
  return pairs ? strength(PAIR, pairs, highest(once ^ pairs, 3)) : strength(HIGH, highest(once, 5));
}

/** @param {string[]} cards Two to seven. The words are those of engine/holdem/naming.py. */
export function handName(cards) {
  const flushes = [..."cdhs"].map((suit) => flushStrength(ranksIn(cards, suit)));
  const best = Math.max(plainStrength(cards.map(rankOf)), ...flushes);
  const [kind, main, rest] = [best >> 26, (best >> 13) & 0x1fff, best & 0x1fff];
  const word = (/** @type {number} */ ranks) => WORDS[31 - Math.clz32(ranks)];
  const plural = (/** @type {number} */ ranks) => (word(ranks) === "six" ? "sixes" : `${word(ranks)}s`);
  if (kind === STRAIGHT_FLUSH && main === 1 << ACE) return "Royal flush";
  return [
    `High card, ${word(main)}`,
    `Pair of ${plural(main)}`,
    `Two pair, ${plural(main)} and ${plural(main & -main)}`,
    `Three of a kind, ${plural(main)}`,
    `Straight, ${word(main)} high`,
    `Flush, ${word(main)} high`,
    `Full house, ${plural(main)} full of ${plural(rest)}`,
    `Four of a kind, ${plural(main)}`,
    `Straight flush, ${word(main)} high`,
  ][kind];
}
