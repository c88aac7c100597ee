/**
 * Each shown hand's exact chance of winning, over every way to finish the board. A tie is shared.
 *
 * There are 1.7 million boards, but suits matter only in a flush. So boards are first counted by their ranks
 * alone, and then those that give somebody a flush are counted again. No board makes flushes in two suits.
 */

import { flushStrength, plainStrength, rankOf, ranksIn, sizeOf } from "./strength.js";

/** The work stops for a frame to be drawn after this long. */
const SLICE_MS = 4;

/**
 * Visits each choice of ranks, with the number of ways that it can be dealt.
 * @param {number[]} left How many cards of each rank there are to choose from.
 * @param {number} count
 * @param {(ranks: number[], ways: number) => void} visit
 * @param {number[]} chosen
 */
function deal(left, count, visit, chosen = [], from = 0, ways = 1) {
  if (count === 0) return visit(chosen, ways);
  for (let rank = from; rank < left.length; rank += 1) {
    const most = Math.min(count, left[rank]);
    for (let taken = 1, choices = 1; taken <= most; taken += 1) {
      choices = (choices * (left[rank] - taken + 1)) / taken;
      chosen.push(rank);
      deal(left, count - taken, visit, chosen, rank + 1, ways * choices);
    }
    for (let taken = 0; taken < most; taken += 1) chosen.pop();
  }
}

/**
 * @param {number[]} wins
 * @param {number[]} strengths
 * @param {number} boards
 */
function award(wins, strengths, boards) {
  let best = 0;
  let winners = 0;
  for (const each of strengths) {
    if (each > best) winners = 0;
    if (each >= best) winners += 1;
    best = Math.max(best, each);
  }
  for (let hand = 0; hand < wins.length; hand += 1)
    if (strengths[hand] === best) wins[hand] += boards / winners;
}

/**
 * @param {string[][]} hands
 * @param {string[]} board
 */
async function work(hands, board) {
  let sliceEnds = 0;
  const rest = async () => {
    await new Promise((resume) => setTimeout(resume));
    sliceEnds = performance.now() + SLICE_MS;
  };
  const [seen, toCome] = [[...hands.flat(), ...board], 5 - board.length];
  const held = hands.map((hand) => [...hand, ...board].map(rankOf));
  const left = Array.from(
    { length: 13 },
    (_, rank) => 4 - seen.filter((card) => rankOf(card) === rank).length,
  );
  const wins = hands.map(() => 0);

  await rest();
  /** @type {[ranks: number[], ways: number][]} */
  const boards = [];
  deal(left, toCome, (ranks, ways) => boards.push([[...ranks], ways]));
  for (const [ranks, ways] of boards) {
    if (performance.now() > sliceEnds) await rest();
    const plain = held.map((own) => plainStrength(own, ranks));
    award(wins, plain, ways);
  }

  for (const suit of "cdhs") {
    const suited = hands.map((hand) => ranksIn([...hand, ...board], suit));
    const gone = ranksIn(seen, suit);
    const inSuit = left.map((_, rank) => 1 - ((gone >> rank) & 1));
    const offSuit = left.map((cards, rank) => cards - inSuit[rank]);
    /** @type {number[][]} */
    const draws = [];
    for (let count = Math.max(0, 5 - Math.max(...suited.map(sizeOf))); count <= toCome; count += 1)
      deal(inSuit, count, (ranks) => draws.push([...ranks]));
    for (const drawn of draws) {
      if (performance.now() > sliceEnds) await rest();
      const added = drawn.reduce((ranks, rank) => ranks | (1 << rank), 0);
      const flushes = suited.map((own) => flushStrength(own | added));
      const recount = (/** @type {number[]} */ ranks, /** @type {number} */ ways) => {
        const plain = held.map((own) => plainStrength(own, ranks));
        const full = plain.map((each, hand) => Math.max(each, flushes[hand]));
        award(wins, plain, -ways);
        award(wins, full, ways);
      };
      deal(offSuit, toCome - drawn.length, recount, drawn);
    }
  }
  const total = wins.reduce((sum, each) => sum + each);
  // Shared wins leave rounding errors, which would turn "no chance" into "under 1%".
  return wins.map((each) => Math.round((each / total) * 1e9) / 1e9 + 0);
}

/** @type {Map<string, Promise<number[]>>} The table and the sheet ask for the same few positions. */
const recent = new Map();

/**
 * @param {string[][]} hands
 * @param {string[]} board
 * @returns {Promise<number[]>} From 0 to 1.
 */
export function chances(hands, board) {
  const key = `${hands}/${board}`;
  if (recent.size > 20) recent.clear();
  const found = recent.get(key) ?? work(hands, board);
  recent.set(key, found);
  return found;
}

/** @param {number} chance It reads 0% or 100% only if the result is certain. */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}
