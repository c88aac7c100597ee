/** The check of a daily deal, which rests on a published commitment and on no player's seed. */

import { failed, finding, undecided } from "../check/findings.js";
import { digest } from "../check/sha256.js";
import { recall, remember } from "../lib/storage.js";

const STORE = "published-commitments";
const NOTES_KEPT = 200;

/**
 * @typedef {object} Published What the server now says of the day's deal.
 * @property {string} game
 * @property {string} date
 * @property {string} commitment
 * @property {boolean} inAdvance Whether it was published before its day began.
 * @property {boolean} hasEnded
 */
/** @typedef {{ game: string, date: string, commitment: string, seenOn: string }} Note */

/**
 * Keeps the first commitment that this browser is shown for a day.
 * @param {string} game
 * @param {string} date
 * @param {string} commitment
 */
export function noteCommitment(game, date, commitment) {
  if (noteOf(game, date)) return;
  const seenOn = new Date().toISOString().slice(0, 10);
  remember(STORE, [{ game, date, commitment, seenOn }, ...notes()].slice(0, NOTES_KEPT));
}

/**
 * @param {Published} published
 * @param {State} state
 * @param {string} commitment The one that the table showed before its deal.
 * @returns {Generator<import("../check/findings.js").Finding>}
 */
export function* checkPublished(published, { master, status }, commitment) {
  const note = noteOf(published.game, published.date);
  yield finding(
    commitment === published.commitment && commitment === (note ?? published).commitment,
    `This table has the commitment that was published for ${published.date}.`,
    `This table does not have the commitment that was published for ${published.date}.`,
  );
  if (!published.inAdvance) {
    yield undecided("The site did not publish it before its day began.");
  } else if (note && note.seenOn < note.date) {
    yield { mark: "pass", words: "This browser was shown the day’s commitment before the day began." };
  } else {
    yield undecided("The site says that it published this the day before. This browser did not see it then.");
  }
  if (master !== null) {
    yield finding(
      digest(master) === commitment,
      "The server’s secret matches its commitment.",
      "The server’s secret does not match its commitment.",
    );
  } else if (!published.hasEnded) {
    yield undecided("The server’s secret is shown at midnight UTC. Reload this page then, and check again.");
  } else if (status === "finished") {
    yield failed("The day has ended, but the server has withheld its secret.");
  } else {
    yield undecided("The server’s secret is shown when the match ends.");
  }
}

/** @returns {Note[]} */
function notes() {
  return recall(STORE, []);
}

/**
 * @param {string} game
 * @param {string} date
 */
function noteOf(game, date) {
  return notes().find((note) => note.game === game && note.date === date);
}
