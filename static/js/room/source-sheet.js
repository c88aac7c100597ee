/** The words and buttons that end the result sheet of a table such as a ladder match. See games/sources.py. */

import { button, html, refill, stack, toolbar } from "../lib/dom.js";
import { copy } from "../lib/feedback.js";
import { csrfToken } from "../lib/http.js";

export class SourceSheet {
  element = stack();
  /** Apart from the buttons, which stay in sight and so must be short. */
  notes = html("div", { class: "stack notes", hidden: true });

  /** @param {Sheet} sheet */
  show({ notes, buttons }) {
    const [main, ...others] = buttons;
    this.notes.hidden = notes.length === 0;
    refill(this.notes, notes, () => notes.map((note) => html("p", {}, note)));
    refill(this.element, buttons, () => [
      main && control(main, "primary"),
      others.length > 0 && toolbar(...others.map((each) => control(each, "small"))),
    ]);
  }
}

/**
 * @param {Sheet["buttons"][number]} given
 * @param {string} style
 */
function control({ label, kind, to }, style) {
  if (kind === "link") return html("a", { class: `button ${style}`, href: to }, label);
  if (kind === "copy") return button(label, () => copy(to, "result"), style);
  return html(
    "form",
    { class: "stack", method: "post", action: to },
    html("input", { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() }),
    html("button", { class: `button ${style}` }, label),
  );
}
