import { listed } from "../lib/words.js";
import { sheddingModule } from "../shedding/module.js";
import { COLOURS, cardWords, emblem, FACES, face, faceWord, isWild, LOOKS, PACK } from "./colour-pack.js";

/** @param {string} card */
const colourOrder = (card) => (isWild(card) ? COLOURS.length : COLOURS.indexOf(card[0]));
/** @param {string} card */
const faceOrder = (card) => (isWild(card) ? FACES.length + card.length : FACES.indexOf(card.slice(1)));

export default sheddingModule(
  {
    pack: PACK,
    handSize: () => 7,
    isWild,
    face,
    cardWords,
    orders: [
      { name: "colour", key: (card) => colourOrder(card) * 20 + faceOrder(card) },
      { name: "face", key: (card) => faceOrder(card) * 5 + colourOrder(card) },
    ],
    suit: (letter) => ({ name: LOOKS[letter].name, emblem: emblem(letter) }),
    question: "Call a colour",
    worth: (card) => (isWild(card) ? 50 : /^.\d$/.test(card) ? Number(card[1]) : 20),
    hasCall: true,
    cardsTaken: (text) => (text.startsWith("takes") ? Number(text.split(" ")[1]) : 0),
    wanted(view) {
      const word = faceWord(view.top);
      const sameFace = isWild(view.top) ? [] : [`${word === "8" ? "an" : "a"} ${word}`];
      return listed([LOOKS[view.active].name, ...sameFace, "a wild"], "disjunction");
    },
  },
  {
    aim: "Empty your hand first. The raised cards are those that go. Press Last! when you have two left.",
    howToPlay:
      "Be first to empty your hand. Match the colour in play or the top card’s face. A wild goes on anything and calls a colour. Press Last! as you go down to one card, or you can be caught and draw two. Cards left over count their number, 20 for a skip, reverse or +2, and 50 for a wild.",
    keys: "← and → choose a card, and Enter plays it. 1 to 9 play by position. D draws. Space passes. U calls Last!, or arms the call before your play. C catches. X challenges. S sorts. Enter starts the next hand.",
    showpiece: ["r7", "yrev", "g+2", "bskip", "wild"],
  },
);
