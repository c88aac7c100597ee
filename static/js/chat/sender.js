import { randomHex } from "../lib/bytes.js";
import { api } from "../lib/http.js";

const DOUBLE_TAP_MS = 1500;

/** Posts lines of chat. A double tap, or a retry after a failure, reuses its key and so posts nothing new. */
export class Sender {
  #last = { room: "", text: "", key: "", until: 0 };

  /**
   * @param {string} room
   * @param {string} text
   */
  async say(room, text) {
    if (room !== this.#last.room || text !== this.#last.text || Date.now() > this.#last.until) {
      this.#last = { room, text, key: randomHex(12), until: Number.POSITIVE_INFINITY };
    }
    const line = this.#last;
    await api(`chat/${room}/messages`, { text, key: line.key });
    line.until = Math.min(line.until, Date.now() + DOUBLE_TAP_MS);
  }
}
