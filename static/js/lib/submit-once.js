/** Lets a POST form be sent only once while its answer is on the way. */

/** After this long the answer may be lost, or the person may have pressed Stop. */
const PATIENCE_MS = 10_000;

// On the window, so that a page's own handlers have had their say. No button is disabled, since
// a disabled button's name and value would be left out of the form.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), PATIENCE_MS);
});

// Back can bring the page out of the browser's memory just as it was left.
addEventListener("pagehide", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
