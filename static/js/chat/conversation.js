import { byId } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { inbox } from "./inbox.js";
import { ChatPanel } from "./panel.js";

const panel = new ChatPanel();
inbox.addEventListener("news", (event) => {
  const news = /** @type {CustomEvent} */ (event).detail;
  if (news.room !== panel.room) return;
  panel.onNews(news);
  event.preventDefault();
});
inbox.addEventListener("reconnected", () => panel.open().catch(toastError));
panel.open(byId("chat").dataset.room).catch(toastError);
