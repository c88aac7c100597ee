/** The aim of the game, shown over the board, until a newcomer has made a first move. */

import { announce } from "../lib/announce.js";
import { button, byId, fill, html } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

export class Welcome {
  #element = byId("welcome");
  #key;
  #aim;

  /**
   * @param {GameModule} game
   * @param {Page} page
   */
  constructor(game, page) {
    this.#key = `welcomed:${page.game}`;
    this.#aim = game.aim;
    const close = button("✕", () => this.dismiss(), "small");
    close.setAttribute("aria-label", "Hide this tip");
    const rules = html("a", { href: `/rules/${page.game}`, target: "_blank" }, "The rules");
    fill(this.#element, html("p", {}, `${game.aim} `, rules), close);
  }

  /** @param {State} state */
  show({ seat, status }) {
    const isWanted = seat !== null && status === "playing" && !recall(this.#key, false);
    if (isWanted && this.#element.hidden) announce(this.#aim, "H reads your hand, and T the table.");
    this.#element.hidden = !isWanted;
  }

  dismiss() {
    if (!this.#element.hidden) remember(this.#key, true);
    this.#element.hidden = true;
  }
}
