/** Direct messages, invitations and notices, live on whatever page is open. */

import { Connection } from "../lib/connection.js";
import { showNews } from "../lib/news.js";
import { sound } from "../lib/sounds.js";
import { recall } from "../lib/storage.js";

/** A conversation's page listens here, and cancels the events that it has shown itself. */
export const inbox = new EventTarget();

/** @param {Extract<ServerMessage, { type: "alert" }>} [alert] */
async function followEvents(alert) {
  (await import("../events/summons.js")).follow(alert);
}

function showNotice() {
  const link = "/account/standing";
  if (location.pathname === link) return;
  showNews({ title: "About your account", text: "There is a notice for you.", link, label: "Read it" });
}

/** @param {ChatMessage} message */
function showMessage({ user_id, name, text, link }) {
  showNews({ title: name, text, link: link ?? `/friends/u/${user_id}`, label: link ? "Join" : "Reply" });
  if (link) sound("chime");
}

/** @param {ServerMessage} message */
function onNews(message) {
  if (message.type === "counts") {
    const badge = document.getElementById("friends-count");
    if (badge) badge.textContent = `${message.unread + message.requests || ""}`;
    if (message.notice) showNotice();
  }
  if (!inbox.dispatchEvent(new CustomEvent("news", { detail: message, cancelable: true }))) return;
  if (message.type === "chat" && !message.own && !message.muted) showMessage(message);
  if (message.type === "alert" && message.event) followEvents(message);
  else if (message.type === "alert" && message.link !== location.pathname) {
    showNews(message);
    sound("chime");
  }
}

if (recall("in-an-event", false)) followEvents();
new Connection("inbox", {
  onNews,
  onConnection: (online) => online && inbox.dispatchEvent(new Event("reconnected")),
  onRefusal: ({ code, notice }) => code === "banned" && notice && showNotice(),
});
