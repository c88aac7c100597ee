/** The start screen. The address says how the page is being played: #alone, #phones or #tabs=ROOM. */

import { canWorkOffline, install, isInstalled, warnOfClearing } from "../device/install.js";
import { hideLoading, showFailure, showLoading } from "../device/loading.js";
import holdem from "../games/holdem.js";
import { isSure } from "../lib/ask.js";
import { randomHex } from "../lib/bytes.js";
import { button, byId, fill, pageData } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { forgetAll, recall, remember } from "../lib/storage.js";
import { showHelp } from "../room/help.js";
import { openPanel, selectPanel } from "../room/side.js";
import { Mesh } from "./mesh.js";
import { OwnPeer } from "./own-peer.js";
import { Pairing } from "./pairing.js";
import { TableScreen } from "./screen.js";
import { Tabs } from "./tabs.js";
import { WirePanel } from "./wire-panel.js";

/** @type {CampfirePage} */
const page = pageData();
const form = /** @type {HTMLFormElement} */ (byId("start"));
const nameField = /** @type {HTMLInputElement} */ (form.elements.namedItem("player"));
const [, askedWay, askedRoom = ""] = /^#(alone|phones|tabs)(?:=([0-9a-f]{8}))?$/.exec(location.hash) ?? [];

const quit = () => location.assign(location.pathname);

/**
 * Where a seat's memory is kept. Each tab has its own, which it finds again after a reload.
 * @param {string} way
 * @param {string} room
 */
function slotFor(way, room = "") {
  if (way !== "tabs") return `campfire:${way}`;
  if (!history.state?.tab) history.replaceState({ tab: randomHex(4) }, "");
  return `campfire:tabs:${room}:${history.state.tab}`;
}

/** @param {unknown} error */
function fail(error) {
  byId("between").hidden = true;
  showFailure(error, button("Back to the start", quit));
}

/**
 * @param {Way} way
 * @param {string} room
 * @param {{ do: string, [field: string]: unknown }} request
 */
async function play(way, room, request) {
  history.replaceState(history.state, "", room ? `#${way}=${room}` : `#${way}`);
  form.hidden = true;
  await showLoading(page.pyodide);

  const wire = new WirePanel(way === "alone");
  const peer = new OwnPeer(slotFor(way, room), page, {
    wire,
    onTable: (table) => screen.show(table),
    onRefusal: toast,
    onFailure: fail,
  });
  const hear = (/** @type {Uint8Array} */ frame) => peer.hear(frame);
  const mesh = way === "phones" ? new Mesh(hear, () => screen.show(), wire) : null;
  const pairing = mesh && new Pairing(mesh, page.files);
  const invite = () => pairing?.open(screen.table !== null);
  const actions = { way, ask: (/** @type {object} */ command) => peer.ask(command), invite, quit };
  const screen = new TableScreen(actions, () => !mesh || mesh.open.length > 0);

  await peer.start(request, way === "alone" ? null : () => mesh ?? new Tabs(room, hear));
  hideLoading();
  selectPanel("table-panel");
  if (request.do === "join") invite();
}

/** @param {SubmitEvent} event */
async function begin(event) {
  event.preventDefault();
  const pressed = form.classList.contains("invited") ? byId("join-tabs") : event.submitter;
  const [verb, way] = /** @type {[string, Way]} */ (
    /** @type {HTMLButtonElement} */ (pressed).value.split(" ")
  );
  const name = nameField.value.trim();
  if (!name) return toast("Give yourself a name.");
  if (new TextEncoder().encode(name).length > nameField.maxLength)
    return toast("That name is too long for the radio.");
  const wouldLoseASeat = verb === "found" && way === "phones" && recall(slotFor(way), null);
  const warning = "Your seat and chips at the last one are given up.";
  if (wouldLoseASeat && !(await isSure("Start a new table?", warning, "Start it"))) return;
  remember("campfire-name", name);
  const own = { do: verb, name, identity: randomHex(32) };
  if (verb === "join")
    return play(way, way === "tabs" ? askedRoom : "", { ...own, memory: null }).catch(fail);
  if (way === "tabs") forgetAll("campfire:tabs:");
  const fields = new FormData(form);
  const terms = {
    dealing: fields.get("dealing"),
    opponents: way === "alone" ? Number(fields.get("opponents")) : 0,
  };
  play(way, way === "tabs" ? randomHex(4) : "", { ...own, ...terms }).catch(fail);
}

/** @type {(way: string, room?: string) => unknown} */
const resume = (way, room = "") =>
  play(/** @type {Way} */ (way), room, { do: "resume", memory: null }).catch(fail);

async function showReadiness() {
  const isReady = await isInstalled(page.pyodide);
  byId("offline-ready").hidden = !isReady;
  byId("prepare").hidden = isReady || !canWorkOffline;
  await warnOfClearing();
}

async function prepare() {
  const say = (/** @type {string} */ words) => fill(byId("prepare"), words);
  await install(page.pyodide, (share) => say(`Downloading: ${Math.round(share * 100)}%`)).catch(() =>
    say("The download failed. Try again"),
  );
  await showReadiness();
}

function showStart() {
  const saved = Object.entries({ phones: "Back to your table", alone: "Back to the bots" })
    .filter(([way]) => recall(slotFor(way), null))
    .map(([way, label]) => button(label, () => resume(way)));
  fill(byId("saved-tables"), ...saved);
  byId("saved-tables").hidden = !saved.length || Boolean(askedRoom);
  byId("join-tabs").hidden = !askedRoom;
  form.classList.toggle("invited", Boolean(askedRoom));
  nameField.value ||= askedRoom ? "" : recall("campfire-name", "");
  form.addEventListener("submit", begin);
  byId("show-about").addEventListener("click", () => openPanel("about-panel"));
  byId("prepare").addEventListener("click", prepare);
  if (page.pyodide) showReadiness();
}

showHelp(holdem);
addEventListener("hashchange", () => location.reload());
if (askedWay && recall(slotFor(askedWay, askedRoom), null)) resume(askedWay, askedRoom);
else showStart();
