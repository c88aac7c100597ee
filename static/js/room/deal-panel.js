import { reportElements } from "../check/findings.js";
import { receipt } from "../check/receipt.js";
import { byId, fill, html } from "../lib/dom.js";
import { copy, toast, toastError } from "../lib/feedback.js";
import { openPanel } from "./side.js";

const HEADLINES = {
  pass: "The deals check out.",
  unvouched: "The cards fit the seeds, but only a browser that gave a seed can vouch that nobody chose them.",
  open: "Nothing is wrong so far. This is provisional until the server shows its secret.",
  fail: "The deals do not check out. Keep the receipt.",
};

/** @typedef {import("../check/audit.js").Audit} Audit */
/** @typedef {(state: State, past: View[]) => Audit | Promise<Audit>} Check */

export class DealPanel {
  /** @type {State | null} */
  #state = null;
  #checkedAt = "";

  /**
   * @param {GameModule} game
   * @param {import("./past-hands.js").PastHands} past
   * @param {Check} check
   */
  constructor(game, past, check) {
    this.game = game;
    this.audit = check;
    this.past = past;
    byId("check-deals").addEventListener("click", () => this.check());
    byId("copy-receipt").addEventListener("click", async () => {
      const text = await this.check();
      if (text) await copy(text, "receipt");
    });
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    for (const element of document.querySelectorAll("[data-commitment]")) {
      if (element.textContent !== state.commitment) element.textContent = state.commitment;
    }
    // A report on screen keeps up with the match.
    if (this.#checkedAt && this.#checkedAt !== stage(state)) this.check();
  }

  open() {
    openPanel("deal-panel");
    return this.check();
  }

  /** @returns {Promise<string | void>} The receipt. */
  async check() {
    if (!this.#state?.view.history) return toast("No cards have been dealt yet.");
    this.#checkedAt = stage(this.#state);
    try {
      const past = await this.past.before(this.#state.view.number);
      const result = await this.audit(this.#state, past);
      const text = receipt(this.game, result);
      fill(byId("check-report"), ...reportElements(result, HEADLINES[result.verdict], this.game.card));
      byId("receipt").hidden = false;
      byId("receipt-text").textContent = text;
      return text;
    } catch (error) {
      fill(byId("check-report"), html("p", { class: "notice bad" }, "The check could not be finished."));
      toastError(error);
    }
  }
}

/** @param {State} state */
function stage(state) {
  return `${state.status} ${state.view.number}`;
}
