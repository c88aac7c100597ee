/** A player's part in a ring game's fair deal. Each leg takes a new seed, whose hash was lodged earlier. */

import { hashesOf, Witness } from "../check/witness.js";
import { recall, remember } from "../lib/storage.js";
import { luckyWords } from "../room/seat-taker.js";

/** @typedef {import("./evening.js").RingState} RingState */
/** @typedef {{ seat: number, hashes: (string | null)[], tries: number }} Call */

/** Players come and go here, so the seats and their hashes are noted for each leg. */
export class RingWitness extends Witness {
  #prefix;

  /** @param {string} tableId */
  constructor(tableId) {
    super(tableId);
    this.#prefix = `table:${tableId}:call:`;
  }

  /** @param {State} state */
  matchesTerms(state) {
    const { commitment, rules } = this.terms ?? state;
    return commitment === state.commitment && rules.stack === state.rules.stack;
  }

  /**
   * What was fixed when this browser gave a new seed for the leg that starts with this hand.
   * @param {number} hand
   * @returns {Call | null}
   */
  call(hand) {
    return recall(`${this.#prefix}${hand}`, null);
  }

  /** @param {State} state */
  reveal(state) {
    const { ring, commitment, seat } = /** @type {RingState} */ (state);
    const hash = state.seats[seat ?? -1]?.seed_hash;
    const own = this.seedFor(hash);
    if (own?.commitment !== commitment) return null;
    // A seed that the server has seen before vouches for nothing.
    if (!own.revealed) {
      const hashes = hashesOf(state).map((each, number) => (ring.called.includes(number) ? each : null));
      const tries = (this.call(ring.next_hand)?.tries ?? 0) + 1;
      remember(`${this.#prefix}${ring.next_hand}`, { seat, hashes, tries });
      if (!this.terms) this.fixTerms(state, true);
      this.markRevealed(hash);
    }
    return own.seed;
  }
}

export class SeedGiver {
  /** @type {RingState | null} */
  #state = null;
  /** The hashes that have been answered on this connection: with their seed, and with a new hash. */
  #answered = { given: "", replaced: "" };
  #witness;
  #send;
  /** The player has chosen to sit here although they are at another clocked table. */
  severalTables = false;

  /**
   * @param {RingWitness} witness
   * @param {(message: ClientMessage) => void} send
   */
  constructor(witness, send) {
    this.#witness = witness;
    this.#send = send;
  }

  reconnected() {
    this.#answered = { given: "", replaced: "" };
  }

  /** @param {RingState} state */
  follow(state) {
    this.#state = state;
    const own = state.seats[state.seat ?? -1];
    if (!own?.seed_hash || state.ending) return;
    if (state.ring.called.includes(state.seat ?? -1)) {
      const seed = !own.seeded && this.#answered.given !== own.seed_hash && this.#witness.reveal(state);
      if (seed) this.#send({ type: "seed", seed });
      this.#answered.given = own.seed_hash;
      return;
    }
    // Another browser's hash is replaced only on connecting, or two would take turns for ever.
    const isAnothers = !this.#answered.replaced && !this.#witness.seedFor(own.seed_hash);
    if (!own.seeded && !isAnothers) this.#answered.replaced ||= "none";
    else if (this.#answered.replaced !== own.seed_hash) {
      this.#answered.replaced = own.seed_hash;
      this.sit(true);
    }
  }

  sit(replace = false) {
    if (!this.#state) return;
    const hash = this.#witness.newSeed(this.#state.commitment, luckyWords());
    this.#send({ type: "sit", seed_hash: hash, replace, several_tables: this.severalTables });
  }
}
