const PATIENCE_MS = 20_000;

/** The id of the user for whom this page was drawn, if anybody was signed in. */
export const pageUser = document.body.dataset.user;

/** From the cookie where there is one, since a page kept for offline use carries an old token. */
export function csrfToken() {
  const inPage = document.querySelector('meta[name="csrf-token"]')?.getAttribute("content");
  return /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? inPage ?? "";
}

/**
 * Calls the API: a GET, or a POST when there is a body. A refusal is thrown with its message and code.
 * A POST names the page's user, so that a tab left open cannot act as somebody who has signed in since.
 * @param {string} route
 * @param {object} [body]
 * @param {{ asAnyone?: boolean }} options `asAnyone` acts as whoever is signed in now.
 * @returns {Promise<any>}
 */
export async function api(route, body, { asAnyone = false } = {}) {
  const headers = new Headers({ "X-CSRFToken": csrfToken() });
  if (pageUser && !asAnyone) headers.set("X-User-Id", pageUser);
  const post = {
    method: "POST",
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const response = await fetch(`/api/v1/${route}`, {
    ...(body && post),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => ({ message: "The server gave no answer." }));
  if (!response.ok) throw Object.assign(new Error(answer.message), { code: answer.code });
  return answer;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
