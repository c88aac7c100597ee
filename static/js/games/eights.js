import { listed } from "../lib/words.js";
import { sheddingModule } from "../shedding/module.js";
import { cardWords, emblem, face, PACK, RANKS, rankWord, SUIT_WORDS } from "./standard-pack.js";

/** @param {string} card */
const isWild = (card) => card[0] === "8";
/** @param {string} card Black and red alternate. */
const suitOrder = (card) => "shcd".indexOf(card[1]);
/** @param {string} card */
const rankOrder = (card) => (isWild(card) ? RANKS.length : RANKS.indexOf(card[0]));

export default sheddingModule(
  {
    pack: PACK,
    handSize: (seats) => (seats === 2 ? 7 : 5),
    isWild,
    face,
    cardWords,
    orders: [
      { name: "suit", key: (card) => (isWild(card) ? 100 : 0) + suitOrder(card) * 20 + rankOrder(card) },
      { name: "rank", key: (card) => rankOrder(card) * 4 + suitOrder(card) },
    ],
    suit: (letter) => ({ name: `${SUIT_WORDS[letter]}s`, emblem: emblem(letter) }),
    question: "Call a suit",
    worth: (card) => (isWild(card) ? 50 : card[0] === "A" ? 1 : Number(card[0]) || 10),
    hasCall: false,
    cardsTaken: (text) => (text.startsWith("takes") ? Number(text.split(" ")[1]) : Number(text === "draw")),
    wanted(view) {
      const rank = rankWord(view.top);
      const sameRank = isWild(view.top) ? [] : [`${rank === "ace" ? "an" : "a"} ${rank}`];
      return listed([`a ${SUIT_WORDS[view.active]}`, ...sameRank, "an eight"], "disjunction");
    },
  },
  {
    aim: "Empty your hand first. The raised cards are those that go, and eights are wild.",
    howToPlay:
      "Be first to empty your hand. Match the suit in play or the top card’s rank. An eight goes on anything and calls a suit. Cards left over count 50 for an eight, 10 for a picture, 1 for an ace, and otherwise their number.",
    keys: "← and → choose a card, and Enter plays it. 1 to 9 play by position. D draws. Space passes. S sorts. Enter starts the next hand.",
    showpiece: ["Ac", "Kd", "5s", "Qh", "8s"],
  },
);
