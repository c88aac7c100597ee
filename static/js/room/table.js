/** A dealt table: the board and the panels round it. Its states may come from a socket or a worker. */

import { byId, onShortcut } from "../lib/dom.js";
import { clearToast, toast } from "../lib/feedback.js";
import { namesOf } from "../lib/words.js";
import { Banner } from "./banner.js";
import { Commentary } from "./commentary.js";
import { DealPanel } from "./deal-panel.js";
import { showHelp } from "./help.js";
import { showHistory } from "./history.js";
import { ResignButton } from "./resign.js";
import { ResultSheet } from "./result.js";
import { isUndealt } from "./sitting.js";
import { Welcome } from "./welcome.js";

export class Table {
  /** @type {State | null} */
  state = null;
  /** The `seq` that a move has been sent for, so that no state is answered twice. */
  #answered = -1;

  /**
   * @param {GameModule} game
   * @param {Page} page
   * @param {object} source
   * @param {(message: object) => boolean} source.send Says whether it could.
   * @param {import("../check/witness.js").Witness} source.witness
   * @param {import("./past-hands.js").PastHands} source.past
   * @param {import("./result.js").Aftermath} source.aftermath
   */
  constructor(game, page, { send, witness, past, aftermath }) {
    this.game = game;
    this.page = page;
    this.send = send;
    this.witness = witness;
    this.past = past;
    this.board = game.createBoard(byId("board"), (move) => this.#move(move));
    this.commentary = new Commentary(game, byId("board"));
    this.welcome = new Welcome(game, page);
    this.banner = new Banner(send);
    this.dealPanel = new DealPanel(game, witness, past);
    this.resignButton = new ResignButton(send);
    this.result = new ResultSheet(game, page, { send, checkDeals: () => this.dealPanel.open(), aftermath });
    showHelp(game);
    byId("rules-link").setAttribute("href", `/rules/${page.game}`);
    onShortcut((key, event) => key === "enter" && this.#nextHandByKey(event));
  }

  /** @param {State} state */
  onState(state) {
    const before = this.state;
    this.state = state;
    this.witness.see(state);
    this.resignButton.show(state);
    this.banner.show(state);
    this.result.show(state);
    this.#showTitle(state);
    this.welcome.show(state);
    showAudience(state);
    if (state.view.history) this.#showPlay(state, before);
    if (state.seq !== this.#answered || state.status !== "playing") this.#settle();
    this.dealPanel.show(state);
  }

  /** @param {{ message: string }} refusal */
  onRefusal({ message }) {
    this.#settle();
    toast(message);
  }

  /** @param {boolean} online */
  onLink(online) {
    this.#settle();
    byId("board").classList.toggle("offline", !online);
    this.banner.setOnline(online);
  }

  /** @param {string} move */
  #move(move) {
    const seq = this.state?.seq ?? -1;
    if (seq === this.#answered || !this.send({ type: "move", seq, move })) return;
    this.#answered = seq;
    clearToast();
    this.welcome.dismiss();
    byId("board").classList.add("answered");
    this.board.anticipate?.(move);
    this.commentary.anticipate(move);
  }

  #settle() {
    this.#answered = -1;
    byId("board").classList.remove("answered");
    this.board.settle?.();
  }

  /** @param {KeyboardEvent} event */
  #nextHandByKey({ target, repeat }) {
    const isForAControl =
      target instanceof Element && target.closest("a, summary, button") && !target.closest("#board");
    const own = this.state?.seats[this.state.seat ?? -1];
    if (repeat || isForAControl || this.state?.status !== "between" || !own || own.resigned) return false;
    return this.send({ type: "next", hand: this.state.view.number });
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  #showPlay(state, before) {
    const { view, seats, seat, legal, rules } = state;
    const names = namesOf(seats, seat);
    const tell = () => this.state && showHistory(this.game, this.state.view, this.past.known, names);
    const scene = {
      view,
      seats,
      seat,
      legal,
      rules,
      live: seat !== null,
      ended: state.status === "finished",
    };
    this.board.draw(scene);
    this.commentary.follow(scene);
    byId("hand-number").textContent = `${seat === null ? "Watching · " : ""}Hand ${view.number} · `;
    this.past.note(view);
    tell();
    // If this fails, the history lacks its earlier hands until the next one is dealt.
    if (before?.view.number !== view.number) this.past.before(view.number).then(tell, () => {});
  }

  /** @param {State} state */
  #showTitle(state) {
    if (document.querySelector("#seek.met, .seek.come")) return;
    const turn = state.status === "playing" ? state.view.turn : null;
    let headline = isUndealt(state) ? "Waiting" : state.status === "between" ? "Hand over" : "Match over";
    if (turn !== null) headline = turn === state.seat ? "● Your turn" : `${state.seats[turn].name} to play`;
    document.title = `${headline} · ${this.page.title} · Fairhand`;
  }
}

/** @param {State} state A host's change of terms can change who will see the cards. */
function showAudience({ audience }) {
  if (!audience) return;
  for (const line of document.querySelectorAll("[data-audience]")) line.textContent = audience;
}
