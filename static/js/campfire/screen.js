/** Draws the site's poker board and the campfire's panels, from the state that campfire/view.py sends. */

import holdem from "../games/holdem.js";
import { announce } from "../lib/announce.js";
import { byId, html, item, onShortcut, refill } from "../lib/dom.js";
import { story } from "../poker/story.js";
import { Announcer } from "../room/announcer.js";
import { showBetween } from "./between.js";
import { showCheck } from "./check-panel.js";
import { showHoldups, showPlayers } from "./players.js";
import { namesIn, verdictOf } from "./words.js";

export class TableScreen {
  /** @type {CampfireState | null} */
  table = null;
  #verdict = "";

  /**
   * @param {CampfireActions} actions
   * @param {() => boolean} isConnected
   */
  constructor(actions, isConnected) {
    this.actions = actions;
    this.isConnected = isConnected;
    this.board = holdem.createBoard(byId("board"), (move) => {
      this.announcer.anticipate(move);
      actions.ask({ do: "move", move, position: this.table?.position });
    });
    this.announcer = new Announcer(holdem, byId("board"));
    onShortcut((key, { target, repeat }) => {
      const isForAControl = target instanceof Element && target.closest("a, summary, button:enabled");
      if (key !== "enter" || repeat || isForAControl || !this.table || this.table.scene) return false;
      actions.ask({ do: "ready" });
      return true;
    });
  }

  /** @param {CampfireState | null} table */
  show(table = this.table) {
    this.table = table;
    showBetween(table, this.actions);
    if (!table) return;
    const hasOpponents = table.players.some((player) => player.is_seated && !player.is_you);
    showHoldups(table, this.actions, hasOpponents && !this.isConnected());
    showPlayers(table, this.actions);
    showCheck(table.last);
    const scene = table.scene ?? table.last?.scene;
    if (scene) this.#showScene(scene, table);
    if (table.last && !table.scene) this.#announceVerdict(table.last);
    byId("subtitle").textContent = subtitle(table);
    document.title = `${table.scene?.legal.length ? "● Your turn · " : ""}Campfire · Fairhand`;
  }

  /**
   * @param {CampfireScene} scene
   * @param {CampfireState} table
   */
  #showScene(scene, table) {
    const view = /** @type {View} */ (/** @type {unknown} */ (scene.view));
    // Alone, the other peers are bots, which the protocol itself cannot tell.
    const seats = scene.seats.map((seat, number) =>
      this.actions.way === "alone" && number !== scene.seat ? { ...seat, bot: "campfire" } : seat,
    );
    const drawn = { ...scene, view, seats, live: scene.seat !== null, ended: scene !== table.scene };
    this.board.draw(drawn);
    this.announcer.follow(drawn);
    const sentences = story(scene.view, namesIn(scene)).reverse();
    refill(byId("story"), [view.number, sentences], () => [
      html("h2", {}, `Hand ${view.number}`),
      html("ol", {}, ...sentences.map((sentence) => item(sentence))),
    ]);
  }

  /** @param {LastHand} last */
  #announceVerdict(last) {
    const hand = `Hand ${last.scene.view.number} is ${last.is_void ? "void" : "over"}.`;
    const verdict = `${hand} ${verdictOf(last).words}`;
    if (verdict !== this.#verdict) announce(verdict);
    this.#verdict = verdict;
  }
}

/** @param {CampfireState} table */
function subtitle({ number, dealing, dealer, players, seat, scene }) {
  if (dealer === null) return "Hold’em with no server";
  const hand = scene ? `Hand ${number}` : "Next";
  if (dealing === "blind") return `${hand}: nobody knows the deck`;
  return `${hand}: ${dealer === seat ? "you" : players[dealer].name} could see every card`;
}
