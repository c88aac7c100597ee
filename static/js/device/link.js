/** A run on the device, behind the messages that a room's socket takes and gives. */

import { digest } from "../check/sha256.js";
import { pacedMs } from "../lib/preferences.js";
import { callWorker } from "./calls.js";
import { saveRun } from "./runs.js";

/**
 * @typedef {object} Report What engine.solo answers.
 * @property {Step | null} action
 * @property {number} seq
 * @property {Rules} rules
 * @property {View} view
 * @property {string[]} legal
 * @property {number[]} places
 * @property {Departure | null} departure
 * @property {boolean} is_last_hand
 * @property {number | null} bot_in
 * @property {{ code: string, message: string }} [refused]
 */

const COVERED = "The house bot finished the last hand.";

const ALWAYS_SO_ON_A_DEVICE = {
  run: true,
  open_ended: true,
  rated: false,
  held: false,
  reseeds: 0,
  awaited: [],
  clock: null,
  call_bot_in: null,
  rematch: null,
};

export class DeviceLink {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<unknown>} Everything waits its turn here, so the worker has one call at a time. */
  #queue = Promise.resolve();
  /** @type {Report | null} */
  #report = null;
  #botTimer = 0;
  #wasOver;

  /**
   * @param {import("./runs.js").Run} run
   * @param {Required<Pick<import("../lib/connection.js").Listener, "onState" | "onRefusal">> & { onFailure(error: unknown): void }} listener
   */
  constructor(run, listener) {
    this.run = run;
    this.#wasOver = run.stage !== "playing";
    this.listener = listener;
  }

  /** @param {number} beat Seconds that a bot pauses. */
  start(beat) {
    this.#inTurn(() => this.#follow("start", JSON.stringify(this.run.record), this.run.hand, beat));
  }

  /** @param {any} message */
  send(message) {
    this.#inTurn(() => this.#obey(message));
    return true;
  }

  /** @returns {Promise<View[]>} */
  pastHands() {
    return this.#inTurn(() => callWorker(this.#worker, { method: "past_hands", args: [] }));
  }

  /** @param {{ type: string, seq: number, move: string }} message */
  async #obey({ type, seq, move }) {
    const report = this.#report;
    if (!report || this.run.stage !== "playing") return;
    if (type === "move" && seq !== report.seq)
      this.listener.onRefusal({ code: "stale", message: "A bot got in first." });
    else if (type === "move") await this.#follow("move", move);
    else if (type === "resign") await this.#stop(report);
    else if (report.view.result && type === "next" && !report.is_last_hand) await this.#follow("next_hand");
    else if (report.view.result && (type === "stop" || type === "next")) await this.#stop(report);
  }

  /**
   * In mid-hand the house bot finishes the hand, which counts, as in a run on the server.
   * @param {Report} report
   */
  async #stop(report) {
    if (!report.view.result) {
      const { cover, actions } = await callWorker(this.#worker, { method: "finish_hand", args: [] });
      this.run.record.events = [cover];
      this.run.record.actions.push(...actions);
    }
    const last = await callWorker(this.#worker, { method: "look", args: [] });
    this.run.stage = this.run.token ? "waiting" : "practised";
    this.#publish(last);
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   */
  async #follow(method, ...args) {
    /** @type {Report} */
    const report = await callWorker(this.#worker, { method, args });
    if (report.refused) return this.listener.onRefusal(report.refused);
    if (report.action) this.run.record.actions.push(report.action);
    this.#publish(report);
    clearTimeout(this.#botTimer);
    if (report.bot_in === null) return;
    const moveIfStillDue = () => this.#report === report && this.#follow("move_bot");
    this.#botTimer = setTimeout(() => this.#inTurn(moveIfStillDue), pacedMs(report.bot_in));
  }

  /** @param {Report} report */
  #publish(report) {
    this.#report = report;
    Object.assign(this.run, { hand: report.view.number, score: report.view.scores[0] });
    // A run that was over when this page opened is the outbox's, which may have handed it in since.
    if (!this.#wasOver && !saveRun(this.run)) {
      this.listener.onRefusal({
        code: "storage",
        message: "This browser cannot save the run. Keep this page open.",
      });
    }
    this.listener.onState(this.#state(report));
  }

  /**
   * @param {Report} report
   * @returns {State}
   */
  #state({ seq, rules, view, legal, places, departure }) {
    const { record, setup, stage, commitment } = this.run;
    const isOver = stage !== "playing";
    const [seed] = record.deal.seeds;
    const note = departure
      ? `${COVERED} It made over a third of the moves, so this seat is placed last.`
      : COVERED;
    const own = { seed, seed_hash: digest(seed), note: record.events ? note : null };
    const seats = record.seats.map((seat) => (seat.bot ? seat : { ...seat, ...own }));
    return {
      type: "state",
      game: setup.game,
      seq,
      rules,
      seats,
      seat: 0,
      view,
      legal,
      commitment,
      ...ALWAYS_SO_ON_A_DEVICE,
      status: isOver ? "finished" : view.result ? "between" : "playing",
      master: isOver ? record.deal.master : null,
      ending: isOver ? "stopped" : null,
      places: isOver ? places : null,
    };
  }

  /**
   * @param {() => any} work
   * @returns {Promise<any>}
   */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => this.listener.onFailure(error));
    return this.#queue;
  }
}
