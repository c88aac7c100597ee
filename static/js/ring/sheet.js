/** A ring game's sheet: the count after each hand, and the ledger at the end. */

import { afterFinale } from "../board/finale.js";
import { button, byId, fill, html, refill, toolbar } from "../lib/dom.js";
import { listed, namesOf } from "../lib/words.js";
import { awaitVerdict } from "../room/post-match.js";
import { openPanel } from "../room/side.js";
import { asDealt } from "./evening.js";
import { ledgerTable, seatChoices } from "./ledger.js";

/** @typedef {import("./evening.js").RingState} RingState */

/** How long a result is shown before this page asks for the next hand by itself. */
const [LOOK_MS, SHOWDOWN_LOOK_MS] = [4000, 6500];
/** @type {Record<string, string>} */
const ENDINGS = {
  stopped: "The host ended it.",
  target: "That was its last hand.",
  abandoned: "It closed, because nobody was left at it.",
  restored: "The site was restored from a backup.",
  never_dealt: "No cards were dealt.",
};

export class RingSheet {
  #sheet = byId("result");
  #body = html("div", { class: "stack" });
  #verdict = html("div", { hidden: true });
  #actions = html("div", { class: "stack actions" });
  #scored = { hand: 0, at: 0 };
  #timer = 0;
  /** @type {RingState | null} */
  #state = null;

  /**
   * @param {GameModule} game
   * @param {Page} page
   * @param {{ send(message: ClientMessage): void, checkDeals(): void }} room
   */
  constructor(game, page, room) {
    this.game = game;
    this.page = page;
    this.room = room;
    this.#sheet.append(this.#body, this.#verdict, this.#actions);
  }

  /** @param {RingState} state */
  show(state) {
    clearTimeout(this.#timer);
    this.#state = state;
    const isShown = Boolean(state.ending || state.view.result);
    const hasChanged = isShown === this.#sheet.hidden;
    this.#sheet.hidden = !isShown;
    if (hasChanged) this.#sheet.classList.toggle("after-a-beat", Boolean(state.view.result));
    if (hasChanged && !document.activeElement?.closest(".side, .bar, .dock, dialog"))
      (isShown ? this.#sheet : byId("board")).focus({ preventScroll: true });
    if (state.ending) this.#showEnd(state, state.ending);
    else if (isShown) this.#showCount(state);
  }

  /** @param {RingState} state */
  #count(state) {
    const { view, seats, seat } = asDealt(state);
    return this.game.count(view, namesOf(seats, seat));
  }

  /** @param {RingState} state */
  #showCount(state) {
    const { view, awaited, seats, seat } = state;
    const { headline, rows } = this.#count(state);
    refill(this.#body, [view.number, headline], () => [html("h2", {}, headline), rows]);
    const next = () => this.room.send({ type: "next", hand: view.number });
    const isAwaited = awaited.includes(seat ?? -1);
    const look =
      view.result && "showdown" in view.result && view.result.showdown ? SHOWDOWN_LOOK_MS : LOOK_MS;
    afterFinale(() => {
      if (this.#state !== state) return;
      if (this.#scored.hand !== view.number) this.#scored = { hand: view.number, at: performance.now() };
      if (isAwaited) this.#timer = setTimeout(next, this.#scored.at + look - performance.now());
    });

    const others = listed(awaited.map((each) => seats[each].name ?? "")) || "another player";
    const news = state.status === "seeding" ? "Shuffling…" : `Waiting for ${others}…`;
    const choices = seatChoices(state);
    refill(this.#actions, [isAwaited ? view.number : news, choices], () => [
      isAwaited ? button("Next hand now", next, "primary") : html("p", { class: "notice" }, news),
      html(
        "div",
        { class: "toolbar choices-row" },
        ...choices.map(([label, message]) => button(label, () => this.room.send(message))),
        button("Ledger", () => openPanel("ledger-panel")),
      ),
    ]);
  }

  /**
   * @param {RingState} state
   * @param {string} ending
   */
  #showEnd(state, ending) {
    const { id } = this.page;
    const wasDealt = Boolean(state.view.history);
    const link = (/** @type {string} */ href, /** @type {string} */ label) =>
      html("a", { class: "button small", href }, label);
    refill(this.#body, [ending, state.ring.ledger], () => [
      html("h2", {}, "The ring game is over"),
      html("p", { class: "muted" }, ENDINGS[ending]),
      wasDealt && ledgerTable(state),
      state.view.result && html("details", {}, html("summary", {}, "The last hand"), this.#count(state).rows),
    ]);
    refill(this.#actions, "end", () => [
      toolbar(
        wasDealt && link(`/api/v1/matches/${id}/ledger.csv`, "Ledger as CSV"),
        wasDealt && button("Check the deals", this.room.checkDeals, "small"),
        wasDealt && link(`/t/${id}/replay`, "Watch the replay"),
        link("/ring", "New ring game"),
      ),
    ]);
    if (!wasDealt || !this.#verdict.hidden) return;
    this.#verdict.hidden = false;
    awaitVerdict(id, (tone, words) =>
      fill(this.#verdict, html("p", { class: `notice ${tone}`, id: "verdict", role: "status" }, words)),
    );
  }
}
