/** Every message sent or heard, newest first. Each count is the length of a real buffer. */

import { byId, fill, html, remark } from "../lib/dom.js";
import { figure } from "../lib/words.js";

const PAGE = 200;
const ROLL_CALLS = ["hello", "status", "neighbours"];

/** @typedef {WireLabel & { direction: "sent" | "heard", bytes: number, copies: number }} Row */

export class WirePanel {
  /** @type {Row[]} */
  #rows = [];
  #totals = { sent: 0, heard: 0 };
  #shown = PAGE;
  #isAlone;
  #drawn = 0;
  #drawing = 0;
  #quiet = /** @type {HTMLInputElement} */ (byId("wire-quiet"));

  /** @param {boolean} isAlone Against bots, nothing is transmitted. */
  constructor(isAlone) {
    this.#isAlone = isAlone;
    byId("wire-silent").hidden = !isAlone;
    this.#quiet.addEventListener("change", () => this.#redraw());
    byId("wire-more").addEventListener("click", () => {
      this.#shown *= 4;
      this.#redraw();
    });
    new MutationObserver(() => this.#draw()).observe(byId("wire-panel"), { attributeFilter: ["hidden"] });
  }

  /**
   * @param {WireLabel} label
   * @param {number[]} lengths One for each channel that took it. With none, nothing was sent.
   */
  sent(label, lengths) {
    if (lengths.length) this.#add({ ...label, direction: "sent", bytes: lengths[0], copies: lengths.length });
  }

  /**
   * @param {WireLabel} label
   * @param {number} bytes
   */
  heard(label, bytes) {
    this.#add({ ...label, direction: "heard", bytes, copies: 1 });
  }

  /** @param {Row} row */
  #add(row) {
    this.#rows.push(row);
    this.#totals[row.direction] += row.bytes * row.copies;
    this.#drawing ||= setTimeout(() => this.#draw(), 150);
  }

  #redraw() {
    fill(byId("wire-rows"));
    this.#drawn = 0;
    this.#draw();
  }

  /** Adds what has come since it last ran. */
  #draw() {
    this.#drawing = 0;
    if (byId("wire-panel").hidden || !this.#rows.length) return;
    const { sent, heard } = this.#totals;
    const totals = this.#isAlone
      ? `${figure(sent + heard)} bytes encoded, and none transmitted.`
      : `${figure(sent)} bytes sent, and ${figure(heard)} heard.`;
    fill(byId("wire-totals"), `${figure(this.#rows.length)} messages: ${totals}`);
    const fresh = this.#rows
      .slice(this.#drawn)
      .filter(({ kind }) => !(this.#quiet.checked && ROLL_CALLS.includes(kind)));
    this.#drawn = this.#rows.length;
    const list = byId("wire-rows");
    list.prepend(
      ...fresh
        .slice(-this.#shown)
        .reverse()
        .map((row) => this.#line(row)),
    );
    for (const line of [...list.children].slice(this.#shown)) line.remove();
    byId("wire-more").hidden = list.children.length < this.#shown;
  }

  /** @param {Row} row */
  #line({ kind, detail, sender, meaning, direction, copies, bytes, signature }) {
    const way = this.#isAlone ? { sent: "yours", heard: "a bot’s" }[direction] : direction;
    const what = html(
      "td",
      {},
      html("b", { class: "kind" }, kind, detail && html("span", { class: "muted" }, ` ${detail}`)),
      remark(meaning),
    );
    const from = html(
      "td",
      {},
      html("bdi", { class: "sender" }, sender),
      html("small", { class: "muted direction" }, copies > 1 ? `${way} ×${copies}` : way),
    );
    const sizes = [bytes - signature, signature, bytes].map((size) =>
      html("td", { class: "size" }, `${size}`),
    );
    return html("tr", { class: direction }, what, from, ...sizes);
  }
}
