// @ts-check
// Filters, sorts and searches the ranking, and keeps all three in the address. The page reads the same without it.
"use strict";

const table = /** @type {HTMLTableElement} */ (document.querySelector("#ranking table"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const chip = /** @type {HTMLElement | null} */ (document.querySelector("#filter"));
const totals = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-filter]")]);
const headings = [...table.querySelectorAll("th")];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Without case, accents, hyphens, underscores, or commas within numbers.
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}|(?<=\d),(?=\d{3})/gu, "").replace(/(?<=\p{L})-|_/gu, " ").toLowerCase();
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

/**
 * What a reader sees in an element: names or aliases, never both.
 * @param {Element} element
 * @returns {string}
 */
function wordsOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  const unseen = document.documentElement.classList.contains("hides-names") ? ".private" : ".alias";
  copy.querySelectorAll(unseen).forEach((each) => each.remove());
  copy.querySelectorAll("td").forEach((cell) => cell.prepend(cell.matches(".groups:not(:empty)") ? " group " : " "));
  return copy.textContent ?? "";
}

/**
 * For each row, its words and what the rest of the page says of its student.
 * @returns {string[]}
 */
function searchTexts() {
  /** @type {Map<string, string>} */
  const said = new Map();
  for (const item of document.querySelectorAll("#attention tr, #mistakes article")) {
    const words = [...item.querySelectorAll(":scope > :is(p, td):not(:has(a))")].map(wordsOf).join(" ");
    for (const { pathname } of item.querySelectorAll("a")) said.set(pathname, `${said.get(pathname) ?? ""} ${words}`);
  }
  return rows.map((row) => folded(`${wordsOf(row)} ${said.get(row.querySelector("a")?.pathname ?? "") ?? ""}`));
}

const start = new URLSearchParams(location.search);
/** `sort` is a column's number from 1, and negative for a descending order. */
const state = { filter: start.get("filter") ?? "", search: start.get("search") ?? "", sort: start.get("sort") ?? "" };
/** @type {string[] | null} */
let texts = null;

function sort() {
  const [column, direction] = [Math.abs(Number(state.sort)) - 1, Math.sign(Number(state.sort))];
  if (!headings[column]) return;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  table.tBodies[0].append(...[...rows].sort(by(column, direction)));
}

function narrow() {
  const total = totals.find((each) => each.dataset.filter === state.filter);
  // A number stays with the word before it, so that "group 2" is not any row with a 2 in it.
  const words = folded(state.search).match(/(?:group|student) \d+\b|\S+/g) ?? [];
  const has = (/** @type {string} */ text, /** @type {string} */ word) =>
    word.includes(" ") ? new RegExp(`${word}\\b`).test(text) : text.includes(word);
  rows.forEach((row, position) => {
    const isCounted = !total || row.dataset.tags?.split(" ").includes(state.filter);
    row.hidden = !isCounted || !words.every((word) => has((texts ??= searchTexts())[position], word));
  });
  if (chip) Object.assign(chip, { hidden: !total, textContent: `${total?.dataset.label} ✕` });
  const count = rows.filter((row) => !row.hidden).length;
  shown.textContent = total || words.length > 0 ? `${count} of ${rows.length} shown` : "";
}

/** @param {Partial<typeof state>} changes */
function change(changes) {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(Object.assign(state, changes))) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  history.replaceState(null, "", url);
  if (changes.sort) sort();
  narrow();
}

headings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    change({ sort: `${heading.getAttribute("aria-sort") === "ascending" ? "-" : ""}${column + 1}` });
  });
});
for (const total of totals) {
  total.addEventListener("click", (event) => {
    event.preventDefault();
    search.value = "";
    change({ filter: total.dataset.filter, search: "" });
    table.closest("section")?.scrollIntoView();
  });
}
chip?.addEventListener("click", () => change({ filter: "" }));
search.addEventListener("input", () => change({ search: search.value }));
document.addEventListener("names", () => {
  texts = null;
  narrow();
});
// The search may be for a name.
document.querySelector("#hide-names")?.addEventListener("change", () => change({ search: (search.value = "") }));
// Going back to another part of this page brings that part's older address.
addEventListener("popstate", () => change({}));

search.value = state.search;
sort();
narrow();
