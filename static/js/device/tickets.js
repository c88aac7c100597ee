/** Run tokens. A few are held in reserve, so that runs played with no connection still count. */

import { digest } from "../check/sha256.js";
import { randomHex } from "../lib/bytes.js";
import { api, csrfToken } from "../lib/http.js";
import { recall, remember } from "../lib/storage.js";
import { findRun } from "./runs.js";
import { inTurn } from "./turns.js";

/** @typedef {import("./runs.js").Setup} Setup */
/** @typedef {import("./runs.js").Ticket} Ticket */

const HELD_PER_SETUP = 3;
const MOST_HELD = 18;
const WEEK_SECONDS = 7 * 24 * 3600;
/** A page kept for offline use may have been drawn for an earlier player. */
const AS_ANYONE = { asAnyone: true };

/** @returns {Ticket[]} Those not yet begun, with time enough left to be played and handed in. */
function held() {
  const tickets = recall("tickets", /** @type {Ticket[]} */ ([]));
  return tickets.filter((ticket) => ticket.expires > Date.now() / 1000 + WEEK_SECONDS && !findRun(ticket.id));
}

/** @param {(ticket: Ticket) => boolean} isWanted */
function keepOnly(isWanted) {
  remember("tickets", held().filter(isWanted));
}

/** @param {Setup} setup */
export function heldFor(setup) {
  return held().filter((ticket) => JSON.stringify(ticket.setup) === JSON.stringify(setup));
}

/** Tabs do this under a lock. Otherwise each would make a guest, and one guest's runs would be orphaned. */
function commitAsNewGuest() {
  return inTurn("guest", async () => {
    await fetch("/account/guest", { method: "POST", headers: { "X-CSRFToken": csrfToken() } });
    return api("commitments", {}, AS_ANYONE);
  });
}

/**
 * @param {Setup} setup
 * @returns {Promise<Ticket>}
 */
async function fetchTicket(setup) {
  const { commitment } = await api("commitments", {}, AS_ANYONE).catch((refusal) =>
    refusal.code === "unauthorized" ? commitAsNewGuest() : Promise.reject(refusal),
  );
  const seed = `${randomHex(16)} ${recall("words", "")}`.trim();
  const { id, user, token, expires, record } = await api("runs", { ...setup, commitment, seed }, AS_ANYONE);
  // The run is dealt from the seed that was given, whatever the server says that it was.
  record.deal.seeds = [seed];
  return { id, user, setup, token, expires, commitment, record };
}

/**
 * @param {Setup} setup
 * @param {DeviceData} data
 * @returns {Ticket}
 */
function practice(setup, data) {
  const master = randomHex(32);
  const seats = [
    { name: "You", kind: "guest", bot: null },
    ...setup.bots.map((bot, number) => ({ name: data.botNames[number], kind: "bot", bot })),
  ];
  const { engine, runRules } = data.games[setup.game];
  const rules = { ...setup.rules, ...runRules };
  const deal = { commitment: digest(master), master, seeds: [randomHex(16)] };
  const record = { ...data.versions, game: setup.game, engine, rules, seats, deal, actions: [] };
  return { id: randomHex(6), setup, token: null, expires: 0, commitment: deal.commitment, record };
}

/**
 * A fresh token if the server answers, a held one if not, and otherwise a practice run.
 * @param {Setup} setup
 * @param {DeviceData} data
 */
export async function takeTicket(setup, data) {
  try {
    return await fetchTicket(setup);
  } catch {
    return (await inTurn("held tickets", async () => takeHeld(setup))) ?? practice(setup, data);
  }
}

/**
 * @param {Setup} setup
 * @returns {Ticket | undefined}
 */
function takeHeld(setup) {
  const [ticket] = heldFor(setup);
  keepOnly((each) => each.id !== ticket?.id);
  return ticket;
}

/** @param {Setup[]} setups */
export function restock(setups) {
  return inTurn("restock", () => fillUp(setups));
}

/** @param {Setup[]} setups */
async function fillUp(setups) {
  // Tokens from before a change of player would count for the earlier one.
  const { id } = await api("me").catch((refusal) => (refusal.code ? { id: null } : Promise.reject(refusal)));
  keepOnly((ticket) => ticket.user === id);
  for (const setup of setups) {
    for (let count = heldFor(setup).length; count < HELD_PER_SETUP; count += 1) {
      const ticket = await fetchTicket(setup);
      remember("tickets", [...held(), ticket].slice(-MOST_HELD));
    }
  }
}

/** @param {DeviceData} data */
export function usualSetups(data) {
  return Object.entries(data.games).map(([game, { usualBots }]) => ({ game, rules: {}, bots: usualBots }));
}
