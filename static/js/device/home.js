/** The start screen for play on the device, which is also the front page when there is no connection. */

import { isSure } from "../lib/ask.js";
import "../lib/bot-notes.js";
import { button, byId, fill, grow, html, item, remark } from "../lib/dom.js";
import { readRules } from "../lib/rule-form.js";
import { counted } from "../lib/words.js";
import { canWorkOffline, deviceData, install, isInstalled, warnOfClearing } from "./install.js";
import { submitWaiting } from "./outbox.js";
import { allRuns, discardRun, saveRun } from "./runs.js";
import { heldFor, restock, takeTicket, usualSetups } from "./tickets.js";

const STAGES = {
  playing: "in play",
  waiting: "waiting for a connection",
  submitted: "handed in",
  refused: "refused",
  practised: "practice",
};

let isCatchingUp = true;
let isStarting = false;
const data = await deviceData();
const forms = /** @type {HTMLFormElement[]} */ ([...document.querySelectorAll("form[data-game]")]);

/**
 * @param {HTMLFormElement} form
 * @returns {{ setup: import("./runs.js").Setup, words: string[] }}
 */
function read(form) {
  const { changed: rules, words } = readRules(form);
  const fields = new FormData(form);
  const bots = Array(Number(fields.get("opponents"))).fill(fields.get("level"));
  return { setup: { game: form.dataset.game ?? "", rules, bots }, words };
}

/** @param {import("./runs.js").Run} run */
function row(run) {
  const isPlaying = run.stage === "playing";
  const facts = [counted(run.hand, "hand"), counted(run.score, "point"), run.problem ?? STAGES[run.stage]];
  const owner = run.token && run.record.seats[0].name;
  const discard = async () => {
    if (await isSure("Discard this run?", "It will not count.", "Discard")) discardRun(run.id);
    show();
  };
  return item(
    grow(
      data.games[run.setup.game]?.title,
      remark([owner && `as ${owner}`, ...facts].filter(Boolean).join(" · ")),
    ),
    (isPlaying || run.stage === "waiting") && button("Discard", discard, "small"),
    html("a", { class: "button small", href: `/device/table#${run.id}` }, isPlaying ? "Go on" : "Open"),
  );
}

async function show() {
  const runs = allRuns();
  byId("runs-panel").hidden = runs.length === 0;
  fill(byId("runs"), ...runs.map(row));
  for (const form of forms) {
    const held = heldFor(read(form).setup).length;
    const offline = held
      ? `${counted(held, "run")} on these terms will count`
      : "a run on these terms is practice";
    fill(form.querySelector(".tickets") ?? form, `With no connection, ${offline}.`);
  }
  if (!data.pyodide) return;
  const isReady = await isInstalled(data.pyodide);
  // Preparing the campfire downloads the same engine, but takes no tokens.
  const hasTokens = usualSetups(data).every((setup) => heldFor(setup).length > 0);
  byId("ready").hidden = !(isReady && hasTokens);
  byId("short-of-tokens").hidden = !isReady || hasTokens || isCatchingUp;
  byId("prepare").hidden = isReady || !canWorkOffline;
  byId("needs-https").hidden = canWorkOffline;
  byId("storage-note").hidden = !isReady && runs.length === 0;
  await warnOfClearing();
}

async function catchUp() {
  isCatchingUp = true;
  await submitWaiting();
  const isReady = data.pyodide && (await isInstalled(data.pyodide));
  // With no connection this fails, and the tokens already held are all that there is.
  if (isReady)
    await restock([...usualSetups(data), ...forms.map((form) => read(form).setup)]).catch(() => {});
  isCatchingUp = false;
  await show();
}

for (const form of forms) {
  form.addEventListener("change", show);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isStarting) return;
    isStarting = true;
    for (const each of document.querySelectorAll("form[data-game] .primary"))
      each.toggleAttribute("disabled", true);
    const { setup, words } = read(form);
    const ticket = await takeTicket(setup, data);
    saveRun({ ...ticket, stage: "playing", hand: 1, score: 0, words });
    await restock([setup, ...usualSetups(data)]).catch(() => {});
    location.assign(`/device/table#${ticket.id}`);
  });
}
document.getElementById("prepare")?.addEventListener("click", async () => {
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  progress.hidden = false;
  try {
    await install(/** @type {Pyodide} */ (data.pyodide), (share) => {
      progress.value = share;
    });
    await catchUp();
  } catch {
    fill(byId("prepare"), "The download failed. Try again");
  }
  progress.hidden = true;
});
addEventListener("online", catchUp);
addEventListener("storage", show);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
await show();
await catchUp();
