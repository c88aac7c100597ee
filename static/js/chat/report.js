import { askForText } from "../lib/ask.js";
import { toast } from "../lib/feedback.js";
import { api } from "../lib/http.js";

/**
 * @param {{ user_id?: number | null, name: string }} who
 * @param {{ message?: number, match?: string }} about
 */
export async function report({ user_id, name }, about) {
  const field = { placeholder: "What happened?", maxlength: 1000 };
  const send = (/** @type {string} */ text) =>
    api("reports", { ...(user_id ? { user_id } : { name }), text, ...about });
  if (await askForText(`Report ${name}`, "Send the report", field, send))
    toast("Thank you. A moderator will look at it.");
}
