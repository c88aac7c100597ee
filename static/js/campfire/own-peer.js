/** This page's peer: its worker, its memory, and the link that carries its messages. */

import { callWorker } from "../device/calls.js";
import { fromHex, randomHex, toHex } from "../lib/bytes.js";
import { pacedMs } from "../lib/preferences.js";
import { recall, remember } from "../lib/storage.js";

const TICK_MS = 1000;
const LARGEST_FRAME = 233;
const MOST_WAITING = 4096;
/** @type {WireLabel} */
const DROPPED = {
  kind: "dropped",
  detail: "",
  sender: "unknown",
  meaning: "is too long, or came in a flood",
  signature: 0,
};

/**
 * @typedef {object} Listener
 * @property {(table: CampfireState | null) => void} onTable
 * @property {(message: string) => void} onRefusal
 * @property {(error: unknown) => void} onFailure
 * @property {import("./wire-panel.js").WirePanel} wire
 */

export class OwnPeer {
  /** @type {CampfireLink | null} None when alone. */
  #link = null;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} Everything waits its turn here, so the worker has one call at a time. */
  #queue = Promise.resolve();
  /** @type {string[]} */
  #heard = [];
  #token = randomHex(8);
  #timers = { tick: 0, bot: 0 };
  #isStopped = false;
  #hasWarned = false;

  /**
   * @param {string} slot Where the memory is stored.
   * @param {CampfirePage} page
   * @param {Listener} listener
   */
  constructor(slot, page, listener) {
    this.slot = slot;
    this.page = page;
    this.listener = listener;
    // Two pages that signed with one key could sign conflicting messages and be taken for a cheat, so the older one stops.
    remember(`${slot}:owner`, this.#token);
  }

  /**
   * @param {object} request How to begin. Any `memory` in it is read once the worker is up, to be fresh.
   * @param {(() => CampfireLink) | null} connect
   */
  async start(request, connect) {
    const files = Object.entries(this.page.files).map(([name, url]) => [
      name,
      new URL(url, location.href).href,
    ]);
    await this.#call(Object.fromEntries(files));
    const report = await this.#call(
      "memory" in request ? { ...request, memory: recall(this.slot, null) } : request,
    );
    if (report.refusal) throw new Error(report.refusal);
    this.#link = connect?.() ?? null;
    this.#follow(report);
    if (this.#link) this.#tick();
  }

  /** @param {object | (() => object)} request */
  ask(request) {
    this.#queue = this.#queue
      .then(async () => {
        if (!this.#isStopped)
          this.#follow(await this.#call(typeof request === "function" ? request() : request));
      })
      .catch((error) => {
        this.stop();
        this.listener.onFailure(error);
      });
    return this.#queue;
  }

  /** Frames that come while the worker is busy go to it together. @param {Uint8Array} frame */
  hear(frame) {
    if (frame.length > LARGEST_FRAME || this.#heard.length >= MOST_WAITING) {
      this.listener.wire.heard(DROPPED, frame.length);
    } else if (this.#heard.push(toHex(frame)) === 1) {
      this.ask(() => ({ do: "hear", frames: this.#heard.splice(0) }));
    }
  }

  stop() {
    this.#isStopped = true;
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#link?.close();
    this.#worker.terminate();
  }

  async #tick() {
    await this.ask({ do: "tick" });
    if (!this.#isStopped) this.#timers.tick = setTimeout(() => this.#tick(), TICK_MS);
  }

  /** @param {CampfireReport} report */
  #follow({ memory, wire, refusal, table, is_bots_turn }) {
    if (recall(`${this.slot}:owner`, this.#token) !== this.#token)
      throw new Error("This seat is open in another tab.");
    if (memory && !remember(this.slot, memory) && !this.#hasWarned) {
      this.#hasWarned = true;
      this.listener.onRefusal("This browser cannot save the table. Keep this page open.");
    }
    for (const { direction, frame, ...label } of wire) {
      const bytes = fromHex(frame);
      if (direction === "heard") this.listener.wire.heard(label, bytes.length);
      else this.listener.wire.sent(label, this.#link?.send(bytes) ?? [bytes.length]);
    }
    if (refusal) this.listener.onRefusal(refusal);
    this.listener.onTable(table);
    clearTimeout(this.#timers.bot);
    if (!is_bots_turn) return;
    const seed = Number.parseInt(randomHex(4), 16);
    this.#timers.bot = setTimeout(() => this.ask({ do: "move_bot", seed }), pacedMs(this.page.beat));
  }

  /**
   * @param {object} request
   * @returns {Promise<CampfireReport>}
   */
  #call(request) {
    return callWorker(this.#worker, request);
  }
}
