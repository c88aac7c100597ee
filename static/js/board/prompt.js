import { html, refill } from "../lib/dom.js";
import { stretchOf } from "./stretch.js";

const MOST_SENTENCES = 3;

/** The two lines above the hand: what has just happened, and whose turn it is. */
export class Prompt {
  #words = html("p", { role: "status" });
  #latest = html("small", { class: "latest", "aria-hidden": "true" });
  #told = 0;
  #hand = 0;
  element = html("div", { class: "prompt row centred" }, this.#latest, this.#words);

  /**
   * @param {string | undefined} words
   * @param {boolean} isOwnTurn
   */
  say(words, isOwnTurn) {
    this.#words.classList.toggle("yours", isOwnTurn);
    refill(this.#words, [words, isOwnTurn], () => [isOwnTurn && html("b", {}, "Your turn. "), words]);
  }

  /**
   * @template {{ number: number, history: unknown[] }} V
   * @param {V} view
   * @param {(news: V) => string[]} story Turns a view of only the new steps into sentences.
   */
  recap(view, story) {
    const { number, history } = view;
    if (history.length === this.#told && number === this.#hand) return;
    const news = stretchOf(view, number === this.#hand ? this.#told : 0);
    [this.#told, this.#hand] = [history.length, number];
    this.#latest.textContent = story(news).slice(-MOST_SENTENCES).join(" ");
  }
}
