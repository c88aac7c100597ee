/** The ledger, and what a player can do about their own place in it. */

import { isSure } from "../lib/ask.js";
import { button, byId, html, refill, remark } from "../lib/dom.js";
import { figure, signed } from "../lib/words.js";
import { closeDrawer } from "../room/side.js";
import { buyIn, isInHand, isSittingOut, mayRebuy, ownRow } from "./evening.js";

/** @typedef {import("./evening.js").RingState} RingState */
/** @typedef {(message: ClientMessage) => void} Send */

/** @param {RingState} state */
export function ledgerTable(state) {
  const rows = state.ring.ledger.toSorted((a, b) => b.net - a.net);
  if (!rows.length) return html("p", {}, "Nobody has sat down yet.");
  const headings = ["Player", "Bought", "Chips", "Net"].map((words) => html("th", { scope: "col" }, words));
  const line = (/** @type {(typeof rows)[number]} */ row) => {
    const where = row.seat === null ? "has left" : isSittingOut(state, row.seat) && "sitting out";
    const note = [row === ownRow(state) && "you", !state.ending && where].filter(Boolean).join(", ");
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("bdi", {}, row.name), note && remark(note)),
      html("td", {}, figure(row.bought)),
      html("td", {}, figure(row.chips)),
      html("td", {}, html("b", { class: row.net ? (row.net > 0 ? "up" : "down") : null }, signed(row.net))),
    );
  };
  const [head, body] = [html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...rows.map(line))];
  return html("table", { class: "ledger", "aria-label": "Ledger" }, head, body);
}

/**
 * The buttons that change a seated player's part in the next hand.
 * @param {RingState} state
 * @returns {[label: string, message: ClientMessage][]}
 */
export function seatChoices(state) {
  if (state.seat === null || state.ending) return [];
  /** @type {ReturnType<typeof seatChoices>} */
  const choices = isSittingOut(state, state.seat)
    ? [["Deal me in", { type: "return" }]]
    : [[isInHand(state) ? "Sit out next hand" : "Sit out", { type: "sit_out" }]];
  if (mayRebuy(state)) choices.push([`Rebuy to ${figure(buyIn(state))}`, { type: "rebuy" }]);
  return choices;
}

/**
 * @param {RingState} state
 * @param {Send} send
 */
export function showLedgerPanel(state, send) {
  const { ring, seats, ending } = state;
  refill(byId("ledger"), [ring.ledger, ring.sitting_out, seats.map((seat) => seat.covered), ending], () => [
    ledgerTable(state),
  ]);
  const choices = seatChoices(state);
  const mayStop = state.is_host && !ending && !ring.last_hand;
  refill(byId("ring-actions"), [choices, mayStop], () => [
    ...choices.map(([label, message]) => button(label, () => send(message))),
    choices.length > 0 && button("Leave the table", () => leave(send)),
    mayStop && button("End the game", () => stop(send), "danger"),
  ]);
}

/** @param {Send} send */
async function leave(send) {
  const consequence =
    "Any cards that you hold are checked or folded. Your chips wait for you if you come back.";
  if (!(await isSure("Leave the table?", consequence, "Leave"))) return;
  send({ type: "leave" });
  closeDrawer();
}

/** @param {Send} send */
async function stop(send) {
  const consequence =
    "A hand in play is finished first. Then the ledger is final, and the replay shows every card.";
  if (!(await isSure("End the game for everybody?", consequence, "End the game"))) return;
  send({ type: "stop", after_hand: true });
  closeDrawer();
}
