/** Lets a POST form be sent only once while its answer is on the way. */

/** After this long the answer may be lost, or the person may have pressed Stop. */
const RETRY_AFTER_MS = 10_000;

// This listens on the window, so a page's own handlers run first. It disables no button, because
// a disabled button's name and value would be left out of the form.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), RETRY_AFTER_MS);
});

// The Back button can restore the page from the browser's cache, with its forms still marked as busy.
addEventListener("pagehide", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
