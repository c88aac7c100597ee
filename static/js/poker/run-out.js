/** A showdown arrives whole. These take it apart again, so that it can be shown a card at a time. */

import { chances, percent } from "./chances.js";

/** @type {Record<number, string>} By the number of cards on the board. */
export const STREETS = { 0: "Pre-flop", 3: "Flop", 4: "Turn", 5: "River" };

/**
 * The size of the board when the betting ended, and after each street since.
 * @param {PokerView} view Of a showdown.
 */
export function boardSizes({ history }) {
  const lastMove = history.findLastIndex(([seat]) => seat !== null);
  const streets = history.slice(0, lastMove).filter(([seat]) => seat === null).length;
  return [0, 3, 4, 5].slice(streets);
}

/**
 * What each seat takes from the pots.
 * @param {PokerView} view
 */
export function winnings({ stacks, result }) {
  const won = stacks.map(() => 0);
  for (const { winners, shares } of result?.pots ?? [])
    for (const [index, seat] of winners.entries()) won[seat] += shares[index];
  return won;
}

/**
 * The scene as it stood with `size` cards on the board, the hands face up, and the pots not yet won.
 * @param {PokerScene} scene Of a showdown.
 * @param {number} size
 * @returns {PokerScene}
 */
export function rewound(scene, size) {
  const { view } = scene;
  const { shown, gains } = /** @type {Showdown} */ (view.result);
  const won = winnings(view);
  const unseen = [3, 4, 5].filter((each) => each > size).length;
  return {
    ...scene,
    ended: false,
    legal: [],
    faceUp: scene.faceUp ?? shown.map((hand) => hand?.cards ?? []),
    view: {
      ...view,
      board: view.board.slice(0, size),
      history: view.history.slice(0, view.history.length - unseen),
      stacks: view.stacks.map((chips, seat) => chips - won[seat]),
      scores: view.scores?.map((score, seat) => score - gains[seat]),
      result: null,
    },
  };
}

/**
 * @param {PokerView} view Of a showdown.
 * @param {number} size Cards on the board.
 * @returns {Promise<Map<number, { words: string, leads: boolean }>>} By seat, for the hands that were shown.
 */
export async function chancesAt({ result, board }, size) {
  const shown = (result?.shown ?? []).flatMap((hand, seat) => (hand ? [{ seat, cards: hand.cards }] : []));
  const found = await chances(
    shown.map(({ cards }) => cards),
    board.slice(0, size),
  );
  const best = Math.max(...found);
  return new Map(
    shown.map(({ seat }, at) => [seat, { words: percent(found[at]), leads: found[at] === best }]),
  );
}
