/** The offer of a rematch, on the sheet of the match before it. */

import { Connection } from "../lib/connection.js";
import { button, html, refill } from "../lib/dom.js";
import { csrfToken } from "../lib/http.js";
import { hasFreeSeat, isUndealt } from "./seat-taker.js";

/** Opens a socket on the rematch's room, to learn whether a seat is still held for this player. */
export class RematchForm {
  #form;
  #roomId = "";
  /** @type {Connection | null} */
  #connection = null;
  /** @type {State | null} */
  #room = null;
  #offeredBy = "";
  #label = "";

  /** @param {string} matchId */
  constructor(matchId) {
    this.#form = html("form", { class: "stack", method: "post", action: `/t/${matchId}/rematch` });
  }

  /**
   * @param {State} state Of the finished match.
   * @param {Names} names
   */
  show({ rematch, run, seat }, names) {
    this.#label = run ? "Another run" : "Rematch";
    this.#offeredBy = rematch && rematch.seat !== seat ? names[rematch.seat] : "";
    if ((rematch?.id ?? "") !== this.#roomId) this.#watch(rematch?.id ?? "");
    this.#draw();
    return this.#form;
  }

  /** @param {string} roomId */
  #watch(roomId) {
    this.#connection?.close();
    [this.#roomId, this.#room, this.#connection] = [roomId, null, null];
    if (!roomId) return;
    this.#connection = new Connection(`rooms/${roomId}`, {
      onState: (room) => {
        this.#room = room;
        if (room.status === "finished") this.#connection?.close();
        this.#draw();
      },
    });
  }

  /** @returns {{ label: string, news?: string, mayDecline?: boolean }} */
  #offer() {
    const room = this.#room;
    if (!room || room.status === "finished") return { label: this.#label };
    if (room.held && this.#offeredBy)
      return { label: "Accept the rematch", news: `${this.#offeredBy} wants a rematch.`, mayDecline: true };
    if (room.held || room.seat !== null) return { label: "Go to the rematch" };
    const news = "The others are having a rematch without you.";
    const mayJoin = isUndealt(room) && hasFreeSeat(room) && !room.kicked;
    return { label: mayJoin ? "Go to the rematch" : "Watch the rematch", news };
  }

  #draw() {
    const offer = this.#offer();
    refill(this.#form, offer, () => [
      html("input", { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() }),
      offer.news && html("p", { class: "notice", role: "status" }, offer.news),
      html("button", { class: "button primary" }, offer.label),
      offer.mayDecline && button("Decline", () => this.#connection?.send({ type: "leave" }), "small"),
    ]);
  }
}

/**
 * Why a rematch's room has closed, for somebody who was waiting in it.
 * @param {State | null} before Null if it had closed before the page loaded.
 * @param {State} closed
 */
export function whoCalledItOff(before, closed) {
  if (!before) return "The rematch was called off.";
  const gone = before.seats.find((seat, number) => seat.name !== null && closed.seats[number]?.name === null);
  if (!gone) return "The rematch was not taken up in time.";
  return gone.seated ? `${gone.name} has left.` : `${gone.name} declined the rematch.`;
}
