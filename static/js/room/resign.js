import { byId, refill } from "../lib/dom.js";
import { isAgreed, resignQuestion } from "./leaving.js";
import { closeDrawer } from "./side.js";

export class ResignButton {
  #element = byId("resign");
  /** @type {import("./leaving.js").Question | null} */
  #question = null;

  /**
   * @param {(message: ClientMessage) => void} send
   * @param {string} [cost] What resigning costs at this kind of table, in place of the usual words.
   */
  constructor(send, cost) {
    this.cost = cost;
    this.#element.addEventListener("click", async () => {
      if (!(await isAgreed(() => this.#question))) return;
      send({ type: "resign" });
      closeDrawer();
    });
  }

  /** @param {State} state */
  show(state) {
    this.#question = resignQuestion(state);
    if (this.#question && this.cost) this.#question[1] = this.cost;
    const label = this.#question?.[2];
    refill(this.#element, label, () => [label]);
    this.#element.hidden = !label;
  }
}
