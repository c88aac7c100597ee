/** What moves on the poker table when it changes, and the stamps and tags that go with that. */

import { Stamps } from "../board/stamp.js";
import { cue } from "../lib/sounds.js";
import { does } from "../lib/words.js";
import { chips } from "./cards.js";
import { sendChips } from "./chips.js";
import { winnersWin } from "./count.js";
import { chancesAt, winnings } from "./run-out.js";

const PAYMENT = /^(call|bet|raise|ante|small blind|big blind|straddle) (\d+)/;
/** A replay that jumps further than this is not animated. */
const MOST_STEPS = 8;
/** Chances change only once the new cards have turned over. */
const FLIP_MS = { flop: 750, other: 450 };

export class Moments {
  #table;
  #stamps;
  #seats;
  #pot;
  /** @type {Map<number, import("../board/stamp.js").Tag>} */
  #chances = new Map();
  /** Counts the stages shown, so that an answer for an earlier one is dropped. */
  #stage = 0;

  /**
   * @param {HTMLElement} table
   * @param {HTMLElement} pot
   * @param {(seat: number) => HTMLElement} seats
   */
  constructor(table, pot, seats) {
    this.#stamps = new Stamps(table, pot);
    this.#table = table;
    this.#pot = pot;
    this.#seats = seats;
  }

  /**
   * @param {PokerView | undefined} before As last drawn.
   * @param {PokerView} view Just drawn.
   * @param {Names} names
   */
  follow(before, view, names) {
    const isSameHand = before?.number === view.number;
    const seen = isSameHand ? before.history.length : 0;
    if (!isSameHand || view.result) this.#forgetChances();
    this.#tag(view);
    const steps = view.history.slice(seen);
    const isFollowed = before && view.history.length >= seen && steps.length <= MOST_STEPS + names.length;
    if (!isSameHand || !isFollowed) this.#stamps.clear();
    if (!isFollowed) return;

    const isWon = Boolean(view.result) && !(isSameHand && before.result);
    if (steps.length || isWon) this.#moveChips(isSameHand ? before : null, view, steps, isWon);
    const [seat = null, text = ""] = steps.findLast(([, each]) => each.endsWith("all-in")) ?? [];
    if (isWon) this.#showWinners(view, names);
    else if (seat !== null) {
      const [, verb, amount] = PAYMENT.exec(text) ?? [];
      const deed = { call: "call", bet: "bet", raise: "raise" }[verb] ?? "post";
      const line = `${does(names[seat], deed)} ${deed === "raise" ? "to " : ""}${chips(view, Number(amount))}`;
      this.#stamps.show({ word: "All-in!", line, tone: "alarm", sound: "allIn" }, this.#seats(seat));
    }
  }

  /** @param {boolean} isRunOut */
  announceShowdown(isRunOut) {
    const line = isRunOut ? "All-in, with cards to come" : undefined;
    this.#stamps.show({ word: "Showdown", line, tone: isRunOut ? "alarm" : "bright", sound: "allIn" });
  }

  /**
   * @param {PokerView} whole With its result.
   * @param {PokerView} view As far as it has run out.
   * @param {boolean} isDealing
   */
  async showChances(whole, view, isDealing) {
    const [stage, size] = [++this.#stage, view.board.length];
    if (isDealing) cue(size === 3 ? "deal" : "card");
    const turned = new Promise((done) => setTimeout(done, size === 3 ? FLIP_MS.flop : FLIP_MS.other));
    const [found] = await Promise.all([chancesAt(whole, size), turned]);
    if (stage !== this.#stage) return;
    for (const [seat, { words, leads }] of found)
      this.#chances.set(seat, { words, tone: leads ? "good" : "plain" });
    this.#tag(view);
  }

  #forgetChances() {
    this.#stage += 1;
    this.#chances.clear();
  }

  /** @param {PokerView} view */
  #tag(view) {
    for (const [seat, won] of winnings(view).entries()) {
      /** @type {import("../board/stamp.js").Tag | undefined} */
      let tag = this.#chances.get(seat);
      if (won) tag = { words: `Won ${chips(view, won)}`, tone: "good" };
      else if (view.states[seat] === "all-in" && !view.result) tag ??= { words: "All-in", tone: "alarm" };
      this.#stamps.tag(this.#seats(seat), tag);
    }
  }

  /**
   * @param {PokerView} view
   * @param {Names} names
   */
  #showWinners(view, names) {
    const [pot] = view.result?.pots ?? [];
    const hand = view.result?.shown[pot?.winners[0]];
    if (!hand) return;
    const line = `${winnersWin(pot.winners, names)} ${chips(view, pot.amount)}`;
    this.#stamps.show({ word: hand.name.split(",")[0], line, tone: "good" });
  }

  /**
   * @param {PokerView | null} before
   * @param {PokerView} view
   * @param {PokerView["history"]} steps
   * @param {boolean} isWon
   */
  #moveChips(before, view, steps, isWon) {
    const place = (/** @type {number} */ seat, /** @type {string} */ part) =>
      (this.#seats(seat).querySelector(part) ?? this.#seats(seat)).getBoundingClientRect();
    const pot = (this.#pot.firstElementChild ?? this.#pot).getBoundingClientRect();
    const blinds = (/** @type {number} */ amount) => amount / (view.blinds.big || 1);
    const trips = /** @type {import("./chips.js").Trip[]} */ ([]);
    const isClosed = !view.bets.some(Boolean);
    const payers = new Set();
    for (const [seat, text] of steps) {
      const amount = Number(PAYMENT.exec(text)?.[2]);
      if (seat === null || !amount) continue;
      payers.add(seat);
      const to = view.bets[seat] ? place(seat, ".bet") : pot;
      trips.push({ from: place(seat, ".portrait"), to, blinds: blinds(amount) });
    }
    for (const [seat, bet] of before?.bets.entries() ?? []) {
      if (isClosed && bet && !payers.has(seat))
        trips.push({ from: place(seat, ".markers"), to: pot, blinds: blinds(bet) });
    }
    const delay = trips.length ? 380 : 250;
    for (const [seat, won] of winnings(view).entries()) {
      if (isWon && won)
        trips.push({ from: pot, to: place(seat, ".portrait"), blinds: 2 * blinds(won), delay });
    }
    if (isWon) cue("pot");
    sendChips(this.#table, trips);
  }
}
