/** What the table says of a seat besides its chips. */

import { presenceLabel } from "../board/ring.js";

const STATE_WORDS = { in: "", "all-in": "all-in", folded: "folded", busted: "out" };

/**
 * A seat's status: folded, all-in or out, and whether its player is away.
 * @param {PokerScene} scene
 * @param {number} number
 */
export function statusOf({ view, seats, ended }, number) {
  const [seat, state] = [seats[number], view.states[number]];
  if (seat.waiting) return seat.waiting.why;
  if (seat.resigned) {
    // The campfire's seats have no kind, and no house bot plays them.
    return seat.kind && state === "in" && !ended ? "has left: house bot" : "has left";
  }
  const isMissing = seat.covered || seat.present === false;
  const showsPresence = !ended && (state === "in" || (isMissing && state !== "busted"));
  return [STATE_WORDS[state], showsPresence && presenceLabel(seat)].filter(Boolean).join(", ");
}

/**
 * A seat's score in a run, or null. A run refills the stacks for each hand, so its scores sum to zero.
 * In any other match a seat's score is its stack, which is already shown.
 * @param {PokerView} view
 * @param {number} seat
 */
export function runScore({ scores, stacks }, seat) {
  const isNet = scores?.reduce((sum, score) => sum + score) === 0;
  return isNet && scores.some((score, each) => score !== stacks[each]) ? scores[seat] : null;
}
