import { byId, refill } from "../lib/dom.js";
import { isAgreed, resignQuestion } from "./leaving.js";
import { closeDrawer } from "./side.js";

export class ResignButton {
  #element = byId("resign");
  /** @type {import("./leaving.js").Question | null} */
  #question = null;

  /** @param {(message: ClientMessage) => void} send */
  constructor(send) {
    this.#element.addEventListener("click", async () => {
      if (!(await isAgreed(() => this.#question))) return;
      send({ type: "resign" });
      closeDrawer();
    });
  }

  /** @param {State} state */
  show(state) {
    this.#question = resignQuestion(state);
    const label = this.#question?.[2];
    refill(this.#element, label, () => [label]);
    this.#element.hidden = !label;
  }
}
