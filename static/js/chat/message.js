import { askForText } from "../lib/ask.js";
import { button, html, toolbar } from "../lib/dom.js";
import { toastError } from "../lib/feedback.js";
import { api } from "../lib/http.js";
import { report } from "./report.js";

/**
 * A message, which opens to show what can be done with it.
 * @param {ChatMessage} message
 * @param {string[]} emoji The reactions on offer.
 */
export function messageElement(message, emoji) {
  const { id, user_id, name, own, text, link, edited, removed, reactions } = message;
  const style = own ? "said own-words" : "said";
  const reportButton = button("Report", () => report({ user_id, name }, { message: id }), "small");
  if (removed) {
    const words = removed === "hidden" ? "Hidden by a moderator" : "Deleted";
    const mayReport = removed === "deleted" && !own;
    return html(
      "details",
      { class: `${style} muted` },
      html("summary", {}, words),
      mayReport && reportButton,
    );
  }
  const post = (/** @type {string} */ verb, body = {}) =>
    api(`messages/${id}/${verb}`, body).catch(toastError);
  const save = (/** @type {string} */ changed) => api(`messages/${id}/edit`, { text: changed });
  const edit = () => askForText("Edit your message", "Save", { value: text, maxlength: 500 }, save);
  const time = new Date(message.at).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const notes = Object.entries(reactions).map(([each, count]) => `${each} ${count}`);
  if (edited) notes.push("edited");
  const reactButtons = emoji.map((each) => {
    const isOn = message.own_reactions.includes(each);
    const element = button(each, () => post("react", { emoji: each, on: !isOn }), "small");
    element.setAttribute("aria-pressed", `${isOn}`);
    return element;
  });
  return html(
    "details",
    { class: style },
    html(
      "summary",
      {},
      !own && html("small", {}, html("bdi", {}, name)),
      html("bdi", {}, text),
      notes.length > 0 && html("small", {}, notes.join("  ")),
      link && toolbar(html("a", { class: "button small primary", href: link }, "Join")),
    ),
    html("small", {}, time),
    toolbar(
      ...reactButtons,
      own && button("Edit", edit, "small"),
      own ? button("Delete", () => post("delete"), "small") : reportButton,
    ),
  );
}
