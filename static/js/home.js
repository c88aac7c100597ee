import "./lib/bot-notes.js";
import { byId } from "./lib/dom.js";

const REFRESH_MS = 5000;

/** Offers only as many bots as there are seats left by the people. */
function limitBots() {
  const [people, bots] = ["people", "bots"].map(
    (name) => /** @type {HTMLSelectElement} */ (document.querySelector(`select[name=${name}]`)),
  );
  const most = Number(bots.dataset.seats) - Number(people.value);
  for (const option of bots.options) option.disabled = Number(option.value) > most;
  if (Number(bots.value) > most) bots.value = `${most}`;
}

byId("start").addEventListener("change", limitBots);
// Going back restores the fields after this script has run, and with no change event.
addEventListener("pageshow", limitBots);
limitBots();

const lobby = byId("lobby");
let shown = "";
setInterval(async () => {
  // Do not replace the list while it has the keyboard focus, which would be lost.
  if (document.hidden || lobby.contains(document.activeElement)) return;
  const response = await fetch(lobby.dataset.url ?? "").catch(() => null);
  const markup = response?.ok ? await response.text() : shown;
  if (markup === shown) return;
  // This is the server's own template, in which names are already escaped.
  lobby.innerHTML = shown = markup;
  byId("tables-now").textContent =
    lobby.querySelector("[data-tables-now]")?.getAttribute("data-tables-now") ?? "";
}, REFRESH_MS);
