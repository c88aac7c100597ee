import { cardBack } from "../board/card.js";
import { presenceLabel, Ring } from "../board/ring.js";
import { html, refill } from "../lib/dom.js";
import { signed, withProperNames } from "../lib/words.js";
import { card, chips, stackOf } from "./cards.js";
import { runScore, statusOf } from "./status.js";

/** Each player's chips, bet and markers, and the other players' cards. */
export class Seats extends Ring {
  own = html("div", { class: "own-seat" });

  /** @param {PokerScene} scene */
  show(scene) {
    this.redraw = () => this.show(scene);
    this.place(scene.seats.length, scene.seat, this.own);
    this.own.classList.toggle("you", scene.live);
    const named = withProperNames(scene);
    for (const number of scene.seats.keys()) this.#showSeat(named, number);
  }

  /**
   * @param {PokerScene} scene
   * @param {number} number
   */
  #showSeat(scene, number) {
    const { view, seats, faceUp, ended } = scene;
    const [seat, player, state] = [this.seat(number), seats[number], view.states[number]];
    const score = runScore(view, number);
    seat.show(player, {
      score: player.waiting ? chips(view, player.waiting.chips) : stackOf(view, number),
      scoreClass: "stack-size",
      runScore: score === null ? "" : `Score ${signed(score)}`,
      state: statusOf(scene, number),
      isOnTurn: view.turn === number && !ended,
      isOut: state === "folded" || state === "busted",
      isAbsent: Boolean(player.name && presenceLabel(player)) && !ended,
    });

    const isShown = Boolean(player.name) && number !== scene.seat;
    const known = isShown ? (faceUp?.[number] ?? view.result?.shown[number]?.cards ?? []) : [];
    const isHolding = isShown && (state === "in" || state === "all-in");
    seat.cards.className = known.length ? "pair open" : "pair";
    seat.element.classList.toggle("showing", known.length > 0);
    refill(seat.cards, [known, isHolding], () =>
      known.length || !isHolding ? known.map(card) : [cardBack(), cardBack()],
    );

    const blind = { [view.blinds.small_seat]: "SB", [view.blinds.big_seat]: "BB" }[number];
    const [bet, hasButton] = [view.bets[number], view.button === number];
    refill(seat.markers, [blind, bet, hasButton], () => [
      hasButton && html("abbr", { class: "dealer", title: "Button" }, "D"),
      blind && html("abbr", { title: blind === "SB" ? "Small blind" : "Big blind" }, blind),
      bet > 0 && html("span", { class: "bet row", title: "Bet" }, chips(view, bet)),
    ]);
  }
}
