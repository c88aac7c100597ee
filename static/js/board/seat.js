import { html, refill } from "../lib/dom.js";
import { capitalised, isBot } from "../lib/words.js";
import { avatar, lookOf, playerAt } from "./avatar.js";

/** @type {Record<string, string | undefined>} */
const KINDS = { demo: "demo player", program: "program" };

/**
 * One player at the table. Its parts last as long as the board, so other code may animate them or add to
 * them. A game fills `cards` and `markers`.
 */
export class SeatView {
  plate = html("div", { class: "plate" });
  #face = html("span", { class: "face" });
  portrait = html("div", { class: "portrait" }, this.#face);
  cards = html("div");
  markers = html("div", { class: "markers row centred" });

  /** @param {number} number */
  constructor(number) {
    const parts = [this.plate, this.portrait, this.cards, this.markers];
    this.element = html("div", { class: "seat upright", "data-seat": number }, ...parts);
  }

  /**
   * @param {Seat} seat
   * @param {object} facts
   * @param {string} facts.score Points, or chips.
   * @param {string} facts.scoreClass
   * @param {string} [facts.runScore]
   * @param {string} facts.state Such as "away" or "folded".
   * @param {boolean} facts.isOnTurn
   * @param {boolean} facts.isOut Of this hand.
   * @param {boolean} facts.isAbsent
   */
  show(seat, { score, scoreClass, runScore, state, isOnTurn, isOut, isAbsent }) {
    const { classList } = this.element;
    classList.toggle("vacant", !seat.name);
    classList.toggle("on-turn", isOnTurn);
    classList.toggle("knocked-out", isOut);
    classList.toggle("absent", isAbsent);
    refill(this.#face, [seat.name, lookOf(seat)], () => [seat.name && avatar(seat)]);
    const [name, kind, badge] = [seat.name, KINDS[seat.kind ?? ""], badgeOf(seat)];
    refill(this.plate, [name, kind, badge, score, runScore, state], () => {
      if (!name) return ["Free seat"];
      return [
        html("b", { title: name }, html("bdi", {}, name)),
        html(
          "small",
          { class: "facts" },
          badge && html("span", { class: `badge ${badge.style}`, title: badge.title }, badge.words),
          badge && html("span", { class: "spoken" }, `, ${badge.title}, `),
          html("span", { class: scoreClass }, score),
        ),
        runScore && html("small", { class: "run-score" }, runScore),
        kind && html("small", { class: "kind" }, kind),
        state && html("i", { class: "state" }, state),
      ];
    });
  }
}

/**
 * A bot's mark or a person's rating. A replay gives the rating that the match led to.
 * @param {Seat} seat
 */
function badgeOf(seat) {
  const player = "rating" in seat ? { rating: seat.rating, provisional: false } : playerAt(seat);
  const rating = player?.rating ? `${Math.round(player.rating)}${player.provisional ? "?" : ""}` : "";
  if (isBot(seat)) {
    const title = `${capitalised(seat.bot?.split("@")[0] ?? "a")} bot`;
    return { style: "bot", words: `Bot ${rating}`.trim(), title };
  }
  const title = player?.provisional ? "Provisional rating" : "Rating";
  return rating ? { style: "rating", words: rating, title } : null;
}
