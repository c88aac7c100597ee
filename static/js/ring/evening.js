/** What a ring game's state means for the viewer. A chair, and the cards that lie at it, may be two people's. */

import { pageUser } from "../lib/http.js";

/** @typedef {State & { ring: NonNullable<State["ring"]> }} RingState */

/** @param {RingState} state */
export function ownRow({ ring }) {
  return ring.ledger.find((row) => row.user_id === Number(pageUser));
}

/** @param {RingState} state */
export function buyIn({ rules }) {
  return Number(rules.stack);
}

/** @param {RingState} state Whether the viewer was dealt the hand that is in play. */
export function isInHand(state) {
  return state.status === "playing" && state.ring.dealt_in.includes(ownRow(state)?.user_id ?? -1);
}

/** @param {RingState} state */
export function mayRebuy(state) {
  const isShort = (ownRow(state)?.chips ?? 0) < buyIn(state);
  return state.seat !== null && isShort && !state.ending && !isInHand(state);
}

/**
 * Whether the player in the seat has asked not to be dealt in, or has let their time run out.
 * @param {RingState} state
 * @param {number} seat
 */
export function isSittingOut({ ring, seats }, seat) {
  return ring.sitting_out.includes(seat) || seats[seat].covered;
}

/**
 * The state as the board should draw it: each seat shows whoever was dealt its cards.
 * @param {RingState} state
 * @returns {RingState}
 */
export function asDealt(state) {
  const { view, ring, seat, status } = state;
  if (!view.history) return state;
  const rowOf = (/** @type {number | null} */ id) => ring.ledger.find((row) => row.user_id === id);
  const seats = state.seats.map((chair, number) => {
    const [dealt, seated] = [rowOf(ring.dealt_in[number]), rowOf(chair.user_id)];
    if (dealt) return dealt === seated ? chair : { ...chair, name: dealt.name, kind: null, resigned: true };
    const why = isSittingOut(state, number) ? "sitting out" : chair.present ? "next hand" : "away";
    return { ...chair, waiting: seated && { chips: seated.chips, why: seated.chips ? why : "no chips" } };
  });
  const isAtOthersCards = seat !== null && seats[seat].resigned;
  // Between two hands the seeds take only a moment, so the last hand stays on show meanwhile.
  return {
    ...state,
    seats,
    seat: isAtOthersCards ? null : seat,
    status: status === "seeding" ? "between" : status,
  };
}
