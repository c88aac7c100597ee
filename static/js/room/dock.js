/** The strip under the table, with which somebody who holds no cards gets into the game. */

import { byId, refill } from "../lib/dom.js";

/** @typedef {{ words: string, label?: string, act?: () => void }} Offer */

export class Dock {
  #form = byId("dock");
  /** @type {Offer | null} */
  #offer = null;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#form.addEventListener("submit", (event) => {
      // For a visitor with no name, the form is posted. The server makes a guest and sends them back here.
      if (!page.known) return;
      event.preventDefault();
      this.#offer?.act?.();
    });
  }

  /** @param {Offer | null} offer */
  show(offer) {
    this.#offer = offer;
    this.#form.hidden = !offer;
    byId("dock-controls").hidden = !offer?.label;
    refill(byId("dock-words"), offer?.words, () => [offer?.words]);
    refill(byId("dock-button"), offer?.label, () => [offer?.label]);
  }
}
