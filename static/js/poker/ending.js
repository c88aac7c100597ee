/** How a poker hand ends on the table: the hands turn up, the board runs out, and the pots go to the winners. */

import { cutFinale, startFinale } from "../board/finale.js";
import { boardSizes } from "./run-out.js";

/** How long each stage is looked at, by the cards on the board. The wait for the river is the longest. */
const LOOK_MS = /** @type {Record<number, number>} */ ({ 0: 1500, 3: 1600, 4: 1700, 5: 1000 });
const AWARD_MS = 2000;
const UNCALLED_MS = 1000;

export class Ending {
  /** The cards on the board while a showdown is held back. Null once the pots are won, or with no showdown. */
  size = /** @type {number | null} */ (null);
  isRunOut = false;
  isPlaying = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * @param {PokerView} view One that has just got its result.
   * @param {number} seen How much of the board was already on the table.
   */
  start(view, seen) {
    const sizes = view.result?.showdown ? boardSizes(view).filter((size) => size >= seen) : [];
    const show = (/** @type {number | null} */ size) => {
      this.size = size;
      this.#redraw();
    };
    let at = 0;
    /** @type {[number, () => void][]} */
    const cues = sizes.map((size, index) => {
      at += LOOK_MS[size];
      return [at, () => show(sizes[index + 1] ?? null)];
    });
    this.isPlaying = startFinale(at + (sizes.length ? AWARD_MS : UNCALLED_MS), cues, () => {
      if (!this.isPlaying) return;
      this.isPlaying = false;
      show(null);
    });
    this.size = this.isPlaying ? (sizes[0] ?? null) : null;
    this.isRunOut = sizes.length > 1;
  }

  stop() {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.size = null;
    cutFinale();
  }
}
