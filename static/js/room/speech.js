/** Table talk: a line of chat shows by the seat that said it, and your own avatar offers the quick phrases. */

import { button, byId, fill, html } from "../lib/dom.js";

const LEAST_SHOWN_MS = 4000;
const READING_MS_PER_CHARACTER = 70;
const LONGEST = 60;

/** @param {number | null} seat */
function seatElement(seat) {
  return byId("board").querySelector(`[data-seat="${seat}"]`);
}

/**
 * @param {number} seat
 * @param {ChatMessage} message
 * @returns {boolean} Whether the seat is in view.
 */
export function speak(seat, { id, text }) {
  const element = seatElement(seat);
  if (!element) return false;
  const letters = [...text];
  const words = letters.length > LONGEST ? `${letters.slice(0, LONGEST).join("")}…` : text;
  const bubble = html(
    "p",
    { class: "speech", "data-message": id, "aria-hidden": "true", dir: "auto" },
    words,
  );
  element.querySelector(".speech")?.remove();
  element.append(bubble);
  setTimeout(() => bubble.remove(), Math.max(LEAST_SHOWN_MS, words.length * READING_MS_PER_CHARACTER));
  return !document.querySelector(".sheet:not([hidden])");
}

/** @param {number} id Of a message that has been edited, deleted or hidden. */
export function takeBack(id) {
  document.querySelector(`.speech[data-message="${id}"]`)?.remove();
}

export class PhraseMenu {
  #menu = html("div", { class: "phrase-menu", role: "group", "aria-label": "Quick phrases", hidden: true });
  #opener = html("button", {
    class: "phrase-opener",
    type: "button",
    "aria-label": "Say something",
    "aria-expanded": "false",
    title: "Say something",
    onclick: () => this.#setOpen(Boolean(this.#menu.hidden)),
  });
  #element = html("div", { class: "phrases-at-seat" }, this.#opener, this.#menu);

  /** @param {(phrase: string) => void} say */
  constructor(say) {
    this.say = say;
    document.addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof Node && this.#element.contains(target))) this.#setOpen(false);
    });
    this.#element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#close();
      // These would otherwise also be taken as moves.
      if (event.key === "Enter" || event.key === " ") event.stopPropagation();
    });
  }

  /** @param {string[]} phrases None, for somebody who may not write. */
  offer(phrases) {
    this.#element.hidden = !phrases.length;
    const choose = (/** @type {string} */ phrase) => {
      this.#close();
      this.say(phrase);
    };
    fill(this.#menu, ...phrases.map((phrase) => button(phrase, () => choose(phrase), "small")));
  }

  /** @param {number | null} seat The viewer's own. */
  moveTo(seat) {
    const portrait = seatElement(seat)?.querySelector(".portrait");
    if (!portrait) this.#element.remove();
    else if (!portrait.contains(this.#element)) portrait.append(this.#element);
  }

  #close() {
    this.#setOpen(false);
    this.#opener.focus();
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#menu.hidden = !open;
    this.#opener.setAttribute("aria-expanded", `${open}`);
  }
}
