/** The poker table. It holds no rules: it draws a view and offers the moves that it is given. */

import { endFinale } from "../board/finale.js";
import { flyIn, turnUp } from "../board/motion.js";
import { button, fill, html, onShortcut, refill } from "../lib/dom.js";
import { counted, listed, namesOf } from "../lib/words.js";
import { card, chips, potName } from "./cards.js";
import { Controls } from "./controls.js";
import { Ending } from "./ending.js";
import { Moments } from "./moments.js";
import { PokerPrompt } from "./prompt.js";
import { rewound } from "./run-out.js";
import { Seats } from "./seats.js";
import { handName } from "./strength.js";

const BOARD_SIZE = 5;
const DEAL_BEAT_MS = 150;

export class PokerBoard {
  #seats = new Seats();
  #pots = html("div", { class: "pots stack centred" });
  #slots = Array.from({ length: BOARD_SIZE }, () => html("div", { class: "slot" }));
  #blinds = html("small", { class: "blinds" });
  #prompt = new PokerPrompt();
  #hole = html("div", { class: "hole-cards", role: "group", "aria-label": "Your cards" });
  #handName = html("p", { class: "hand-name" });
  #skip = button("Skip to the result", endFinale, "on-felt skip");
  #isLive = false;
  #ending = new Ending(() => this.#show());
  /** @type {PokerScene | undefined} The latest that was given. */
  #scene;
  /** @type {PokerView | undefined} What is on the table, which in a showdown lags behind. */
  #drawn;

