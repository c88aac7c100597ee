/** After a match that the server holds: its verdict, and where to go next. */

import { api, pause } from "../lib/http.js";
import { RematchForm } from "./rematch.js";

/**
 * @param {string} matchId
 * @param {import("./result.js").Say} say
 */
export async function awaitVerdict(matchId, say) {
  say("", "Replaying the match to verify it…");
  /** @type {Summary | null} */
  let summary = null;
  for (let wait = 250; !summary || summary.verdict === "pending"; wait = Math.min(wait * 1.4, 8000)) {
    await pause(wait);
    summary = await api(`matches/${matchId}`).catch(() => null);
  }
  if (summary.verdict === "invalid")
    say("bad", `Failed verification, so it does not count. ${summary.error?.message}`);
  else if (summary.run) say("good", "Verified by replay, and on the score board.");
  else say("good", summary.rated ? "Verified by replay, and rated." : "Verified by replay. Not rated.");
  return summary;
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
 * @param {Page} page
 * @param {() => string} whyClosed
 * @returns {import("./result.js").PostMatch}
 */
export function serverPostMatch(page, whyClosed) {
  const rematch = new RematchForm(page.id);
  return {
    verdict: (say) => awaitVerdict(page.id, say),
    links: (state) => [...verifiedLinks(page, state.run), [`/?game=${page.game}`, "New game"]],
    again: (state, names) => (state.seat === null ? null : rematch.show(state, names)),
    whyClosed,
  };
}
