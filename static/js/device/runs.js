/** The runs kept on this device. */

import { forgetAll, recall, remember } from "../lib/storage.js";

const SETTLED_RUNS_KEPT = 10;

/**
 * @typedef {{ game: string, rules: Rules, bots: string[] }} Setup
 *
 * @typedef {[after: number, seat: number, kind: string, bot: string]} Cover The house bot takes over.
 *
 * @typedef {object} Ticket What is needed to begin one run.
 * @property {string} id
 * @property {number} [user] Its owner's id.
 * @property {Setup} setup
 * @property {string | null} token Null for practice.
 * @property {number} expires Unix time.
 * @property {string} commitment As it was shown before the seed was given.
 * @property {{ seats: Seat[], deal: { master: string, seeds: string[] }, actions: Step[], events?: Cover[] }} record
 *
 * @typedef {object} Progress
 * @property {"playing" | "waiting" | "submitted" | "refused" | "practised"} stage
 * @property {number} hand
 * @property {number} score
 * @property {string[]} words The rules, in words.
 * @property {string} [problem] Why it has not been accepted.
 *
 * @typedef {Ticket & Progress} Run
 */

/** @returns {string[]} Newest first. */
const ids = () => recall("runs", []);

/**
 * @param {string} id
 * @returns {Run | null}
 */
export function findRun(id) {
  return recall(`run:${id}`, null);
}

export function allRuns() {
  return ids().flatMap((id) => findRun(id) ?? []);
}

/**
 * @param {Run} run
 * @returns {boolean} Whether it will outlast the page.
 */
export function saveRun(run) {
  if (!ids().includes(run.id)) {
    const settled = allRuns().filter(({ stage }) => stage !== "playing" && stage !== "waiting");
    for (const old of settled.slice(SETTLED_RUNS_KEPT)) discardRun(old.id);
    remember("runs", [run.id, ...ids()]);
  }
  return remember(`run:${run.id}`, run);
}

/**
 * Changes a run as it is stored now, since another tab may have handed it in or discarded it.
 * @param {string} id
 * @param {Pick<Progress, "stage" | "problem">} outcome
 */
export function settleRun(id, outcome) {
  const run = findRun(id);
  if (run?.stage === "waiting") saveRun({ ...run, ...outcome });
}

/** @param {string} id */
export function discardRun(id) {
  forgetAll(`run:${id}`);
  remember(
    "runs",
    ids().filter((each) => each !== id),
  );
}
