/** What the table says of a seat besides its chips. */

import { whereabouts } from "../board/ring.js";

const STATE_WORDS = { in: "", "all-in": "all-in", folded: "folded", busted: "out" };

/**
 * How a seat stands in the hand, and whether its player is there.
 * @param {PokerScene} scene
 * @param {number} number
 */
export function statusOf({ view, seats, ended }, number) {
  const [seat, state] = [seats[number], view.states[number]];
  if (seat.resigned) {
    // The campfire's seats have no kind, and no house bot plays them.
    return seat.kind && state === "in" && !ended ? "has left: house bot" : "has left";
  }
  const isMissing = seat.covered || seat.present === false;
  const showsWhereabouts = !ended && (state === "in" || (isMissing && state !== "busted"));
  return [STATE_WORDS[state], showsWhereabouts && whereabouts(seat)].filter(Boolean).join(", ");
}

/**
 * A run refills the stacks for every hand, and scores the net chips, which add up to nothing.
 * Anywhere else a seat's score is its stack, and this is null.
 * @param {PokerView} view
 * @param {number} seat
 */
export function runScore({ scores, stacks }, seat) {
  const isNet = scores?.reduce((sum, score) => sum + score) === 0;
  return isNet && scores.some((score, each) => score !== stacks[each]) ? scores[seat] : null;
}
