import { button } from "../lib/dom.js";

const CALL = " last";

/** The Last! button. Pressed before a play, it adds the call to that play. Pressed after, it calls late. */
export class Call {
  element = button("Last!", () => this.press(), "small on-felt call");
  #armed = false;
  /** @type {Scene | null} */
  #scene = null;
  #send;

  /** @param {(move: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Scene} scene */
  show(scene) {
    const isLate = scene.legal.includes("last");
    // The button was pressed after the play was sent but before the server answered, so call now.
    if (isLate && this.#armed) queueMicrotask(() => this.#send("last"));
    const mayArm = scene.view.hand.length === 2 && scene.view.turn !== null;
    if (!mayArm || scene.view.number !== this.#scene?.view.number) this.#armed = false;
    this.#scene = scene;
    this.element.hidden = !scene.live;
    this.element.disabled = !(isLate || mayArm);
    this.element.classList.toggle("primary", isLate || (mayArm && !this.#armed));
    this.element.setAttribute("aria-pressed", `${this.#armed}`);
    this.element.textContent = this.#armed ? "Last! ✓" : "Last!";
  }

  press() {
    if (!this.#scene || this.element.disabled) return;
    if (this.#scene.legal.includes("last")) return this.#send("last");
    this.#armed = !this.#armed;
    this.show(this.#scene);
  }

  /**
   * The play as it should be sent: with the call, if that is armed and the play may carry it.
   * @param {string} move
   */
  carriedBy(move) {
    return this.#armed && this.#scene?.legal.includes(move + CALL) ? move + CALL : move;
  }
}

/** @param {string} move */
export function carriesCall(move) {
  return move.endsWith(CALL);
}

/** @param {string} move */
export function withoutCall(move) {
  return carriesCall(move) ? move.slice(0, -CALL.length) : move;
}
