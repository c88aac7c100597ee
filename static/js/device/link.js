/** Carries a room's socket messages to table/device.py in the worker, sets its timer, and saves the run. */

import { callWorker } from "./calls.js";
import { saveRun } from "./runs.js";

/**
 * @typedef {object} Reply
 * @property {import("./runs.js").Run | null} run The run to save, if it has changed.
 * @property {Refused | null} refused
 * @property {State | null} state
 * @property {number | null} wake_in Seconds until the table has something to do by itself.
 */

/** @type {Refused} */
const NOT_SAVED = {
  type: "refused",
  code: "storage",
  message: "This browser cannot save the run. Keep this page open.",
};

export class DeviceLink {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} Everything waits its turn here, so the worker has one call at a time. */
  #queue = Promise.resolve();
  #timer = 0;

  /**
   * @param {import("./runs.js").Run} run
   * @param {Required<Pick<import("../lib/connection.js").Listener, "onState" | "onRefusal">> & { onFailure(error: unknown): void }} listener
   */
  constructor(run, listener) {
    this.run = run;
    this.listener = listener;
  }

  /** @param {number} beat Seconds that a bot pauses. */
  start(beat) {
    this.#call("start", [JSON.stringify(this.run), beat]);
  }

  /** @param {ClientMessage} message */
  send(message) {
    this.#call("receive", [JSON.stringify(message)]);
    return true;
  }

  /** @returns {Promise<View[]>} */
  pastHands() {
    return this.#call("past_hands", [], (hands) => hands);
  }

  /** @param {Reply} reply */
  #follow = ({ run, refused, state, wake_in }) => {
    if (run && !saveRun(Object.assign(this.run, run))) this.listener.onRefusal(NOT_SAVED);
    if (refused) this.listener.onRefusal(refused);
    if (state) this.listener.onState(state);
    clearTimeout(this.#timer);
    if (wake_in !== null) this.#timer = setTimeout(() => this.#call("wake"), wake_in * 1000);
  };

  /**
   * @param {string} method
   * @param {unknown[]} args
   * @param {(answer: any) => any} onAnswer
   * @returns {Promise<any>}
   */
  #call(method, args = [], onAnswer = this.#follow) {
    this.#queue = this.#queue
      .then(() => callWorker(this.#worker, { method, args }))
      .then(onAnswer)
      .catch((error) => this.listener.onFailure(error));
    return this.#queue;
  }
}
