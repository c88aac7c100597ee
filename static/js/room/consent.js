import { isSure } from "../lib/ask.js";
import { recall, remember } from "../lib/storage.js";

/**
 * The rules that this player has agreed to. Giving a seed accepts the table's rules, so at a rated table
 * a player is asked first if the host has changed them.
 */
export class Consent {
  #isAsking = false;
  #key;
  #leave;

  /**
   * @param {string} tableId
   * @param {() => void} leave
   */
  constructor(tableId, leave) {
    this.#key = `table:${tableId}:agreed-rules`; // Witness forgets it with the table's other notes.
    this.#leave = leave;
  }

  /** @param {State} state */
  agreeTo({ rules }) {
    remember(this.#key, JSON.stringify(rules));
  }

  /** @param {State} state Before the deal. A host agrees to any rules, and others to the first they see. */
  see(state) {
    const isHost = state.seat !== null && state.seat === state.host;
    if (isHost || !recall(this.#key, "")) this.agreeTo(state);
  }

  /** @param {State} state */
  allows({ rated, rules }) {
    // No cards are dealt behind an open question, even if the host has changed the rules back.
    return !this.#isAsking && (!rated || recall(this.#key, "") === JSON.stringify(rules));
  }

  /**
   * @param {State} state
   * @param {() => void} onAgreed
   */
  async ask(state, onAgreed) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const words = `${state.rules_in_words?.join(" · ")}. The match is rated. Cancel leaves the table.`;
    const isAgreed = await isSure("The host changed the rules", words, "Play with these rules");
    this.#isAsking = false;
    if (!isAgreed) return this.#leave();
    this.agreeTo(state);
    onAgreed();
  }
}
