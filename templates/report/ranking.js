// @ts-check
// Sorts and searches the ranking. The page reads the same without it.
"use strict";

const table = /** @type {HTMLTableElement} */ (document.querySelector("#ranking table"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const headings = [...table.querySelectorAll("th")];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Without case or accents.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Empty cells come last in either direction.
 * @param {number} column
 * @param {number} direction
 * @returns {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number}
 */
function by(column, direction) {
  const isNumber = headings[column].classList.contains("number");
  return (a, b) => {
    const [x, y] = [a, b].map((row) => row.cells[column].dataset.key ?? row.cells[column].textContent ?? "");
    if (x === "" || y === "") return Number(x === "") - Number(y === "");
    return direction * (isNumber ? Number(x) - Number(y) : collator.compare(x, y));
  };
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    const isAscending = heading.getAttribute("aria-sort") !== "ascending";
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
    table.tBodies[0].append(...[...rows].sort(by(column, isAscending ? 1 : -1)));
  });
});

const texts = rows.map((row) => folded([...row.cells].map((cell) => cell.textContent).join(" ")));
search.addEventListener("input", () => {
  const words = folded(search.value).split(/\s+/);
  rows.forEach((row, position) => {
    row.hidden = !words.every((word) => texts[position].includes(word));
  });
  shown.textContent = search.value ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown` : "";
});
