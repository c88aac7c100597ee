import { afterFinale } from "../board/finale.js";
import { stretchOf } from "../board/stretch.js";
import { announce } from "../lib/announce.js";
import { button, html, onShortcut } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { prefer, preference } from "../lib/preferences.js";
import { hearCues, sound } from "../lib/sounds.js";
import { listed, namesOf } from "../lib/words.js";

const PAINT_MS = 50;

/**
 * Plays a sound for each move, and describes it to a screen reader. H reads the hand, and T the table.
 * @example
 * const announcer = new Announcer(game, byId("board"));
 * announcer.follow(scene); // After each draw. It announces what has changed since the last scene.
 */
export class Announcer {
  /** @type {Scene | null} */
  #scene = null;
  #game;
  #root;

  /**
   * @param {GameModule} game
   * @param {HTMLElement} root Where the board has been made.
   */
  constructor(game, root) {
    this.#game = game;
    this.#root = root;
    hearCues();
    // The prompt is read out below, after the moves that led to it.
    root.querySelector('.prompt [role="status"]')?.setAttribute("aria-live", "off");
    /** @type {Record<string, () => void>} */
    const readers = { h: () => toast(this.#hand()), t: () => toast(this.#table()) };
    onShortcut((key) => readers[key]?.());
    onShortcut((key) => key === "m" && prefer("sound", !preference("sound")));
    root.before(
      html(
        "div",
        { class: "readers" },
        button("Read my hand", readers.h, "small"),
        button("Read the table", readers.t, "small"),
      ),
    );
  }

  /** @param {string} move One that has just been sent. Its sound plays without waiting for the answer. */
  anticipate(move) {
    const name = this.#soundOf(move);
    if (name) sound(name);
  }

  /** @param {Scene} scene Just drawn. */
  follow(scene) {
    const before = this.#scene;
    this.#scene = scene;
    const { view, seat, legal } = scene;
    const isNewHand = before?.view.number !== view.number;
    const news = stretchOf(view, isNewHand ? 0 : before.view.history.length);
    // At the campfire a turn and a result wait for the others' keys, and so come after their steps.
    const isNewTurn = legal.length > 0 && !before?.legal.length;
    const isNewResult = Boolean(view.result) && (isNewHand || !before.view.result);
    if (!(isNewHand || news.history.length || isNewTurn || isNewResult)) return;

    const names = namesOf(scene.seats, seat);
    const gained = isNewHand ? [] : without(view.hand, before.view.hand).map(this.#game.cardWords);
    announce(
      isNewHand && `Hand ${view.number}.`,
      // After a reload, announce only the position, and not every move of the hand so far.
      ...(before ? this.#game.story(news, names) : []),
      gained.length > 0 && `You got the ${listed(gained)}.`,
      isNewHand && seat !== null && this.#hand(),
      isNewHand && this.#table(),
      isNewResult && `${this.#game.count(view, names).headline}.`,
      legal.length > 0 && this.#root.querySelector(".prompt p")?.textContent,
    );

    const theirSteps = news.history.filter(([mover]) => mover !== seat);
    const theirSound = theirSteps.map(([, text]) => this.#soundOf(text)).findLast(Boolean);
    // The first sound opens the audio device, which is slow, so the cards are painted first.
    if (isNewHand) setTimeout(sound, PAINT_MS, "deal");
    else if (theirSound) sound(theirSound);
    if (seat === null || isNewHand) return;
    if (isNewResult) afterFinale(() => sound(this.#game.hasWon(view, seat) ? "win" : "loss"));
    else if (view.turn === seat && before.view.turn !== seat) sound("turn");
  }

  /** @param {string} text */
  #soundOf(text) {
    return this.#game.sounds[text.split(" ")[0]];
  }

  #hand() {
    if (!this.#scene) return "No cards have been dealt yet.";
    if (this.#scene.seat === null) return "You are watching, and hold no cards.";
    return this.#scene.view.hand.length ? this.#game.readHand(this.#scene) : "You hold no cards.";
  }

  #table() {
    const scene = this.#scene;
    return scene ? this.#game.readTable(scene, namesOf(scene.seats, scene.seat)) : this.#hand();
  }
}

/**
 * @param {string[]} cards
 * @param {string[]} others Each takes away one card of its name.
 */
function without(cards, others) {
  const left = [...cards];
  for (const card of others) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}
