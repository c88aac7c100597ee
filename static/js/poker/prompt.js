import { Prompt } from "../board/prompt.js";
import { chips } from "./cards.js";
import { story } from "./story.js";

export class PokerPrompt extends Prompt {
  /**
   * @param {PokerScene} scene
   * @param {Names} names
   */
  show(scene, names) {
    const { view, legal, live } = scene;
    const price = view.to_call ? `${chips(view, view.to_call)} to call.` : "Nothing to call.";
    this.say(legal.length ? price : this.#news(scene, names), legal.length > 0);
    // Leave out the steps that deal the board, since those cards are on screen.
    this.recap(view, (news) =>
      live ? story({ ...news, history: news.history.filter(([seat]) => seat !== null) }, names) : [],
    );
  }

  /**
   * @param {PokerScene} scene
   * @param {Names} names
   */
  #news({ view, live, seat, ended }, names) {
    if (ended) return "";
    if (!live) return story(view, names).at(-1);
    if (view.states[seat ?? 0] === "busted" && !view.players) return "You are out of the match";
    return view.turn === null || view.turn === seat ? "" : `${names[view.turn]} to act`;
  }
}