  /**
   * @param {HTMLElement} root
   * @param {(move: string) => void} send
   */
  constructor(root, send) {
    this.controls = new Controls(send);
    const community = html(
      "div",
      { class: "community", role: "group", "aria-label": "Board" },
      ...this.#slots,
    );
    this.own = html("div", { class: "own-place" }, this.#seats.own, this.#hole, this.controls.advance);
    this.element = html(
      "div",
      { class: "table-grid poker", hidden: true },
      ...this.#seats.edges,
      html("div", { class: "centre row wrap centred" }, this.#pots, community, this.#blinds),
      this.#prompt.element,
      this.own,
      this.controls.element,
    );
    this.own.append(this.#handName);
    this.element.append(this.#skip);
    this.moments = new Moments(this.element, this.#pots, (seat) => this.#seats.element(seat));
    fill(root, this.element);
    onShortcut((key, event) => this.#isLive && this.#onKey(key, event));
  }

  /** @param {Scene} anyScene */
  draw(anyScene) {
    const scene = /** @type {PokerScene} */ (/** @type {unknown} */ (anyScene));
    const [before, { view }] = [this.#scene?.view, scene];
    this.#scene = scene;
    const isSameHand = before?.number === view.number;
    if (!isSameHand || !view.result) this.#ending.stop();
    // The blinds can put everybody all-in, and then a hand arrives with its result.
    const isNext = isSameHand ? !before.result : scene.live && before?.number === view.number - 1;
    if (view.result && isNext) this.#ending.start(view, isSameHand ? before.board.length : 0);
    this.#show();
    if (view.result && isNext && this.#ending.size !== null)
      this.moments.announceShowdown(this.#ending.isRunOut);
  }

  #show() {
    if (!this.#scene) return;
    const { size, isRunOut, isPlaying } = this.#ending;
    const scene = size === null ? this.#scene : rewound(this.#scene, size);
    const [before, wasOpen] = [this.#drawn, this.#openSeats()];
    const { view, seat, live } = scene;
    const names = namesOf(scene.seats, live ? seat : null);
    this.#isLive = live;
    this.element.hidden = false;
    this.element.classList.toggle("crowded", scene.seats.length > 4);
    this.own.hidden = seat === null;
    this.controls.element.hidden = this.controls.advance.hidden =
      !live || view.states[seat ?? 0] === "busted";
    this.#seats.show(scene);
    this.#hole.classList.toggle("folded", view.states[seat ?? -1] === "folded");
    const fresh = [
      ...this.#deal(this.#hole, view.hand, view.number),
      ...this.#slots.flatMap((slot, index) =>
        this.#deal(slot, view.board.slice(index, index + 1), view.number),
      ),
    ];
    this.#showPots(view, names);
    this.#prompt.show(scene, names);
    this.controls.show(scene);
    this.#skip.hidden = !(isPlaying && this.#scene.view.result?.showdown && !this.#scene.faceUp);
    this.#showHandName(scene);
    this.#markBest(view);
    this.#drawn = view;

    const from = () => this.#pots.getBoundingClientRect();
    flyIn(
      fresh.map((card, index) => ({ card, from: from(), delay: index * DEAL_BEAT_MS, isFaceDown: true })),
    );
    for (const opened of this.#openSeats().filter((each) => size !== null && !wasOpen.includes(each)))
      for (const shown of opened?.querySelectorAll(".card") ?? []) turnUp(shown);
    this.moments.follow(before, view, names);
    const isNewStage = before?.number !== view.number || before.history.length !== view.history.length;
    if (size !== null && isRunOut && isNewStage)
      this.moments.showChances(this.#scene.view, view, fresh.length > 0);
  }

  #openSeats() {
    return [...this.element.querySelectorAll(".pair.open")].map((pair) => pair.closest(".seat"));
  }

  /**
   * @param {HTMLElement} place
   * @param {string[]} names
   * @param {number} hand
   * @returns {Element[]} The cards that are new.
   */
  #deal(place, names, hand) {
    const before = place.firstElementChild;
    refill(place, [names, hand], () => names.map(card));
    return place.firstElementChild === before ? [] : [...place.children];
  }

  /** @param {PokerScene} scene */
  #showHandName({ view, seat }) {
    const isHeld = view.hand.length === 2 && view.states[seat ?? -1] !== "folded";
    const name = isHeld ? handName([...view.hand, ...view.board]) : "";
    refill(this.#handName, name, () => [name && html("span", {}, name)]);
  }

  /** @param {PokerView} view At a showdown, the five cards that win the main pot stand out. */
  #markBest({ result }) {
    const best = result?.pots[0]?.winners.flatMap((seat) => result.shown[seat]?.best ?? []) ?? [];
    for (const each of this.element.querySelectorAll("[data-card]")) {
      const plays = best.includes(each.getAttribute("data-card") ?? "");
      each.classList.toggle("winning", plays);
      each.classList.toggle("beaten", best.length > 0 && !plays);
    }
  }

  /**
   * @param {PokerView} view
   * @param {Names} names
   */
  #showPots(view, names) {
    const { pots, blinds } = view;
    refill(this.#pots, [pots, view.pot_total, names], () => [
      html("p", { class: "pot-total row" }, `Pot ${chips(view, view.pot_total)}`),
      ...(pots.length > 1 ? pots : []).map(({ amount, contenders }, index) =>
        html(
          "p",
          { class: "side-pot" },
          html("b", {}, `${potName(index, pots.length)} ${chips(view, amount)}`),
          ` ${listed(contenders.map((seat) => names[seat]))}`,
        ),
      ),
    ]);
    const rise = blinds.rise_in === null ? "" : `, up in ${counted(blinds.rise_in, "hand")}`;
    const ante = blinds.ante ? `, ante ${chips(view, blinds.ante)}` : "";
    this.#blinds.textContent = `Blinds ${chips(view, blinds.small)}/${chips(view, blinds.big)}${ante}${rise}`;
  }

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   */
  #onKey(key, event) {
    if (key === "arrowleft" || key === "arrowright") this.controls.nudge(key === "arrowleft" ? -1 : 1);
    else if (event.repeat) return key === "enter" || key === " ";
    else if (/^[1-4]$/.test(key)) this.controls.setSize(Number(key) - 1);
    else if (key === "f") this.controls.fold();
    else if (key === "c") this.controls.call();
    else if (key === "r") this.controls.raise();
    else if (key === "a") this.controls.toggleAdvance();
    else return false;
    return true;
  }
}
