/** Checks a ring game's deals, leg by leg, once it has ended. */

import { checkHand } from "../check/audit.js";
import { failed, finding, selfTest, undecided } from "../check/findings.js";
import { digest } from "../check/sha256.js";
import { api } from "../lib/http.js";
import { counted } from "../lib/words.js";

/** @typedef {{ hand: number, stacks: number[], seeds: string[] }} Leg */
/** @typedef {import("../check/audit.js").Audit} Audit */
/** @typedef {import("./seeds.js").RingWitness} RingWitness */

/**
 * @param {GameModule} game
 * @param {State} state
 * @param {RingWitness} witness
 * @param {View[]} past
 * @param {string} tableId
 * @returns {Promise<Audit>}
 */
export async function auditRing(game, state, witness, past, tableId) {
  const { master } = state;
  const commitment = witness.terms?.commitment ?? state.commitment;
  const inputs = { commitment, master, hashes: [], seeds: [] };
  const findings = [selfTest(), ...witness.alarms.map(failed)];
  /** @type {Audit["hands"]} */
  const hands = [];
  const hasFailed = () => findings.some(({ mark }) => mark === "fail");
  if (!state.ending) {
    findings.push(
      undecided("A hand’s seed would show its folded cards, so the hands are checked at the end."),
    );
    return { verdict: hasFailed() ? "fail" : "open", findings, inputs, hands };
  }
  findings.push(
    finding(
      digest(master ?? "") === commitment,
      "The server’s secret matches its commitment.",
      "The server’s secret does not match its commitment.",
    ),
  );
  /** @type {Leg[]} */
  const legs = (await api(`matches/${tableId}/record`)).legs;
  /** @type {View | undefined} */
  let previous;
  /** For each hand that this browser was dealt, whether its own new seed went into the shuffle. */
  const vouched = [];
  for (let number = 1; number <= Math.max(witness.lastHand, state.view.number); number += 1) {
    const leg = legs.findLast(({ hand }) => hand <= number) ?? legs[0];
    const [seen, told] = [witness.hand(number), past.find((hand) => hand.number === number)];
    const seeds = checkSeeds(leg, witness.call(leg.hand));
    const starts = leg.hand === number;
    const calledOff = (witness.call(number)?.tries ?? 0) - Number(starts);
    if (calledOff > 0)
      findings.push(
        undecided(`Hand ${number} was called off ${counted(calledOff, "time")} after you gave a seed.`),
      );
    if (starts) findings.push(seeds);
    if (seen?.sights.some((sight) => sight.hand.length)) vouched.push(seeds.mark === "pass");
    const place = { number, previous, leg: starts ? { hand: number, stacks: leg.stacks } : undefined };
    const outcome = checkHand(game, state, { ...inputs, seeds: leg.seeds }, place, seen, told);
    previous = seen?.result ? seen.facts : told;
    findings.push(outcome.finding);
    if (outcome.hand) hands.push({ ...outcome.hand, seeds: leg.seeds });
  }
  const ifSound = vouched.length && vouched.every(Boolean) ? "pass" : "unvouched";
  return { verdict: hasFailed() ? "fail" : ifSound, findings, inputs, hands };
}

/**
 * @param {Leg} leg
 * @param {import("./seeds.js").Call | null} call
 */
function checkSeeds({ hand, stacks, seeds }, call) {
  const from = `From hand ${hand}`;
  if (!call || !stacks[call.seat])
    return undecided(`${from}, the shuffle has no new seed from this browser.`);
  const hashes = call.hashes.filter((_, seat) => stacks[seat]);
  const hasDropOuts = hashes.length < call.hashes.filter(Boolean).length;
  const dropOuts = hasDropOuts ? " Somebody dropped out after you gave it." : "";
  return finding(
    seeds.map(digest).join() === hashes.join(),
    `${from}, every seed matches the hash that was shown before you gave yours.${dropOuts}`,
    `${from}, the seeds or the players are not those that were shown before you gave your seed.`,
  );
}
