import { cardElement } from "../board/card.js";
import { SheddingBoard } from "./board.js";
import { count } from "./count.js";
import { readHand, readTable } from "./reading.js";
import { retrace } from "./retrace.js";
import { moveWords, story } from "./story.js";

/**
 * Makes a whole game module out of what is particular to one shedding game.
 * @param {Shedding} game
 * @param {Pick<GameModule, "aim" | "howToPlay" | "keys" | "showpiece">} about
 * @returns {GameModule}
 */
export function sheddingModule(game, about) {
  return {
    ...about,
    pack: game.pack,
    card: (name) => cardElement(game, name),
    cardWords: game.cardWords,
    moveWords: (move, _, names) => moveWords(game, move, names),
    sounds: { play: "card", draw: "slide", takes: "slide", pass: "knock", last: "knock", catch: "knock" },
    createBoard: (root, send) => new SheddingBoard(game, root, send),
    story: (view, names) => story(game, view, names),
    readHand: (scene) => readHand(game, scene),
    readTable: (scene, names) => readTable(game, scene, names),
    hasWon: (view, seat) => view.result?.winner === seat,
    count: (view, names, rules) => count(game, view, names, rules),
    retrace: (shuffle, table, seen) => retrace(game, shuffle, table, seen),
  };
}
