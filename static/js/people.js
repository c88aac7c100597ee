/** The buttons that befriend, block and report, wherever a page has them. */

import { report } from "./chat/report.js";
import { toastError } from "./lib/feedback.js";
import { api } from "./lib/http.js";

/**
 * Befriends, unfriends, blocks or unblocks somebody, and then reloads the page. A page that updates itself
 * prevents the reload by cancelling the `tied` event.
 * @param {string} verb
 * @param {{ user_id: number } | { name: unknown }} who
 */
export async function tie(verb, who) {
  const answer = await api("ties", { do: verb, ...who });
  if (dispatchEvent(new Event("tied", { cancelable: true }))) location.reload();
  return answer.relation;
}

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  const { tie: verb, name = "", userId, report: match } = pressed ? pressed.dataset : {};
  const user_id = Number(userId);
  if (verb) tie(verb, user_id ? { user_id } : { name }).catch(toastError);
  else if (match !== undefined) report({ user_id, name }, match ? { match } : {});
});
