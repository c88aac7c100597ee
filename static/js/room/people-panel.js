/** The other people at a table: the chat, the list of players, and the host's power to kick. */

import { botTag } from "../board/avatar.js";
import { ChatPanel } from "../chat/panel.js";
import { report } from "../chat/report.js";
import { button, byId, grow, html, item, refill, remark } from "../lib/dom.js";
import { pageUser } from "../lib/http.js";
import { properName } from "../lib/words.js";
import { Company } from "./company.js";
import { isAgreed, kickQuestion } from "./leaving.js";

/** @type {State | null} The newest state. A Kick button may be pressed many states after it was made. */
let latest = null;

/**
 * @param {State} state
 * @param {number} seat
 * @param {(message: ClientMessage) => void} send
 */
export function kickButton(state, seat, send) {
  const { user_id } = state.seats[seat];
  if (!user_id || !kickQuestion(state, user_id)) return null;
  const kick = async () => {
    if (!(await isAgreed(() => kickQuestion(latest ?? state, user_id)))) return;
    // Seats move up when a table starts early.
    send({
      type: "kick",
      seat: (latest ?? state).seats.findIndex((each) => each.user_id === user_id),
      user_id,
    });
  };
  return button("Kick", kick, "small");
}

export class PeoplePanel {
  /**
   * @param {RoomPage} page
   * @param {(message: ClientMessage) => void} send
   */
  constructor(page, send) {
    this.page = page;
    this.send = send;
    this.company = new Company(page.id, (phrase) => this.chat?.sayPhrase(phrase));
    const offer = (/** @type {string[]} */ phrases) => this.company.phrases.offer(phrases);
    /** @type {ChatPanel | null} */
    this.chat = page.known && page.hasChat ? new ChatPanel(showUnread, offer) : null;
  }

  /** @param {State} state */
  show(state) {
    latest = state;
    this.company.show(state);
    const hasSat = !state.kicked && state.ring?.ledger.some((row) => row.user_id === Number(pageUser));
    const isIn = state.seat !== null || state.held || hasSat || (state.is_host && state.host_stays);
    const room = `${isIn ? "table" : "watch"}:${this.page.id}`;
    // A failure here means that the connection is down, and the next reconnection tries again.
    if (this.chat && this.chat.room !== room) this.chat.open(room).catch(() => {});
    const facts = [
      state.seats.map(({ user_id, name, out }) => [user_id, name, out]),
      state.host,
      state.is_host,
      state.rated && state.seats.map((seat) => seat.gone),
      state.seat,
      state.status === "finished",
    ];
    refill(byId("players"), facts, () => state.seats.map((_, seat) => this.#row(state, seat)));
  }

  reconnected() {
    this.company.reconnected();
    if (this.chat?.room) this.chat.open().catch(() => {});
  }

  /** @param {ServerMessage} news */
  onNews(news) {
    if (!("room" in news) || news.room !== this.chat?.room) return;
    const isUnseen = this.chat.onNews(news);
    if (news.type !== "chat_room") this.company.hear(news, isUnseen);
  }

  /**
   * @param {State} state
   * @param {number} seat
   */
  #row(state, seat) {
    const { user_id, name, bot, replaced } = state.seats[seat];
    if (!user_id || name === null) return null;
    // Somebody who was kicked can still be reported for what they did before.
    const person = replaced ?? { user_id, name: properName(state.seats[seat]) };
    const isViewer = seat === state.seat || (replaced && state.kicked);
    const mayReport = this.page.known && (!bot || replaced) && !isViewer;
    return item(
      grow(
        html("a", { href: `/u/${person.user_id}`, target: "_blank" }, html("bdi", {}, person.name)),
        !replaced && " ",
        !replaced && botTag(state.seats[seat]),
        seat === state.host && " (host)",
        replaced && remark(`Removed by the host, and replaced by ${name}`),
      ),
      mayReport && button("Report", () => report(person, { match: this.page.id }), "small"),
      kickButton(state, seat, this.send),
    );
  }
}

/** @param {number} unread */
function showUnread(unread) {
  for (const badge of document.querySelectorAll("[data-unread]")) badge.textContent = `${unread || ""}`;
}
