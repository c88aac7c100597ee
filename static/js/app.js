/** On every page: submits runs that were played offline, and prepares an installed app for offline play. */

import { recall } from "./lib/storage.js";
import "./lib/submit-once.js";
import "./site-menu.js";

async function submitRuns() {
  if (recall("runs", []).length) await (await import("./device/outbox.js")).submitWaiting();
}

async function getReady() {
  const [{ deviceData, install }, { restock, usualSetups }] = await Promise.all([
    import("./device/install.js"),
    import("./device/tickets.js"),
  ]);
  const data = await deviceData();
  if (!data.pyodide) return;
  await install(data.pyodide, () => {});
  await restock(usualSetups(data));
}

// With no connection these fail quietly, and the next page tries again.
const tryToGetReady = () => getReady().catch(() => {});
addEventListener("online", submitRuns);
addEventListener("appinstalled", tryToGetReady);
if (matchMedia("(display-mode: standalone)").matches && location.pathname === "/") tryToGetReady();
submitRuns();
if (document.body.dataset.user) import("./chat/inbox.js");
