import { Picker } from "../board/picker.js";
import { button, html } from "../lib/dom.js";
import { chips } from "./cards.js";

/** The buttons stay disabled this long into a turn, so that a late press is not taken as a move. */
const SETTLE_MS = 400;
/** @type {[Exclude<keyof Raises, "is_bet">, string][]} */
const SIZES = [
  ["min", "Min"],
  ["half_pot", "½ pot"],
  ["pot", "Pot"],
  ["max", "All-in"],
];

/** Fold, check or call, and raise. Each keeps its place, and is disabled when it cannot be used. */
export class Controls {
  /** @type {PokerScene | null} */
  #scene = null;
  #position = "";
  #settling = 0;
  #amount = 0;
  #fold = button("Fold", () => this.fold(), "fold");
  #call = button("Check", () => this.call(), "primary call-or-check");
  #raise = button("Raise", () => this.raise(), "primary raise");
  #slider = html("input", { type: "range", min: 0, max: 1000, value: 0, "aria-label": "Amount to raise to" });
  #sizes = SIZES.map(([, label], index) => button(label, () => this.setSize(index), "small on-felt"));
  #inAdvance = html("input", { type: "checkbox" });
  advance = html("label", { class: "check advance" }, this.#inAdvance, "Check/fold");

  /** @param {(move: string) => void} send */
  constructor(send) {
    this.send = send;
    this.picker = new Picker(send);
    this.element = html(
      "div",
      { class: "controls stack" },
      html("div", { class: "sizing row" }, ...this.#sizes, this.#slider),
      html("div", { class: "decisions row" }, this.#fold, this.#call, this.#raise),
      this.picker.element,
    );
    this.#slider.addEventListener("input", () => this.#slide());
  }

  /** @param {PokerScene} scene */
  show(scene) {
    const { view, legal, seat } = scene;
    const position = `${view.number} ${view.history.length} ${legal.length}`;
    if (view.number !== this.#scene?.view.number) this.#inAdvance.checked = false;
    this.#scene = scene;
    this.#inAdvance.disabled = legal.length > 0 || view.turn === null || view.states[seat ?? 0] !== "in";
    if (position === this.#position) return;
    this.#position = position;
    this.picker.element.close();
    clearTimeout(this.#settling);
    this.#enable(false);
    this.#call.textContent = view.to_call ? `Call ${chips(view, view.to_call)}` : "Check";
    this.#setAmount(view.raise_to?.min ?? 0);
    if (!legal.length) return;
    if (this.#inAdvance.checked) {
      this.#inAdvance.checked = false;
      this.send(legal.includes("check") ? "check" : "fold");
    }
    this.#settling = setTimeout(() => this.#enable(true), SETTLE_MS);
  }

  fold() {
    if (this.#fold.disabled) return;
    if (!this.#scene?.legal.includes("check")) return this.send("fold");
    this.picker.ask("You can check for free", [
      { move: "check", key: "c", label: "Check" },
      { move: "fold", key: "f", label: "Fold anyway" },
    ]);
  }

  call() {
    if (!this.#call.disabled) this.send(this.#scene?.legal.includes("check") ? "check" : "call");
  }

  raise() {
    if (!this.#raise.disabled) this.send(`raise ${this.#amount}`);
  }

  toggleAdvance() {
    this.#inAdvance.click();
  }

  /** @param {number} index */
  setSize(index) {
    const raises = this.#scene?.view.raise_to;
    if (raises) this.#setAmount(raises[SIZES[index][0]]);
  }

  /** @param {number} bigBlinds */
  nudge(bigBlinds) {
    this.#setAmount(this.#amount + bigBlinds * (this.#scene?.view.blinds.big ?? 0));
  }

  /** The slider is curved, because most raises are small beside the stack. */
  #slide() {
    const { raise_to: raises, blinds } = this.#scene?.view ?? {};
    if (!raises || !blinds) return;
    const share = (Number(this.#slider.value) / 1000) ** 2;
    const steps = Math.round((share * (raises.max - raises.min)) / blinds.small);
    this.#setAmount(share === 1 ? raises.max : raises.min + steps * blinds.small);
  }

  /** @param {number} wanted */
  #setAmount(wanted) {
    const view = this.#scene?.view;
    if (!view?.raise_to) {
      this.#raise.textContent = "Raise";
      this.#slider.value = "0";
      return;
    }
    const { min, max, is_bet } = view.raise_to;
    this.#amount = Math.max(min, Math.min(max, wanted));
    this.#slider.value = `${1000 * Math.sqrt((this.#amount - min) / Math.max(1, max - min))}`;
    this.#slider.setAttribute("aria-valuetext", chips(view, this.#amount));
    const verb = this.#amount === max ? "All-in" : is_bet ? "Bet" : "Raise to";
    this.#raise.textContent = `${verb} ${chips(view, this.#amount)}`;
  }

  /** @param {boolean} on */
  #enable(on) {
    this.#fold.disabled = this.#call.disabled = !on;
    const mayRaise = on && Boolean(this.#scene?.view.raise_to);
    for (const control of [this.#raise, this.#slider, ...this.#sizes]) control.disabled = !mayRaise;
  }
}
