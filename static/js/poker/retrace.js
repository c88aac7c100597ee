/** For the deal check: deals a re-derived pack, and compares it with what was shown. */

import { PACK } from "../games/standard-pack.js";

/** @param {PokerView} view */
const seatsIn = (view) => view.states.flatMap((state, seat) => (state === "busted" ? [] : [seat]));

/**
 * @param {number[]} seats
 * @param {number} from
 */
function goingLeft(seats, from) {
  return [...seats.filter((seat) => seat > from), ...seats.filter((seat) => seat <= from)];
}

/**
 * Who is dealt in, in order. A server that could move the button or drop a seat could choose the cards,
 * so both are worked out from the hand before, or from a leg that was shown before the seeds were given.
 * @param {number} seats
 * @param {PokerView | null | undefined} previous
 * @param {LegFields} [leg]
 */
function dealingOrder(seats, previous, leg) {
  const given = leg?.stacks?.flatMap((chips, seat) => (chips ? [seat] : []));
  if (!previous) return goingLeft(given ?? [...Array(seats).keys()], leg?.button ?? seats - 1);
  const playing = given ?? seatsIn(previous).filter((seat) => !previous.result?.busted.includes(seat));
  // The button goes far enough for the big blind to move on.
  const order = goingLeft(playing, previous.button);
  const round = goingLeft([...Array(seats).keys()], previous.button);
  const passed = round
    .slice(0, round.indexOf(previous.blinds.big_seat) + 1)
    .filter((s) => playing.includes(s));
  return goingLeft(playing, order[Math.max(0, passed.length - (playing.length === 2 ? 1 : 2))]);
}

/**
 * @param {(cards: string[]) => void} shuffle
 * @param {PokerView | null | undefined} previous
 * @param {SeenHand} seen
 * @param {PokerView | undefined} facts
 * @param {LegFields} [leg] If one starts with this hand.
 * @returns {Retraced}
 */
export function retrace(shuffle, previous, seen, facts, leg) {
  const shuffled = [...PACK];
  shuffle(shuffled);
  const cards = shuffled.toReversed();
  const seats = facts?.states.length ?? 0;
  const order = dealingOrder(seats, previous, leg);
  const dealt = Array.from({ length: seats }, (_, seat) => {
    const index = order.indexOf(seat);
    return index < 0 ? [] : [cards[index], cards[order.length + index]];
  });
  const board = seen.history.flatMap(([seat, text]) => (seat === null ? text.split(" ").slice(1) : []));
  const runout = cards.slice(2 * order.length);
  const shown = /** @type {Showdown | null} */ (/** @type {unknown} */ (seen.result))?.shown ?? [];
  /** @type {[what: string, told: string[], derived: string[]][]} */
  const comparisons = [
    ["the board was", board, runout.slice(0, board.length)],
    ["the button was on seat", [`${(facts?.button ?? 0) + 1}`], [`${(order.at(-1) ?? 0) + 1}`]],
  ];
  for (const { seat, hand, top } of seen.sights) {
    const onTable = top ? top.split(" ") : [];
    comparisons.push(["you were shown the board", onTable, runout.slice(0, onTable.length)]);
    if (seat !== null) comparisons.push(["you were shown", hand, dealt[seat]]);
  }
  for (const [seat, hand] of shown.entries()) {
    if (hand) comparisons.push([`seat ${seat + 1} showed`, hand.cards, dealt[seat]]);
  }
  const [what, told, derived] = comparisons.find(([, one, other]) => one.join() !== other.join()) ?? [];
  return {
    shuffled,
    dealt,
    mismatch: what ? `${what} ${told?.join(" ")}, and the shuffle gives ${derived?.join(" ")}` : null,
  };
}
