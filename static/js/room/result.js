/** The sheet after a hand, and after the match. */

import { spread } from "../board/card.js";
import { button, byId, fill, html, refill } from "../lib/dom.js";
import { counted, does, figure, listed, namesOf } from "../lib/words.js";

/** @typedef {(tone: "" | "good" | "bad", words: string) => void} Say */
/**
 * @typedef {object} Aftermath What follows a match, which depends on where it was played.
 * @property {(say: Say) => Promise<Summary | null>} verdict
 * @property {(state: State, names: Names) => HTMLElement | null} again
 * @property {(state: State, summary: Summary | null) => [href: string, label: string][]} links
 * @property {() => string} [whyClosed]
 */

/** @type {Record<string, string>} */
const ENDINGS = {
  resignation: "Ended by resignation.",
  abandoned: "The table closed, because nobody was left at it.",
  restored: "The site was restored from a backup, so this match counts for nobody.",
};

export class ResultSheet {
  #sheet = byId("result");
  #heading = html("div");
  #body = html("div", { class: "stack" });
  #verdict = html("div");
  #lastHand = html("div");
  #actions = html("div", { class: "stack actions" });
  /** @type {Summary | null} */
  #summary = null;
  /** @type {State | null} */
  #state = null;
  #isAsking = false;

  /**
   * @param {GameModule} game
   * @param {Page} page
   * @param {{ send(message: object): void, checkDeals(): void, aftermath: Aftermath }} room
   */
  constructor(game, page, room) {
    this.game = game;
    this.page = page;
    this.room = room;
    this.#sheet.append(this.#heading, this.#body, this.#verdict, this.#lastHand, this.#actions);
  }

  /** @param {State} state */
  show(state) {
    const wasPlaying = this.#state?.status === "playing";
    this.#state = state;
    const isShown = state.status === "between" || state.status === "finished";
    // The keyboard follows the sheet in and out, unless it is busy beside the table.
    const mayTakeFocus = !document.activeElement?.closest(".side, .bar, dialog");
    const hasChanged = isShown === this.#sheet.hidden;
    this.#sheet.hidden = !isShown;
    if (hasChanged && mayTakeFocus) (isShown ? this.#sheet : byId("board")).focus({ preventScroll: true });
    if (!isShown) return;
    if (wasPlaying) this.#sheet.classList.toggle("after-a-beat", state.view.result !== null);
    const names = namesOf(state.seats, state.seat);
    this.#verdict.hidden = state.places === null;
    this.#lastHand.hidden = state.places === null || !state.view.result;
    if (state.status === "between") this.#showCount(state, names);
    else if (state.places) this.#showEnd(state, state.places, names);
    else this.#showClosed();
  }

  /**
   * @param {State} state
   * @param {Names} names
   */
  #showCount(state, names) {
    const { headline, rows } = this.game.count(state.view, names);
    this.#showHeading(headline);
    refill(this.#body, [state.view.number, names], () => [rows]);
    const own = state.seats[state.seat ?? -1];
    const mayGoOn = Boolean(
      own && !own.ready && !own.resigned && (!own.out || state.awaited.includes(state.seat ?? -1)),
    );
    const awaited = listed(state.awaited.map((seat) => names[seat]));
    refill(this.#actions, [mayGoOn || awaited, own?.out], () => [
      mayGoOn
        ? html(
            "div",
            { class: "toolbar" },
            button(
              own?.out ? "Let the bots finish" : "Next hand",
              () => this.room.send({ type: "next" }),
              "primary",
            ),
            state.open_ended && button("Stop the run", () => this.room.send({ type: "stop" })),
          )
        : html("p", { class: "notice" }, `Waiting for ${awaited || "the players"}…`),
      button("Check the deals", this.room.checkDeals, "small"),
    ]);
  }

