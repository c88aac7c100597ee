/** A ring game's page. It is a room's page, with its own way of seating, sheet and deal check. */

import { loadGame } from "../games/index.js";
import { isSure } from "../lib/ask.js";
import { Connection } from "../lib/connection.js";
import { byId, pageData } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { api } from "../lib/http.js";
import { figure } from "../lib/words.js";
import { Dock } from "../room/dock.js";
import { wireLinks } from "../room/links.js";
import { PastHands } from "../room/past-hands.js";
import { PeoplePanel } from "../room/people-panel.js";
import { wireLuckyWords } from "../room/seat-taker.js";
import { Table } from "../room/table.js";
import { showWaiting, wireWaiting } from "../room/waiting.js";
import { auditRing } from "./audit.js";
import { asDealt, buyIn, isInHand, isSittingOut, ownRow } from "./evening.js";
import { showLedgerPanel } from "./ledger.js";
import { RingWitness, SeedGiver } from "./seeds.js";
import { RingSheet } from "./sheet.js";

/** @typedef {import("./evening.js").RingState} RingState */

/** @type {RoomPage} */
const page = pageData();
const game = await loadGame(page.game);
const opening = location.hash;
history.replaceState(null, "", location.pathname);
/** @type {RingState | null} */
let latest = null;

const witness = new RingWitness(page.id);
const past = new PastHands(async (first) => (await api(`matches/${page.id}/hands?from=${first}`)).hands);
const seeds = new SeedGiver(witness, send);
const table = new Table(game, page, {
  send,
  witness,
  past,
  check: (state, hands) => auditRing(game, state, witness, hands, page.id),
});
const sheet = new RingSheet(game, page, { send, checkDeals: () => table.dealPanel.open() });
const dock = new Dock(page);
const peoplePanel = new PeoplePanel(page, send);
const connection = new Connection(`rooms/${page.id}`, {
  onState: (state) => onState(/** @type {RingState} */ (state)),
  onRefusal,
  onNews: (news) => peoplePanel.onNews(news),
  onConnection(online) {
    table.onConnection(online);
    seeds.reconnected();
    if (online) peoplePanel.reconnected();
  },
});

addEventListener("signedout", () => table.hidePrivateCards());
wireLinks(page);
wireLuckyWords(() => latest && latest.seat !== null && !latest.ending && seeds.sit(true));
wireWaiting(page, { send, sit: () => seeds.sit(), sitAtBoth, leave: () => send({ type: "leave" }) });

function sitAtBoth() {
  seeds.severalTables = true;
  seeds.sit();
}

/** @param {ClientMessage} message */
function send(message) {
  const sent = connection.send(message);
  if (!sent) toast("Not connected. Trying again…");
  return sent;
}

/** @param {Refused} refusal */
async function onRefusal(refusal) {
  if (refusal.code !== "already_playing") return table.onRefusal(refusal);
  const consequence = `${refusal.message} If you sit here too, both clocks can run at once.`;
  if (await isSure("Play at both tables?", consequence, "Play both")) sitAtBoth();
}

/** @param {RingState} state */
function onState(state) {
  const before = latest;
  latest = state;
  const shown = asDealt(state);
  table.onState(shown);
  sheet.show(state);
  seeds.follow(state);
  showWaiting(shown, false, send);
  showLedgerPanel(state, send);
  dock.show(state.view.history && !state.ending ? offerFor(state) : null);
  peoplePanel.show(state);
  byId("personal-link").hidden = state.seat === null;
  keepTheInvitation(state);
  if (before?.view.history) tellTheNews(before, state);
  else if (!before && opening === "#sit" && state.seat === null) seeds.sit();
  else if (!before && opening === "#check") table.dealPanel.open();
}

/** @param {RingState} state Latecomers need the room's code too, so it moves beside the ledger. */
function keepTheInvitation({ view, ending }) {
  const [invitation, place] = [document.getElementById("while-waiting"), byId("late-invite")];
  if (!invitation || !view.history) return;
  if (!place.contains(invitation)) place.append(invitation);
  invitation.hidden = false;
  place.hidden = Boolean(ending);
}

/**
 * @param {RingState} before
 * @param {RingState} state
 */
function tellTheNews({ ring: before }, { ring, ending }) {
  if (ring.last_hand && !before.last_hand && !ending) toast("The host says that this is the last hand.");
  for (const { user_id, name, seat, bought } of ring.ledger) {
    const old = before.ledger.find((row) => row.user_id === user_id);
    if (seat !== null && (old?.seat ?? null) === null) toast(`${name} has sat down.`);
    else if (seat === null && old && old.seat !== null) toast(`${name} has left the table.`);
    else if (old && bought > old.bought) toast(`${name} bought ${figure(bought - old.bought)} more chips.`);
  }
}

/**
 * @param {RingState} state
 * @returns {import("../room/dock.js").Offer | null}
 */
function offerFor(state) {
  const chips = ownRow(state)?.chips;
  if (state.kicked) return null;
  if (state.seat === null) {
    if (state.seats.every((seat) => seat.seated)) return { words: "Every seat is taken." };
    const words =
      chips === undefined ? `You get ${figure(buyIn(state))} chips.` : `You have ${figure(chips)} chips.`;
    return { words: `There is a free seat. ${words}`, label: "Take a seat", act: () => seeds.sit() };
  }
  if (isInHand(state)) return null;
  if (!chips) {
    const label = `Rebuy for ${figure(buyIn(state))}`;
    return { words: "You are out of chips.", label, act: () => send({ type: "rebuy" }) };
  }
  if (isSittingOut(state, state.seat))
    return { words: "You are sitting out.", label: "Deal me in", act: () => send({ type: "return" }) };
  return state.status === "playing" ? { words: "You will be dealt in at the next hand." } : null;
}
