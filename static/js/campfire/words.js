import { listed, namesOf, YOU } from "../lib/words.js";

export const DEALINGS = {
  blind: "The deal is blind: nobody knows the deck",
  dealer: "The dealer could see every card",
};

/** @param {CampfireState} table */
export const otherDealing = ({ dealing }) => (dealing === "blind" ? "dealer" : "blind");

/** @param {CampfirePlayer[]} players */
export const namesOfPlayers = (players) => players.map(({ name, is_you }) => (is_you ? YOU : name));

/** @param {CampfireScene} scene */
export const namesIn = ({ seats, seat }) => namesOf(seats, seat);

/**
 * @param {CampfireScene} scene
 * @param {number[]} seats
 */
export const whoIn = (scene, seats) => listed(seats.map((seat) => namesIn(scene)[seat]));

/**
 * The check's result, in a sentence.
 * @param {LastHand} last
 * @returns {{ tone: string, words: string }}
 */
export function verdictOf({ check, cheats, scene }) {
  const who = whoIn(scene, cheats);
  const [tone, words] = {
    pass: ["good", "The deal checks out."],
    tampered: ["bad", `The check failed: ${who} tampered with the deal.`],
    "two-faced": ["bad", `${who} signed two different stories of this hand.`],
    overruled: ["bad", "The deal checks out, but a majority signed a result that differs from the replay."],
    unrevealed: ["", "The hand was never revealed, so its deal cannot be checked."],
    waiting: ["", "This device is still fetching the end of the hand, to check it."],
  }[check.verdict];
  return { tone, words };
}
