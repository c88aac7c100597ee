/** Words for the stretches of a replay in which a bot played a person's seat. */

import { stretchOf } from "../board/stretch.js";

/**
 * @typedef {{ move: number, step: number, seat: number, why: keyof typeof REASONS | null }} Change
 * @typedef {PastHand & { stand_ins?: Change[] }} ReplayedHand
 */

const REASONS = {
  away: "is away or out of time",
  resigned: "has resigned",
  kicked: "was removed by the host",
  left: "has left the match",
  late: "has yet to arrive",
};

/**
 * Who made each seat's latest moves: the person, or a bot for them.
 * @param {Names} names
 * @param {ReplayedHand} hand
 * @param {number} move
 */
export function playersAt(names, hand, move) {
  // Ignore a change of player that came after this move. A change at the deal applies from the start.
  const until = Math.min(Math.max(move, hand.first_move + 1), hand.last_move);
  const changes = (hand.stand_ins ?? []).filter((change) => change.move < until);
  return renamed(names, changes);
}

/**
 * Why a seat's place does not follow its score, and what a bot did for it.
 * @param {Seat[]} seats
 */
export function seatNotes(seats) {
  return seats.flatMap(({ name, note }) => (note ? [`${name}: ${note}`] : []));
}

/**
 * Wraps a game module, so that its history also says when a bot took over a seat or gave it back.
 * @param {GameModule} game
 * @param {ReplayedHand[]} hands
 * @returns {GameModule}
 */
export function withStandIns(game, hands) {
  return {
    ...game,
    count(view, names) {
      const hand = hands[view.number - 1];
      return game.count(hand, playersAt(names, hand, hand.last_move));
    },
    story(view, names) {
      const hand = hands[view.number - 1];
      const changes = (hand.stand_ins ?? []).filter(({ step }) => step <= view.history.length);
      return [...changes, null].flatMap((change, index) => {
        const stretch = stretchOf(view, changes[index - 1]?.step ?? 0, change?.step);
        const told = game.story(stretch, renamed(names, changes.slice(0, index)));
        return change ? [...told, inWords(change, names, hand)] : told;
      });
    },
  };
}

/**
 * @param {Names} names
 * @param {Change[]} changes
 */
function renamed(names, changes) {
  return names.map((name, seat) =>
    changes.findLast((change) => change.seat === seat)?.why ? `Bot for ${name}` : name,
  );
}

/**
 * @param {Change} change
 * @param {Names} names
 * @param {ReplayedHand} hand
 */
function inWords({ seat, why, move }, names, hand) {
  const wasLate = hand.stand_ins?.find((change) => change.seat === seat)?.why === "late";
  if (!why) return `${names[seat]} ${wasLate ? "takes over from the bot" : "is back"}.`;
  return `${names[seat]} ${REASONS[why]}${move < hand.last_move ? ", so a bot plays the seat" : ""}.`;
}
