/** Questions, in a dialog of the site's own. */

import { button, html } from "./dom.js";

/**
 * @param {string} question
 * @param {string} deed The label of the button that agrees.
 * @param {HTMLElement | ""} body
 * @param {() => Promise<unknown>} [act] The dialog stays open, and shows the error, until this succeeds.
 * @returns {Promise<boolean>}
 */
function pose(question, deed, body, act) {
  const cancel = button("Cancel", () => dialog.close());
  const agree = html("button", { class: "button primary", value: "yes" }, deed);
  const buttons = html("div", { class: "toolbar" }, cancel, agree);
  const fault = html("p", { class: "notice bad", role: "alert" });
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
      fault.textContent = error instanceof Error ? error.message : String(error);
      buttons.before(fault);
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
 * Before something that cannot be undone. The keyboard starts on Cancel.
 * @param {string} question
 * @param {string} consequence
 * @param {string} deed
 */
export function isSure(question, consequence, deed) {
  return pose(question, deed, consequence ? html("p", {}, consequence) : "");
}

/**
 * @param {string} question
 * @param {string} deed
 * @param {{ maxlength: number, value?: string, placeholder?: string }} attributes The field's.
 * @param {(text: string) => Promise<unknown>} [send] If it fails, the text stays for another try.
 * @returns {Promise<string | null>} Null if the person thinks better of it.
 */
export async function askForText(question, deed, attributes, send) {
  const field = html("input", { ...attributes, "aria-label": question, required: true, autocomplete: "off" });
  return (await pose(question, deed, field, send && (() => send(field.value)))) ? field.value : null;
}
