import { stack } from "../lib/dom.js";
import { PokerBoard } from "../poker/board.js";
import { card } from "../poker/cards.js";
import { count } from "../poker/count.js";
import { readHand, readTable } from "../poker/reading.js";
import { retrace } from "../poker/retrace.js";
import { moveWords, story } from "../poker/story.js";
import { cardWords, PACK } from "./standard-pack.js";

/** A cast. This module gets only poker views, but the GameModule type cannot say so. */
const asPoker = (/** @type {unknown} */ view) => /** @type {PokerView} */ (view);

/** @type {GameModule} */
export default {
  aim: "The best five cards, of your two and the table’s five, take the pot. Call to stay in, or fold.",
  howToPlay:
    "Make the best five cards from your own two and the five on the table, or bet until everybody else folds. The chips are play chips: they reset with every match, and nothing is bought, kept or cashed out.",
  keys: "F folds. C checks or calls. R bets or raises by the amount shown, which ← and → change, and 1 to 4 set to the least, half the pot, the pot and all-in. A is check or fold in advance. Enter starts the next hand.",
  showpiece: ["Ts", "Js", "Qs", "Ks", "As"],
  pack: PACK,
  seedsAtTheEnd: true,
  card,
  cardWords,
  moveWords: (move, view) => moveWords(move, asPoker(view)),
  sounds: {
    fold: "slide",
    check: "knock",
    call: "chips",
    bet: "chips",
    raise: "chips",
    flop: "deal",
    turn: "card",
    river: "card",
  },
  createBoard: (root, send) => new PokerBoard(root, send),
  story: (view, names) => story(asPoker(view), names),
  readHand: ({ view, seat }) => readHand(asPoker(view), seat ?? 0),
  readTable: (scene, names) => readTable({ ...scene, view: asPoker(scene.view) }, names),
  hasWon: (view, seat) => Boolean(asPoker(view).result?.pots.some((pot) => pot.winners.includes(seat))),
  count(view, names, rules) {
    const counted = count(asPoker(view), names, rules);
    return {
      headline: counted.headline,
      get rows() {
        return stack(...counted.rows);
      },
    };
  },
  retrace: (shuffle, { previous, leg }, seen) =>
    retrace(shuffle, previous && asPoker(previous), seen, asPoker(seen.facts), leg),
};
