/** The table of a run on the device. */

import { Witness } from "../check/witness.js";
import { loadGame } from "../games/index.js";
import { byId, fill, html, item } from "../lib/dom.js";
import { api, pause } from "../lib/http.js";
import { followPreferences, preference } from "../lib/preferences.js";
import { PastHands } from "../room/past-hands.js";
import { awaitVerdict, verifiedLinks } from "../room/post-match.js";
import { Table } from "../room/table.js";
import { deviceData } from "./install.js";
import { DeviceLink } from "./link.js";
import { hideLoading, showFailure, showLoading } from "./loading.js";
import { submitWaiting } from "./outbox.js";
import { findRun } from "./runs.js";

const RETRY_MS = 3000;

/** @param {unknown} error */
function fail(error) {
  showFailure(error, html("a", { class: "button", href: "/device" }, "Back to your runs"));
}

/**
 * A run begun as a guest stays the guest's, even if somebody has signed in since.
 * @param {import("./runs.js").Run} run
 * @param {import("../room/result.js").Say} say
 */
async function sayWhose({ user, record }, say) {
  const me = await api("me").catch(() => null);
  if (me && me.id !== user)
    say(
      "good",
      `Verified by replay, and on the score board for ${record.seats[0].name}, the guest who began it.`,
    );
}

/**
 * @param {Page} page
 * @param {import("./runs.js").Run} run
 * @returns {import("../room/result.js").PostMatch}
 */
function postMatch(page, run) {
  const isPractice = run.token === null;
  return {
    again: () => html("a", { class: "button primary", href: "/device" }, "Another run"),
    links: (_, summary) => (summary ? verifiedLinks(page, true) : []),
    async verdict(say) {
      if (isPractice) say("", "This was practice, so it goes on no board.");
      while (!isPractice) {
        await submitWaiting();
        const { stage, problem } = findRun(page.id) ?? {};
        if (stage === "submitted") {
          const summary = await awaitVerdict(page.id, say);
          if (summary.verdict === "valid") await sayWhose(run, say);
          return summary;
        }
        say(
          stage === "refused" ? "bad" : "",
          problem ?? "Saved on this device. It is handed in when there is a connection.",
        );
        if (problem) break;
        await pause(RETRY_MS);
      }
      return null;
    },
  };
}

async function open() {
  const run = findRun(location.hash.slice(1));
  if (!run) throw new Error("This device has no such run.");
  const [data, game] = await Promise.all([deviceData(), loadGame(run.setup.game)]);
  if (!data.pyodide) throw new Error("This site has no Pyodide, which offline play needs.");
  const { title } = data.games[run.setup.game];
  const label = run.token ? "On this device" : "Practice: not ranked";
  byId("game-title").textContent = title;
  byId("run-label").textContent = label;
  fill(byId("run-rules"), ...[label, ...run.words].map((words) => item(words)));
  await showLoading(data.pyodide);

  /** @type {Page} */
  const page = {
    id: run.id,
    game: run.setup.game,
    title,
    onDevice: true,
  };
  const witness = new Witness(run.id);
  const link = new DeviceLink(run, {
    onState(state) {
      hideLoading();
      if (!witness.terms) witness.fixTerms(state, run.token !== null);
      table.onState(state);
    },
    onRefusal: (refusal) => table.onRefusal(refusal),
    onFailure: fail,
  });
  const table = new Table(game, page, {
    send: (message) => link.send(message),
    witness,
    past: new PastHands(() => link.pastHands()),
    postMatch: postMatch(page, run),
  });
  link.start(data.beat);
  followPreferences(() => link.send({ type: "pace", percent: preference("pace") }));
  // Two tabs on one run would each overwrite the other's moves, so the idle one steps aside.
  addEventListener("storage", ({ key }) => {
    const isPlayedElsewhere = key?.endsWith(`:run:${run.id}`) && run.stage === "playing";
    if (isPlayedElsewhere) location.replace("/device");
  });
}

open().catch(fail);
