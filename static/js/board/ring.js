import { fill, html } from "../lib/dom.js";
import { SeatView } from "./seat.js";

/**
 * Seats on each side, indexed by the number of seats to place. The rest go along the top. Two at a side
 * leave the middle of a phone's screen to the cards.
 */
const SEATS_PER_SIDE = [0, 0, 0, 1, 1, 2, 2, 2, 2, 3];

/** A wide table is two half circles and this much straight rail, in units of its height. See board.css. */
const STRAIGHT = 2 / 3;
/** How far along the rail the viewer's nearest neighbours sit, at the least. */
const ELBOW_ROOM = 0.8;

/**
 * Where a seat goes on a wide table's rail, as shares of the table's size, and which way it faces.
 * @param {number} index Clockwise, from the viewer's left.
 * @param {number} others
 */
function pointOnRail(index, others) {
  const half = STRAIGHT + Math.PI / 2;
  const first = Math.max(ELBOW_ROOM, half / (others + 1) + half / 2 / Math.sqrt(others));
  // The distance from the middle of the far side, which is negative on the left.
  const along = others === 1 ? 0 : (half - first) * ((2 * index) / (others - 1) - 1);
  const straight = Math.min(Math.abs(along), STRAIGHT / 2);
  const [angle, side] = [(Math.abs(along) - straight) * 2, Math.sign(along)];
  return {
    across: 0.5 + (side * (straight + Math.sin(angle) / 2)) / (1 + STRAIGHT),
    down: 0.5 - Math.cos(angle) / 2,
    "inward-across": -side * Math.sin(angle),
    "inward-down": Math.cos(angle),
  };
}

/** @param {Seat} seat */
export function presenceLabel(seat) {
  if (seat.resigned) return "left: house bot";
  if (seat.covered) return "bot playing";
  return seat.present === false ? "away" : "";
}

/** The places round the edge of a table, clockwise from the left. The bottom one is used for a watcher. */
export class Ring {
  edges = ["left", "top", "right", "bottom"].map((side) => html("div", { class: `edge row ${side}` }));
  /** @type {Map<number, SeatView>} */
  #seats = new Map();
  #placed = "";
  /** Draws the latest scene again. */
  redraw = () => {};

  constructor() {
    addEventListener("players", () => this.redraw());
  }

  /**
   * @param {number} total
   * @param {number | null} own The seat beside the viewer's cards, if there is one.
   * @param {HTMLElement} ownPlace
   */
  place(total, own, ownPlace) {
    // Restyling the whole table is costly, so it is done only when the seats change.
    if (this.#placed === `${total} ${own}`) return;
    this.#placed = `${total} ${own}`;
    const nearest = own ?? 0;
    const others = Array.from({ length: total - 1 }, (_, i) => (nearest + 1 + i) % total);
    const perSide = SEATS_PER_SIDE[others.length] ?? Math.floor(others.length / 3);
    const rightFrom = others.length - perSide;
    const groups = [
      others.slice(0, perSide),
      others.slice(perSide, rightFrom),
      others.slice(rightFrom),
      own === null ? [nearest] : [],
      own === null ? [] : [own],
    ];
    for (const [index, number] of others.entries()) {
      for (const [name, value] of Object.entries(pointOnRail(index, others.length)))
        this.element(number).style.setProperty(`--${name}`, value.toFixed(3));
    }
    this.edges[0].parentElement?.setAttribute("data-side", `${perSide}`);
    for (const [side, place] of [...this.edges, ownPlace].entries()) {
      place.dataset.seats = `${groups[side].length}`;
      fill(place, ...groups[side].map((number) => this.element(number)));
      const isWide = side === 1 && groups[side].length < 3;
      for (const seat of place.children) seat.classList.toggle("wide", isWide);
    }
  }

  /** @param {number} number */
  seat(number) {
    const seat = this.#seats.get(number) ?? new SeatView(number);
    this.#seats.set(number, seat);
    return seat;
  }

  /** @param {number} number */
  element(number) {
    return this.seat(number).element;
  }
}
