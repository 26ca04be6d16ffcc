// Builds the page's elements. Text is only ever added as text.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} name A tag and its classes, such as `p.soft.small`.
 * @param {...Child} children Empty ones are left out.
 * @returns {HTMLElement}
 */
export function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  fill(element, children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Child[]} children Empty ones are left out.
 */
export function fill(element, children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Shows `text` in the element, or hides the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** @param {Error | undefined} error Stays in view until the page has loaded after all. */
export function showFailure(error) {
  byId("failure").hidden = !error;
  byId("failure-text").textContent = error?.message ?? "";
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @returns {HTMLElement}
 */
export function table(headings, rows) {
  /** @type {(tag: string, cells: Child[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", ...cells.map((cell) => make(tag, cell)));
  return make("table.examples", make("thead", row("th", headings)), make("tbody", ...rows.map((cells) => row("td", cells))));
}

/** @type {(moment: string) => string} In the reader's own language and time zone. */
export const dateAndTime = (moment) => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} sentence With its code in `backticks`.
 * @returns {Child[]}
 */
export function prose(sentence) {
  return sentence.split(/`([^`]*)`/).map((piece, position) => (position % 2 ? make("code", piece) : piece));
}

/**
 * Only a solved exercise reaches 100.
 * @param {number} progress
 * @returns {number}
 */
export function percent(progress) {
  return Math.floor(progress * 100);
}

/**
 * @param {HTMLElement} bar
 * @param {number} progress
 * @returns {HTMLElement} The bar.
 */
export function moveBar(bar, progress) {
  bar.setAttribute("aria-valuenow", String(percent(progress)));
  /** @type {HTMLElement} */ (bar.firstElementChild).style.width = `${progress * 100}%`;
  return bar;
}
