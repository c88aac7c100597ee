/** Takes a player in an event to their table, from whatever page they have open. */

import { api } from "../lib/http.js";
import { showNews } from "../lib/news.js";
import { sound } from "../lib/sounds.js";
import { recall, remember } from "../lib/storage.js";

/** An alert can be lost, so the page also asks this often. */
const POLL_MS = 8000;
/** Long enough to hear the chime and read the banner, or to read the last table's result. */
const [NOTICE_MS, AFTER_A_MATCH_MS] = [1500, 6000];
const TABLES_REMEMBERED = 20;

/** @typedef {{ id: string, name: string, table: string | null }} Entry */

let poller = 0;
let leaving = 0;
/** The table that this page has announced. */
let called = "";
/** @type {HTMLElement | undefined} */
let banner;

/**
 * Follows the player's events until they are in none. Other pages go on from where this one stops.
 * @param {{ title: string, text: string, link: string, label: string }} [alert]
 */
export function follow(alert) {
  if (alert && !alert.link.startsWith("/t/") && alert.link !== location.pathname) showNews(alert);
  if (alert || !poller) look();
  poller ||= setInterval(look, POLL_MS);
  remember("in-an-event", true);
}

export function mayAskToNotify() {
  return isSecureContext && "Notification" in window && Notification.permission === "default";
}

async function look() {
  /** @type {{ events: Entry[] } | null} */
  const answer = await api("entries").catch((error) =>
    error.code === "unauthorized" ? { events: [] } : null,
  );
  if (!answer) return;
  if (!answer.events.length) {
    remember("in-an-event", false);
    clearInterval(poller);
    poller = 0;
  }
  const here = answer.events.find(({ table }) => location.pathname === `/t/${table}`);
  if (here?.table) return noteVisit(here.table);
  const entry = answer.events.find(({ table }) => table);
  if (!entry?.table) {
    clearTimeout(leaving);
    return banner?.remove();
  }
  if (!visited().includes(entry.table)) call(entry.name, entry.table);
}

/**
 * @param {string} title
 * @param {string} table
 */
function call(title, table) {
  const link = `/t/${table}`;
  if (called !== table) {
    called = table;
    banner = showNews({ title, text: "Your table is ready.", link, label: "Go now" });
    sound("chime");
    if (document.hidden || !document.hasFocus()) notify(title, link).catch(() => {});
    clearTimeout(leaving);
    leaving = 0;
  }
  if (document.hidden || leaving) return;
  leaving = setTimeout(
    () => {
      leaving = 0;
      // A player who closed the banner has chosen to stay.
      const isWanted = banner?.isConnected && !document.hidden && !visited().includes(table);
      if (isWanted && mayLeaveThisPage()) location.assign(link);
    },
    document.querySelector("#result:not([hidden])") ? AFTER_A_MATCH_MS : NOTICE_MS,
  );
}

/** A big screen stays, and so does a rated match that the player is still in. */
function mayLeaveThisPage() {
  if (document.body.classList.contains("big-screen")) return false;
  const isPlaying = document.querySelector("#resign:not([hidden])");
  return !(isPlaying && document.querySelector("[data-rated].rated"));
}

/**
 * @param {string} title
 * @param {string} link
 */
async function notify(title, link) {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  const options = { body: "Your table is ready.", tag: link, icon: "/static/icon-192.png", data: link };
  try {
    new Notification(title, options).addEventListener("click", () => {
      focus();
      location.assign(link);
    });
  } catch {
    // Phones show notifications only through a service worker.
    await (await notifier()).showNotification(title, options);
  }
}

function notifier() {
  return navigator.serviceWorker.register(new URL("./notifier.js", import.meta.url));
}

/** @returns {Promise<boolean>} Whether the player allowed it. */
export async function askToNotify() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await notifier().catch(() => {}); // It must be running by the time that a table is ready.
  return true;
}

/** @returns {string[]} */
function visited() {
  return recall("event-tables", []);
}

/** @param {string} table A player who has been to their table is free to look at other pages. */
function noteVisit(table) {
  if (!visited().includes(table)) remember("event-tables", [...visited(), table].slice(-TABLES_REMEMBERED));
}

document.addEventListener("visibilitychange", () => poller && !document.hidden && look());
