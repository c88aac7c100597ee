import { cardBack, cardElement } from "../board/card.js";
import { presenceLabel, Ring } from "../board/ring.js";
import { html, refill } from "../lib/dom.js";
import { withProperNames } from "../lib/words.js";
import { sorted } from "./cards.js";

const MOST_BACKS = 7;

/** The players of a shedding game, with their points and the cards that they hold. */
export class Seats extends Ring {
  own = html("div", { class: "own-seat" });
  #game;

  /** @param {Shedding} game */
  constructor(game) {
    super();
    this.#game = game;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.redraw = () => this.show(scene);
    this.place(scene.seats.length, scene.seat, this.own);
    this.own.classList.toggle("you", scene.live);
    const named = withProperNames(scene);
    for (const number of scene.seats.keys()) this.#showSeat(named, number);
  }

  /**
   * @param {Scene} scene
   * @param {number} number
   */
  #showSeat({ view, seats, seat: own, faceUp, ended }, number) {
    const seat = this.seat(number);
    const [isOut, presence] = [Boolean(view.out?.includes(number)), presenceLabel(seats[number])];
    seat.show(seats[number], {
      score: `${view.scores[number]} pts`,
      scoreClass: "points",
      state: ended ? "" : isOut ? "knocked out" : presence,
      isOnTurn: view.turn === number && !ended,
      isOut,
      isAbsent: Boolean(presence) && !ended,
    });
    seat.element.classList.toggle("upright", number !== own && !faceUp);

    const count = view.counts[number];
    refill(seat.markers, count, () => [
      html(
        "b",
        { class: count === 1 ? "card-count nearly-out" : "card-count" },
        `${count}`,
        html("span", { class: "spoken" }, count === 1 ? " card" : " cards"),
      ),
    ]);
    const shown = number === own ? [] : faceUp?.[number];
    seat.cards.className = "held";
    refill(seat.cards, shown ?? count, () => {
      const cards = shown
        ? sorted(this.#game, shown).map((name) => cardElement(this.#game, name))
        : Array.from({ length: Math.min(count, MOST_BACKS) }, cardBack);
      return cards.map((card, index) => {
        const place = html("span", {}, card);
        place.style.setProperty("--index", `${index - (cards.length - 1) / 2}`);
        return place;
      });
    });
  }
}