  /**
   * @param {State} state
   * @param {number[]} places
   * @param {Names} names
   */
  #showEnd(state, places, names) {
    const winners = names.filter((_, seat) => places[seat] === 1);
    const isUndecided =
      state.ending === "restored" ||
      (state.ending === "abandoned" && !state.seats.some((seat) => seat.resigned));
    let headline =
      winners.length > 1 ? `${listed(winners)} share first place` : `${does(winners[0], "win")} the match`;
    if (isUndecided) headline = "The match was left unfinished";
    if (state.run) {
      const runner = state.seats.findIndex((seat) => !seat.bot);
      headline = `${names[runner]} scored ${figure(state.view.scores[runner])} in ${counted(state.view.number, "hand")}`;
    }
    const hasWon = places[state.seat ?? -1] === 1 && winners.length === 1 && !isUndecided;
    this.#showHeading(headline, hasWon);
    refill(this.#body, [places, names, this.#summary], () => {
      const seats = [...places.keys()].sort((a, b) => places[a] - places[b]);
      return [
        state.ending && ENDINGS[state.ending] && html("p", { class: "muted" }, ENDINGS[state.ending]),
        html(
          "ol",
          { class: "rows", id: "standings" },
          ...seats.map((seat) => this.#standing(state, places, names, seat)),
        ),
      ];
    });
    refill(this.#lastHand, [names, state.view.result], () => [
      state.view.result &&
        html(
          "details",
          { open: places.length === 2 && state.ending === "target" },
          html("summary", {}, "The last hand"),
          this.game.count(state.view, names).rows,
        ),
    ]);
    refill(
      this.#actions,
      ["end", state.rematch, state.seat, this.room.aftermath.links(state, this.#summary)],
      () => this.#endActions(state, names),
    );
    if (!this.#isAsking) this.#awaitVerdict();
  }

  /** @param {string} headline */
  #showHeading(headline, isTriumph = false) {
    this.#heading.classList.toggle("triumph", isTriumph);
    const fan = () => spread(this.game.showpiece.map(this.game.card));
    refill(this.#heading, [headline, isTriumph], () => [
      html("h2", {}, headline),
      isTriumph && html("div", { class: "spread", "aria-hidden": "true" }, ...fan()),
    ]);
  }

  /**
   * @param {State} state
   * @param {number[]} places
   * @param {Names} names
   * @param {number} seat
   */
  #standing(state, places, names, seat) {
    const { rating, rating_change: change } = this.#summary?.seats[seat] ?? {};
    const profile = `/players/${encodeURIComponent(state.seats[seat].name ?? "")}`;
    const moved =
      change != null &&
      html("small", { class: "muted" }, `Rating ${rating?.toFixed(0)} `, ratingChange(change));
    return html(
      "li",
      {},
      html("span", { class: places[seat] === 1 ? "place first" : "place" }, `${places[seat]}`),
      html(
        "span",
        { class: "grow" },
        html("a", { href: profile }, html("bdi", {}, names[seat])),
        state.seats[seat].resigned && " (left)",
        moved,
      ),
      html("span", { class: "tally" }, html("b", {}, figure(state.view.scores[seat]))),
    );
  }

  /**
   * @param {State} state
   * @param {Names} names
   */
  #endActions(state, names) {
    const { aftermath, checkDeals } = this.room;
    const links = aftermath
      .links(state, this.#summary)
      .map(([href, label]) => html("a", { class: "button small", href }, label));
    return [
      aftermath.again(state, names),
      html("div", { class: "toolbar" }, button("Check the deals", checkDeals, "small"), ...links),
    ];
  }

  #showClosed() {
    this.#showHeading("This room has closed");
    const why = this.room.aftermath.whyClosed?.() ?? "";
    fill(this.#body, html("p", {}, `${why} No cards were dealt, and no rating moved.`.trim()));
    refill(this.#actions, "closed", () => [
      html("a", { class: "button primary", href: `/?game=${this.page.game}` }, "Start another"),
    ]);
  }

  async #awaitVerdict() {
    this.#isAsking = true;
    this.#summary = await this.room.aftermath.verdict((tone, words) =>
      refill(this.#verdict, words, () => [
        html("p", { class: `notice ${tone}`, id: "verdict", role: "status" }, words),
      ]),
    );
    if (this.#state) this.show(this.#state);
  }
}

/**
 * A result against a brand-new guest may move a rating by next to nothing.
 * @param {number} change
 */
function ratingChange(change) {
  const size = Math.abs(change).toFixed(1);
  if (size === "0.0") return html("b", {}, "±0");
  return change < 0 ? html("b", { class: "down" }, `−${size}`) : html("b", { class: "up" }, `+${size}`);
}
