/** The panel beside the table, which is a drawer on a phone. */

import { byId, onShortcut } from "../lib/dom.js";

const side = byId("side");
const drawerButton = byId("drawer-button");
const tabs = /** @type {HTMLElement[]} */ ([...side.querySelectorAll('[role="tab"]')]);
const panels = /** @type {HTMLElement[]} */ ([...side.querySelectorAll(".side-panel")]);
const panelOf = (/** @type {HTMLElement} */ tab) => tab.getAttribute("aria-controls") ?? "";
/** The last panel with a tab that was shown. The deal's has none, as the seal opens it. */
let lastTabbed = panelOf(tabs[0]);
/** @type {HTMLElement} Where the focus goes back to. */
let opener = drawerButton;

/** @param {boolean} open */
function setDrawer(open) {
  const hadFocus = side.contains(document.activeElement);
  const tab = tabs.find((each) => each.getAttribute("aria-selected") === "true");
  side.classList.toggle("open", open);
  drawerButton.setAttribute("aria-expanded", `${open}`);
  // On a desktop there is no drawer and no button, and the focus stays where it is.
  if (open && drawerButton.offsetParent) (tab ?? panels.find((panel) => !panel.hidden))?.focus();
  if (open) return;
  if (hadFocus) opener.focus();
  if (!tab) selectPanel(lastTabbed);
}

/** @param {string} panelId */
export function selectPanel(panelId) {
  for (const panel of panels) panel.hidden = panel.id !== panelId;
  for (const tab of tabs) tab.setAttribute("aria-selected", `${panelOf(tab) === panelId}`);
  if (tabs.some((tab) => panelOf(tab) === panelId)) lastTabbed = panelId;
  side.dispatchEvent(new Event("panelchange"));
}

/**
 * @param {string} panelId
 * @param {HTMLElement} from
 */
export function openPanel(panelId, from = drawerButton) {
  opener = from;
  selectPanel(panelId);
  setDrawer(true);
}

export function closeDrawer() {
  setDrawer(false);
}

for (const tab of tabs) {
  const panel = byId(panelOf(tab));
  tab.id ||= `${panel.id}-tab`;
  panel.setAttribute("aria-labelledby", tab.id);
  tab.addEventListener("click", () => selectPanel(panel.id));
}
// A panel that scrolls must be reachable by keyboard, even with nothing in it to press.
for (const panel of panels) panel.tabIndex = 0;
selectPanel(lastTabbed);
drawerButton.addEventListener("click", () =>
  side.classList.contains("open") ? closeDrawer() : openPanel(lastTabbed),
);
byId("side-close").addEventListener("click", closeDrawer);
onShortcut((key) => key === "escape" && closeDrawer());
