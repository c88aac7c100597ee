/** @typedef {{ move: number, view: View, face_up: { hands: string[][] } }} Frame */

/** Every frame holds its hand's whole history, so the cache is emptied once it has this many steps. */
const STEPS_KEPT = 1_000_000;

/** Every position of a match in a row: each deal, and then each move. Pages of them load as they are reached. */
export class Timeline {
  /** @type {Map<string, Frame>} */
  #loaded = new Map();
  #steps = 0;

  /**
   * @param {PastHand[]} hands
   * @param {(hand: number, seat: number, move: number) => Promise<{ frames: Frame[] }>} load
   */
  constructor(hands, load) {
    this.load = load;
    this.hands = hands;
    this.last = (hands.at(-1)?.last_move ?? 0) + hands.length - 1;
  }

  /** @param {PastHand} hand */
  startOf(hand) {
    return hand.first_move + hand.number - 1;
  }

  /** @param {number} index */
  handAt(index) {
    return this.hands.findLast((hand) => this.startOf(hand) <= index) ?? this.hands[0];
  }

  /**
   * @param {number} move The number of moves made so far in the match.
   * @param {number} number The hand. One hand's end and the next deal have the same `move`.
   */
  indexOf(move, number) {
    const within = this.hands.filter((hand) => hand.first_move <= move && move <= hand.last_move);
    const hand = within.find((each) => each.number === number) ?? within[0];
    return hand ? move + hand.number - 1 : 0;
  }

  /**
   * @param {number} index
   * @param {number} seat
   */
  async frame(index, seat) {
    const key = `${index} ${seat}`;
    if (!this.#loaded.has(key)) {
      const { number } = this.handAt(index);
      this.#keep((await this.load(number, seat, index - number + 1)).frames, seat);
    }
    return /** @type {Frame} */ (this.#loaded.get(key));
  }

  /**
   * @param {Frame[]} frames
   * @param {number} seat
   */
  #keep(frames, seat) {
    if (this.#steps > STEPS_KEPT) {
      this.#loaded.clear();
      this.#steps = 0;
    }
    for (const frame of frames) {
      this.#loaded.set(`${frame.move + frame.view.number - 1} ${seat}`, frame);
      this.#steps += frame.view.history.length;
    }
  }
}
