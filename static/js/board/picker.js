import { button, fill, html } from "../lib/dom.js";
import { keepAbovePrompt } from "../lib/feedback.js";

/** @typedef {{ move: string, key?: string, label: string, emblem?: SVGElement }} Choice */

/** Asks which of several moves with one card is meant. */
export class Picker {
  element = html("dialog", { class: "picker" });
  /** @type {Choice[]} */
  #choices = [];
  #onChoose;

  /** @param {(move: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    addEventListener("resize", () => keepAbovePrompt(this.element));
    this.element.addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const choice = this.#choices.find((each) => each.key === key) ?? this.#choices[Number(key) - 1];
      if (choice && this.element.open && !event.repeat && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.#choose(choice);
      }
    });
  }

  /**
   * @param {string} question
   * @param {Choice[]} choices
   */
  ask(question, choices) {
    // Reopen it if it is open: replacing the focused button would leave the focus outside the dialog.
    this.element.close();
    this.#choices = choices;
    const buttons = choices.map((choice) => {
      // The second half of a double click on the card must not land on a choice.
      const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && this.#choose(choice);
      return html("button", { "data-move": choice.move, onclick }, choice.emblem, choice.label);
    });
    this.element.setAttribute("aria-label", question);
    fill(
      this.element,
      html("h2", {}, question),
      html("div", { class: "choices row wrap centred" }, ...buttons),
      button("Cancel", () => this.element.close(), "small"),
    );
    keepAbovePrompt(this.element);
    this.element.showModal();
  }

  /** @param {string[]} legal */
  closeUnlessLegal(legal) {
    if (!this.#choices.some((choice) => legal.includes(choice.move))) this.element.close();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.element.close();
    this.#onChoose(choice.move);
  }
}
