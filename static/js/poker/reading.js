/** Describes the poker table in sentences, for screen readers. */

import { cardWords } from "../games/standard-pack.js";
import { listed, signed, YOU } from "../lib/words.js";
import { chips, stackOf } from "./cards.js";
import { runScore, statusOf } from "./status.js";
import { handName } from "./strength.js";

/**
 * @param {PokerView} view
 * @param {number} seat
 */
export function readHand(view, seat) {
  const verb = view.states[seat] === "folded" ? "folded" : "hold";
  const made = verb === "hold" && view.board.length ? ` ${handName([...view.hand, ...view.board])}.` : "";
  return `You ${verb} the ${listed(view.hand.map(cardWords))}, and have ${stackOf(view, seat)} chips.${made}`;
}

/**
 * @param {PokerScene} scene
 * @param {Names} names
 */
export function readTable(scene, names) {
  const { view } = scene;
  const seats = names.map((name, seat) => {
    if (view.players?.[seat] === null) return "";
    const score = runScore(view, seat);
    const facts = [
      `${stackOf(view, seat)} chips`,
      view.bets[seat] > 0 && `${chips(view, view.bets[seat])} bet`,
      view.button === seat && "the button",
      statusOf(scene, seat),
      score !== null && `a score of ${signed(score)}`,
    ];
    return `${name}: ${facts.filter(Boolean).join(", ")}.`;
  });
  const mover = view.turn === null ? null : names[view.turn];
  return [
    view.board.length ? `The board is the ${listed(view.board.map(cardWords))}.` : "No board cards yet.",
    `The pot is ${chips(view, view.pot_total)}.`,
    mover !== null && (mover === YOU ? "You are to act." : `${mover} is to act.`),
    ...seats,
    `The blinds are ${chips(view, view.blinds.small)} and ${chips(view, view.blinds.big)}.`,
    view.blinds.ante && `The ante is ${chips(view, view.blinds.ante)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
