import { api } from "../lib/http.js";
import { recall, remember } from "../lib/storage.js";

const OTHER_BROWSER_MS = 4000;
const SEEK_AGAIN_MS = 10_000;
const MOST_WORD_CHARACTERS = 30;

/** @param {State} state */
export function isUndealt(state) {
  return state.status === "waiting" || state.status === "seeding";
}

/** @param {State} state */
export function hasFreeSeat(state) {
  return state.status === "waiting" && state.seats.some((seat) => seat.name === null);
}

/** The player's half of the fair deal: a hash after the commitment, and the seed after all hashes. */
export class Sitting {
  /** @type {State | null} */
  #state = null;
  #askedAt = Number.NEGATIVE_INFINITY;
  #askedUnder = "";
  #takeOver = 0;
  #witness;
  #send;
  wanted = false;
  /** The player has chosen to sit here although they are at another clocked table. */
  severalTables = false;

  /**
   * @param {import("../check/witness.js").Witness} witness
   * @param {(message: object) => void} send
   */
  constructor(witness, send) {
    this.#witness = witness;
    this.#send = send;
  }

  /** @param {State} state */
  follow(state) {
    this.#state = state;
    clearTimeout(this.#takeOver);
    if (!isUndealt(state)) return;
    const own = state.seats[state.seat ?? -1];
    if (own) this.wanted = false;
    if (!own?.seed_hash) {
      const justAsked = this.#askedUnder === state.commitment && performance.now() - this.#askedAt < 1000;
      if (!justAsked && (own || state.held || (this.wanted && hasFreeSeat(state)))) this.sit();
    } else if (state.status === "seeding" && !own.seeded) {
      const seed = this.#witness.reveal(state);
      if (seed) this.#send({ type: "seed", seed });
      // The seed is in another browser. If that one does not give it, start again from here.
      else this.#takeOver = setTimeout(() => this.sit(true), OTHER_BROWSER_MS);
    }
  }

  sit(replace = false) {
    if (!this.#state) return;
    const { commitment } = this.#state;
    const words = [...recall("words", "")].slice(0, MOST_WORD_CHARACTERS).join("");
    [this.#askedUnder, this.#askedAt] = [commitment, performance.now()];
    const hash = this.#witness.newSeed(commitment, words);
    this.#send({ type: "sit", seed_hash: hash, replace, several_tables: this.severalTables });
  }

  /**
   * Two seekers can each be waiting alone, if one was away when the other came. Seeking again joins them.
   * @param {string} roomId
   * @param {(id: string) => void} onMoved
   */
  keepSeeking(roomId, onMoved) {
    const timer = setInterval(async () => {
      const state = this.#state;
      if (!state || state.seat === null || !hasFreeSeat(state)) return;
      const { id } = await api("seek", { game: state.game }).catch(() => ({ id: roomId }));
      if (id === roomId) return;
      clearInterval(timer);
      onMoved(id);
    }, SEEK_AGAIN_MS);
  }
}

/** @param {() => void} onChange */
export function wireLuckyWords(onChange) {
  for (const field of document.querySelectorAll("input[data-lucky-words]")) {
    const input = /** @type {HTMLInputElement} */ (field);
    input.value = recall("words", "");
    input.addEventListener("change", () => {
      remember("words", input.value.trim());
      onChange();
    });
  }
}
