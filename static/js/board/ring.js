import { html, refill } from "../lib/dom.js";

/** Seats on each side, indexed by the number of seats to place. The rest go along the top. */
const SEATS_PER_SIDE = [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3];

/** @param {Seat} seat */
export function presenceLabel(seat) {
  if (seat.resigned) return "left: house bot";
  if (seat.covered) return "bot playing";
  if (seat.present === false) return "away";
  return { demo: "demo player", program: "program" }[seat.kind ?? ""] ?? "";
}

/** The places round the edge of a table, clockwise from the left. */
export class Ring {
  edges = ["left", "top", "right"].map((side) => html("div", { class: `edge row ${side}` }));
  /** @type {Map<number, HTMLElement>} */
  #elements = new Map();

  /**
   * @param {number} total
   * @param {number | null} own The seat at the bottom, if there is one.
   * @returns {number[]} The seats that were placed.
   */
  place(total, own) {
    const first = own === null ? 0 : own + 1;
    const others = Array.from({ length: own === null ? total : total - 1 }, (_, i) => (first + i) % total);
    const perSide = this.seatsPerSide(others.length);
    const rightFrom = others.length - perSide;
    const groups = [others.slice(0, perSide), others.slice(perSide, rightFrom), others.slice(rightFrom)];
    for (const [side, group] of groups.entries()) {
      refill(this.edges[side], group, () => group.map((number) => this.element(number)));
    }
    return others;
  }

  /** @param {number} count The seats to place. */
  seatsPerSide(count) {
    return SEATS_PER_SIDE[count] ?? Math.floor(count / 3);
  }

  /** @param {number} number */
  element(number) {
    const element =
      this.#elements.get(number) ?? html("div", { class: "seat stack centred", "data-seat": number });
    this.#elements.set(number, element);
    return element;
  }
}
