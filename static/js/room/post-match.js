/** After a match that the server holds: its verdict, and where to go next. */

import { html } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { api, pause } from "../lib/http.js";
import { RematchForm } from "./rematch.js";
import { SourceSheet } from "./source-sheet.js";

/**
 * @param {string} matchId
 * @param {import("./result.js").Say} say
 * @param {(sheet: Sheet) => void} [showSheet]
 */
export async function awaitVerdict(matchId, say, showSheet) {
  say("", "Verifying by replay…");
  /** @type {Summary | null} */
  let summary = null;
  for (let wait = 250; !summary || isPending(summary); wait = Math.min(wait * 1.4, 8000)) {
    await pause(wait);
    summary = await api(`matches/${matchId}`).catch(() => null);
    if (summary?.sheet) showSheet?.(summary.sheet);
  }
  if (summary.verdict === "invalid")
    say("bad", `Failed verification, so it does not count. ${summary.error?.message}`);
  else if (summary.sheet?.verdict) say("good", summary.sheet.verdict);
  else if (summary.run) say("good", "Verified by replay, and on the score board.");
  else say("good", summary.rated ? "Verified by replay, and rated." : "Verified by replay. Not rated.");
  return summary;
}

/** @param {Summary} summary */
function isPending({ verdict, sheet }) {
  return verdict === "pending" || sheet?.pending;
}

/**
 * @param {Page} page
 * @param {boolean} run
 * @returns {[href: string, label: string][]}
 */
export function verifiedLinks({ id, game }, run) {
  return [
    [`/t/${id}/replay`, "Watch the replay"],
    run ? [`/scores?game=${game}&run=${id}`, "Score board"] : [`/leaderboard?game=${game}#me`, "Leaderboard"],
  ];
}

/**
 * @param {RoomPage} page
 * @param {() => string} whyClosed
 * @returns {import("./result.js").PostMatch}
 */
export function serverPostMatch(page, whyClosed) {
  if (page.hasSheet) return sourcePostMatch(page);
  const rematch = new RematchForm(page.id);
  return {
    verdict: (say) => awaitVerdict(page.id, say),
    links: ({ run, seat }) =>
      seat === null
        ? verifiedLinks(page, run)
        : [...verifiedLinks(page, run), [`/?game=${page.game}`, "New game"]],
    again: (state, names) =>
      state.seat === null
        ? html("a", { class: "button primary", href: `/?game=${page.game}` }, `Play ${page.title}`)
        : rematch.show(state, names),
    whyClosed,
  };
}

/**
 * @param {Page} page
 * @returns {import("./result.js").PostMatch}
 */
function sourcePostMatch({ id }) {
  const sheet = new SourceSheet();
  return {
    verdict: (say) => awaitVerdict(id, say, (given) => sheet.show(given)),
    links: (state) => (state.master ? [[`/t/${id}/replay`, "Watch the replay"]] : []),
    again: () => sheet.element,
    notes: sheet.notes,
    instead() {
      api(`matches/${id}`).then((summary) => sheet.show(summary.sheet), toastError);
      return sheet.element;
    },
  };
}
