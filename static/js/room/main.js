/** A room on the server: joins its socket to the table, and sees the player into a seat. */

import { Witness } from "../check/witness.js";
import { loadGame } from "../games/index.js";
import { Connection } from "../lib/connection.js";
import { byId, pageData } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { api } from "../lib/http.js";
import { followPreferences, preference } from "../lib/preferences.js";
import { sound } from "../lib/sounds.js";
import { serverAftermath } from "./aftermath.js";
import { Company } from "./company.js";
import { wireLinks } from "./links.js";
import { PastHands } from "./past-hands.js";
import { whoCalledItOff } from "./rematch.js";
import { isUndealt, Sitting, wireLuckyWords } from "./sitting.js";
import { Table } from "./table.js";
import { showClash, showWaiting, wireWaiting } from "./waiting.js";

/** @type {RoomPage} */
const page = pageData();
const game = await loadGame(page.game);
const opening = location.hash;
history.replaceState(null, "", location.pathname);
let isLeaving = false;
let askedPace = 0;
let whyClosed = "";

const witness = new Witness(page.id);
const past = new PastHands(async (first) => (await api(`matches/${page.id}/hands?from=${first}`)).hands);
const sitting = new Sitting(witness, send);
const aftermath = serverAftermath(page, () => whyClosed);
const table = new Table(game, page, { send, witness, past, aftermath });
const company = new Company(page, send);
const connection = new Connection(`rooms/${page.id}`, {
  onState,
  onRefusal,
  onOther: (news) => company.hear(news),
  onLink(online) {
    table.onLink(online);
    askedPace = 0;
    if (online) company.reconnected();
  },
});

sitting.wanted = opening === "#sit";
if (page.seek) sitting.keepSeeking(page.id, (id) => location.replace(`/t/${id}`));
followPreferences(askForPace);
wireLinks(page);
wireLuckyWords(() => table.state?.status === "waiting" && table.state.seat !== null && sitting.sit(true));
wireWaiting(page, {
  send,
  sit: () => sitting.sit(),
  sitAtBoth() {
    sitting.severalTables = true;
    sitting.sit();
  },
  leave() {
    isLeaving = true;
    send({ type: "leave" });
  },
});

/** @param {object} message */
function send(message) {
  const sent = connection.send(message);
  if (!sent) toast("Not connected. Trying again…");
  return sent;
}

/** @param {{ code: string, message: string }} refusal */
function onRefusal(refusal) {
  if (refusal.code === "already_playing") showClash(refusal.message);
  else table.onRefusal(refusal);
}

function askForPace() {
  const [state, percent] = [table.state, preference("pace")];
  // Asking only once stops two browsers at one seat from correcting each other for ever.
  if (state?.status !== "playing" || state.seat === null || percent === askedPace) return;
  if (askedPace || percent !== state.pace) connection.send({ type: "pace", percent });
  askedPace = percent;
}

/** @param {State} state */
function onState(state) {
  const before = table.state;
  if (isLeaving && state.seat === null && !state.held) return location.assign(`/?game=${page.game}`);
  if (page.rematch && state.ending === "never_dealt") whyClosed ||= whoCalledItOff(before, state);
  table.onState(state);
  askForPace();
  sitting.follow(state);
  showWaiting(state, page.seek, send);
  company.show(state);
  byId("personal-link").hidden = state.seat === null;
  const hasCompany = state.seat !== null && state.seats.filter((seat) => !seat.bot).length > 1;
  if (before && isUndealt(before) && state.status === "playing" && hasCompany) sound("chime");
  if (!before && opening === "#check") table.dealPanel.open();
}
