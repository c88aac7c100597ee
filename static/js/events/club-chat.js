import { ChatPanel } from "../chat/panel.js";
import { Connection } from "../lib/connection.js";
import { byId } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";

const { club } = byId("chat").dataset;
const panel = new ChatPanel();
const load = () => panel.open(`club:${club}`).catch(toastError);
let isListening = false;

new Connection(`clubs/${club}`, {
  onNews(news) {
    // The history is read only once the socket listens, so that no line falls between the two.
    if (!isListening) load();
    isListening = true;
    if (news.type === "chat" || news.type === "chat_changed") panel.onNews(news);
  },
  onConnection(online) {
    if (!online) isListening = false;
  },
});
