/** Closes the navigation's More menu when attention moves elsewhere. It opens with no script. */

const menu = document.querySelector("details.site-menu");

if (menu instanceof HTMLDetailsElement) {
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
  // Otherwise the Back button would bring the page back with its menu open.
  addEventListener("pagehide", () => menu.removeAttribute("open"));
}
