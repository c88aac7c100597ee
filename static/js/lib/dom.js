/** Building elements. A string child becomes a text node, so a user's text is never read as HTML. */

import { preference } from "./preferences.js";

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like add listeners.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child != null));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws an element only if `facts` have changed, so that a button is not replaced while it is being
 * pressed.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} children
 */
export function refill(element, facts, children) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...children());
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** What the server put in the page for its script. */
export function pageData() {
  return JSON.parse(byId("page-data").textContent ?? "");
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} style
 */
export function button(label, onclick, style = "") {
  return html("button", { class: `button ${style}`, type: "button", onclick }, label);
}

/** @typedef {(...children: Child[]) => HTMLElement} Part */
/** @type {Part} */
export const item = (...children) => html("li", {}, ...children);
/** @type {Part} The words of a row, which take whatever width its other parts leave. */
export const grow = (...children) => html("span", { class: "grow" }, ...children);
/** @type {Part} */
export const remark = (...children) => html("small", { class: "muted" }, ...children);
/** @type {Part} */
export const toolbar = (...children) => html("div", { class: "toolbar" }, ...children);
/** @type {Part} */
export const stack = (...children) => html("div", { class: "stack" }, ...children);

/**
 * Listens for shortcuts: single presses that are not meant for a field, a dialog or the browser.
 * @param {(key: string, event: KeyboardEvent) => unknown} handle Truthy if it used the key.
 */
export function onShortcut(handle) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target instanceof Element && event.target.closest("input, select, textarea, dialog[open]"))
      return;
    if (/^\w$/.test(event.key) && !preference("shortcuts")) return;
    if (handle(event.key.toLowerCase(), event)) event.preventDefault();
  });
}
