import { cardBack, cardElement } from "../board/card.js";
import { presenceLabel, Ring } from "../board/ring.js";
import { html, refill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { sorted } from "./cards.js";

const MOST_BACKS = 16;

/**
 * @param {Scene} scene
 * @param {number} number
 */
export function plate(scene, number) {
  const seat = scene.seats[number];
  const state = scene.ended ? "" : scene.view.out?.includes(number) ? "knocked out" : presenceLabel(seat);
  const points = html("span", { class: "points" }, `${scene.view.scores[number]} pts`);
  const held = scene.view.counts[number];
  const cards = html("span", { class: held === 1 && "nearly-out" }, counted(held, "card"));
  return html(
    "div",
    { class: "plate", title: seat.bot },
    html("b", {}, html("bdi", {}, seat.name)),
    html("small", {}, cards, points),
    state && html("small", { class: "state" }, state),
  );
}

/** The other players of a shedding game. */
export class Seats extends Ring {
  #game;

  /** @param {Shedding} game */
  constructor(game) {
    super();
    this.#game = game;
  }

  /** @param {Scene} scene */
  show(scene) {
    for (const number of this.place(scene.seats.length, scene.seat)) this.#showSeat(scene, number);
  }

  /**
   * @param {Scene} scene
   * @param {number} number
   */
  #showSeat(scene, number) {
    const { view, seats } = scene;
    const element = this.element(number);
    const shown = scene.faceUp?.[number];
    element.classList.toggle("on-turn", view.turn === number && !scene.ended);
    element.classList.toggle("knocked-out", Boolean(view.out?.includes(number)));
    element.classList.toggle("absent", seats[number].present === false && !scene.ended);
    refill(element, [seats[number], view.counts[number], view.scores[number], shown, scene.ended], () => {
      const cards = shown
        ? sorted(this.#game, shown).map((name) => cardElement(this.#game, name))
        : Array.from({ length: Math.min(view.counts[number], MOST_BACKS) }, cardBack);
      return [
        html("div", { class: "held" }, ...cards.map((card) => html("span", {}, card))),
        plate(scene, number),
      ];
    });
  }
}
