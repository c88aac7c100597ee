import { cardBack } from "../board/card.js";
import { Ring } from "../board/ring.js";
import { html, refill } from "../lib/dom.js";
import { signed } from "../lib/words.js";
import { card, chips, stackOf } from "./cards.js";
import { runScore, statusOf } from "./status.js";

/** Each player's chips, bet and markers, and the other players' cards. */
export class Seats extends Ring {
  own = html("div", { class: "own-seat stack centred" });

  /** @param {number} count On a phone, a third seat at each side would squeeze the board. */
  seatsPerSide(count) {
    return count === 8 ? 2 : super.seatsPerSide(count);
  }

  /** @param {PokerScene} scene */
  show(scene) {
    const { seats, seat, live } = scene;
    for (const other of this.place(seats.length, seat)) this.#showSeat(this.element(other), scene, other);
    this.own.classList.toggle("you", live);
    if (seat !== null) this.#showSeat(this.own, scene, seat);
  }

  /**
   * @param {HTMLElement} element
   * @param {PokerScene} scene
   * @param {number} number
   */
  #showSeat(element, scene, number) {
    const { view, seats, faceUp, ended, seat } = scene;
    const state = view.states[number];
    const known = faceUp?.[number] ?? view.result?.shown[number]?.cards ?? [];
    const [note, score] = [statusOf(scene, number), runScore(view, number)];
    const blind = { [view.blinds.small_seat]: "SB", [view.blinds.big_seat]: "BB" }[number];
    const [bet, hasButton, { waiting, name }] = [view.bets[number], view.button === number, seats[number]];
    const stack = waiting ? chips(view, waiting.chips) : stackOf(view, number);
    element.classList.toggle("vacant", !name);
    element.classList.toggle("on-turn", view.turn === number && !ended);
    element.classList.toggle("knocked-out", state === "folded" || state === "busted");
    refill(element, [name, state, known, note, blind, bet, stack, score, hasButton], () => {
      if (!name) return [html("div", { class: "plate" }, "Free seat")];
      const hidden = state === "in" || state === "all-in" ? [cardBack(), cardBack()] : [];
      const held = html(
        "div",
        { class: known.length ? "pair open" : "pair" },
        ...(known.length ? known.map(card) : hidden),
      );
      return [
        number !== seat && held,
        html(
          "div",
          { class: "plate" },
          html("b", {}, html("bdi", {}, name)),
          html("small", { class: "stack-size" }, stack, note && html("i", {}, ` ${note}`)),
          score !== null && html("small", { class: "run-score" }, `Score ${signed(score)}`),
        ),
        html(
          "div",
          { class: "markers row centred" },
          hasButton && html("abbr", { class: "dealer", title: "Button" }, "D"),
          blind && html("abbr", { title: blind === "SB" ? "Small blind" : "Big blind" }, blind),
          bet > 0 && html("span", { class: "bet row", title: "Bet" }, chips(view, bet)),
        ),
      ];
    });
  }
}
