import { counted, listed, YOU } from "../lib/words.js";
import { carriesCall, withoutCall } from "./call.js";

/** @type {Record<string, string>} The moves whose words differ from their notation. */
const MOVES = { last: "say Last!", catch: "catch the missing call" };

/** @type {Record<string, (name: string) => string>} */
const SENTENCES = {
  pass: (name) => `${name} passed.`,
  recycle: () => "The discards were shuffled into a new stock.",
  last: (name) => `${name} called Last!`,
  catch: (name) => `${name} caught the missing call.`,
  challenge: (name) => `${name} challenged.`,
  guilty: (name) => `${name} had the colour: guilty.`,
  innocent: (name) => `${name} did not have the colour.`,
  skipped: (name) => `${name} ${name === YOU ? "were" : "was"} skipped.`,
  reversed: () => "Play changed direction.",
  out: (name) => `${name} ${name === YOU ? "are" : "is"} out of the hand.`,
};

/**
 * A hand's history in sentences, oldest first. Draws in a row make one sentence.
 * @param {Shedding} game
 * @param {View} view
 * @param {Names} names
 */
export function story(game, view, names) {
  const sentences = /** @type {string[]} */ ([]);
  let drawn = 0;
  for (const [index, [seat, text]] of view.history.entries()) {
    const [verb, ...rest] = text.split(" ");
    const [nextSeat, nextText = ""] = view.history[index + 1] ?? [];
    drawn += game.cardsTaken(text);
    const deed = view.jump_ins?.includes(index) ? "jumped in with" : "played";
    if (verb === "play") sentences.push(play(game, `${names[seat]} ${deed}`, rest));
    else if (verb === "hands")
      sentences.push(
        rest.length > 2
          ? "Every hand was passed on."
          : `${listed(rest.map((each) => names[Number(each)]))} swapped hands.`,
      );
    else if (verb in SENTENCES) sentences.push(SENTENCES[verb](names[seat]));
    else if (drawn && !(nextSeat === seat && nextText === "draw")) {
      sentences.push(`${names[seat]} drew ${drawn > 1 ? counted(drawn, "card") : "a card"}.`);
      drawn = 0;
    }
  }
  return sentences;
}

/**
 * @param {Shedding} game
 * @param {string} opening Such as "Ada played".
 * @param {string[]} words What follows "play".
 */
function play(game, opening, [card, ...rest]) {
  const called = game.isWild(card) ? ` and called ${game.suit(rest[0]).name}` : "";
  return `${opening} the ${game.cardWords(card)}${called}.${rest.includes("last") ? " Last!" : ""}`;
}

/**
 * @param {Shedding} game
 * @param {string} move
 * @param {Names} names
 */
export function moveWords(game, move, names) {
  const [verb, card, choice] = withoutCall(move).split(" ");
  if (verb !== "play") return MOVES[verb] ?? verb;
  const deeds = [
    `play the ${game.cardWords(card)}`,
    choice && (game.isWild(card) ? `call ${game.suit(choice).name}` : `swap with ${names[Number(choice)]}`),
    carriesCall(move) && MOVES.last,
  ];
  return listed(deeds.filter((deed) => typeof deed === "string"));
}
