/** What a room on the server adds to the seats: faces, ratings, clocks and table talk. */

import { lookUpPlayers } from "../board/avatar.js";
import { announce } from "../lib/announce.js";
import { toast } from "../lib/feedback.js";
import { SeatClocks } from "./seat-clocks.js";
import { PhraseMenu, speak, takeBack } from "./speech.js";

const LONGEST_TOAST = 80;

export class Company {
  #clocks = new SeatClocks();
  /** @type {State | null} */
  #state = null;
  #askedAbout = "";

  /**
   * @param {string} match
   * @param {(phrase: string) => void} say
   */
  constructor(match, say) {
    this.match = match;
    this.phrases = new PhraseMenu(say);
    this.phrases.offer([]);
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    this.#clocks.show(state);
    this.phrases.moveTo(state.seat);
    const people = `${state.seats.map((seat) => seat.user_id)}`;
    if (people === this.#askedAbout) return;
    this.#askedAbout = people;
    // If this fails, faces are drawn from names until the socket next reconnects.
    lookUpPlayers(this.match).then(
      (lengths) => Object.assign(this.#clocks, { lengths }),
      () => {},
    );
  }

  reconnected() {
    if (!this.#clocks.lengths.grace) this.#askedAbout = "";
  }

  /**
   * @param {ChatNews} news
   * @param {boolean} isUnseen Whether it is somebody else's, and the chat is out of sight.
   */
  hear(news, isUnseen) {
    if (news.type === "chat_changed") {
      if (news.removed || news.edited) takeBack(news.id);
      return;
    }
    const seat = this.#state?.seats.findIndex(({ user_id }) => user_id === news.user_id) ?? -1;
    const isAtSeat = (news.own || !news.muted) && speak(seat, news);
    const line = `${news.name}: ${news.text.slice(0, LONGEST_TOAST)}`;
    if (isUnseen) (isAtSeat ? announce : toast)(line);
  }
}
