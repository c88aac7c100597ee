/** The poker table. It holds no rules: it draws a view and offers the moves that it is given. */

import { flyIn } from "../board/motion.js";
import { fill, html, onShortcut, refill } from "../lib/dom.js";
import { counted, listed, namesOf } from "../lib/words.js";
import { card, chips, potName } from "./cards.js";
import { Controls } from "./controls.js";
import { PokerPrompt } from "./prompt.js";
import { Seats } from "./seats.js";

const BOARD_SIZE = 5;

export class PokerBoard {
  #seats = new Seats();
  #pots = html("div", { class: "pots stack centred" });
  #slots = Array.from({ length: BOARD_SIZE }, () => html("div", { class: "slot" }));
  #blinds = html("small", { class: "blinds" });
  #prompt = new PokerPrompt();
  #hole = html("div", { class: "hole-cards", role: "group", "aria-label": "Your cards" });
  #isLive = false;

  /**
   * @param {HTMLElement} root
   * @param {(move: string) => void} send
   */
  constructor(root, send) {
    this.controls = new Controls(send);
    const community = html(
      "div",
      { class: "community", role: "group", "aria-label": "Board" },
      ...this.#slots,
    );
    this.own = html("div", { class: "own-place" }, this.#seats.own, this.#hole, this.controls.advance);
    this.element = html(
      "div",
      { class: "table-grid poker", hidden: true },
      ...this.#seats.edges,
      html("div", { class: "centre row wrap centred" }, this.#pots, community, this.#blinds),
      this.#prompt.element,
      this.own,
      this.controls.element,
    );
    fill(root, this.element);
    onShortcut((key, event) => this.#isLive && this.#onKey(key, event));
  }

  /** @param {Scene} anyScene */
  draw(anyScene) {
    const scene = /** @type {PokerScene} */ (/** @type {unknown} */ (anyScene));
    const { view, seat, live } = scene;
    const names = namesOf(scene.seats, live ? seat : null);
    this.#isLive = live;
    this.element.hidden = false;
    this.element.classList.toggle("crowded", scene.seats.length > 4);
    this.own.hidden = seat === null;
    this.controls.element.hidden = this.controls.advance.hidden =
      !live || view.states[seat ?? 0] === "busted";
    this.#seats.show(scene);
    this.#hole.classList.toggle("folded", view.states[seat ?? -1] === "folded");
    this.#deal(this.#hole, view.hand, view.number);
    for (const [index, slot] of this.#slots.entries())
      this.#deal(slot, view.board.slice(index, index + 1), view.number);
    this.#showPots(view, names);
    this.#prompt.show(scene, names);
    this.controls.show(scene);
  }

  /**
   * @param {HTMLElement} place
   * @param {string[]} names
   * @param {number} hand
   */
  #deal(place, names, hand) {
    const before = place.firstElementChild;
    refill(place, [names, hand], () => names.map(card));
    if (place.firstElementChild === before) return;
    for (const [index, dealt] of [...place.children].entries()) {
      flyIn(dealt, this.#pots.getBoundingClientRect(), index * 80);
    }
  }

  /**
   * @param {PokerView} view
   * @param {Names} names
   */
  #showPots(view, names) {
    const { pots, blinds } = view;
    refill(this.#pots, [pots, view.pot_total, names], () => [
      html("p", { class: "pot-total row" }, `Pot ${chips(view, view.pot_total)}`),
      ...(pots.length > 1 ? pots : []).map(({ amount, contenders }, index) =>
        html(
          "p",
          { class: "side-pot" },
          html("b", {}, `${potName(index, pots.length)} ${chips(view, amount)}`),
          ` ${listed(contenders.map((seat) => names[seat]))}`,
        ),
      ),
    ]);
    const rise = blinds.rise_in === null ? "" : `, up in ${counted(blinds.rise_in, "hand")}`;
    const ante = blinds.ante ? `, ante ${chips(view, blinds.ante)}` : "";
    this.#blinds.textContent = `Blinds ${chips(view, blinds.small)}/${chips(view, blinds.big)}${ante}${rise}`;
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #onKey(key, event) {
    if (key === "arrowleft" || key === "arrowright") this.controls.nudge(key === "arrowleft" ? -1 : 1);
    else if (event.repeat) return key === "enter" || key === " ";
    else if (/^[1-4]$/.test(key)) this.controls.setSize(Number(key) - 1);
    else if (key === "f") this.controls.fold();
    else if (key === "c") this.controls.call();
    else if (key === "r") this.controls.raise();
    else if (key === "a") this.controls.toggleAdvance();
    else return false;
    return true;
  }
}
