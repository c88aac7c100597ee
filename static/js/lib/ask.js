/** Questions, in a dialog of the site's own. */

import { button, html, toolbar } from "./dom.js";
import { messageOf } from "./words.js";

/**
 * @param {string} question
 * @param {string} confirmLabel The label of the button that agrees.
 * @param {HTMLElement | ""} body
 * @param {() => Promise<unknown>} [act] The dialog stays open, and shows the error, until this succeeds.
 * @returns {Promise<boolean>}
 */
function showDialog(question, confirmLabel, body, act) {
  const cancel = button("Cancel", () => dialog.close());
  const agree = html("button", { class: "button primary", value: "yes" }, confirmLabel);
  const buttons = toolbar(cancel, agree);
  const errorNotice = html("p", { class: "notice bad", role: "alert" });
  const form = html("form", { class: "stack", method: "dialog" }, html("h2", {}, question), body, buttons);
  form.addEventListener("submit", async (event) => {
    if (!act) return;
    event.preventDefault();
    if (form.getAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    try {
      await act();
      dialog.close("yes");
    } catch (error) {
      errorNotice.textContent = messageOf(error);
      buttons.before(errorNotice);
    }
    form.removeAttribute("aria-busy");
  });
  const dialog = document.body.appendChild(
    html("dialog", { class: "question", "aria-label": question }, form),
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Asks for confirmation before something that cannot be undone. The focus starts on Cancel.
 * @param {string} question
 * @param {string} consequence
 * @param {string} confirmLabel
 */
export function isSure(question, consequence, confirmLabel) {
  return showDialog(question, confirmLabel, consequence ? html("p", {}, consequence) : "");
}

/**
 * @param {string} question
 * @param {string} confirmLabel
 * @param {{ maxlength: number, value?: string, placeholder?: string }} attributes The field's.
 * @param {(text: string) => Promise<unknown>} send If it fails, the text stays for another try.
 * @returns {Promise<boolean>} Whether it was sent.
 */
export function askForText(question, confirmLabel, attributes, send) {
  const field = html("input", { ...attributes, "aria-label": question, required: true, autocomplete: "off" });
  return showDialog(question, confirmLabel, field, () => send(field.value));
}
