// Draws how a class stands: the grid of students by exercises, who is stuck, the mistakes that they share, and one
// student's attempts.

import { dateAndTime, make, percent } from "./dom.js";

/** @import { Attempt, Sheet } from "./api.js" */
/** @import { Child } from "./dom.js" */
/**
 * @typedef {object} Cell
 * @property {number} attempts
 * @property {boolean} solved
 * @property {number} progress
 * @property {number} since_best
 * @property {boolean} stuck
 * @property {boolean} checking
 * @property {string | null} obstacle
 */
/**
 * @typedef {{ id: string, name: string, cells: (Cell | null)[] }} Student
 * @typedef {{ id: string, title: string, sheet: Sheet | null, revision: number }} Exercise
 * @typedef {{ revision: string, exercises: Exercise[], students: Student[] }} Class
 * @typedef {{ students: string[], method: string | null, failing: string, inputs: string, witness: string }} Mistake
 * @typedef {{ mistakes: Mistake[] }} Mistakes
 * @typedef {{ column: number, student?: Student }} Choice An exercise's position in the class, and perhaps a student.
 * @typedef {(choice: Choice) => void} Choose
 */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} name As for `make`.
 * @param {Choice} choice
 * @param {Choose} choose
 * @param {...Child} children
 */
function chooser(name, choice, choose, ...children) {
  const button = make(name, ...children);
  // By this, the focus is given back when the page is drawn again.
  button.dataset.choice = `${name.split(".")[1]} ${choice.column} ${choice.student?.id}`;
  button.addEventListener("click", () => choose(choice));
  return button;
}

/**
 * @param {Class} whole
 * @param {{ columns: number[], rows: Student[], chosen: Choice }} shown
 * @param {Choose} choose
 */
export function grid({ exercises, students }, { columns, rows, chosen }, choose) {
  /** @type {(column: number) => HTMLElement} */
  const heading = (column) => {
    const button = chooser("button.place", { column }, choose, exercises[column].title);
    button.ariaCurrent = String(column === chosen.column);
    return make("th", button, make("small", `${students.filter(({ cells }) => cells[column]?.solved).length} solved`));
  };
  /** @type {(student: Student, column: number) => Child} */
  const cell = (student, column) => {
    if (!student.cells[column]) return make("span.soft", "·");
    const { solved, stuck, checking, progress, attempts, obstacle } = student.cells[column];
    const kind = solved ? ".solved" : stuck ? ".stuck" : "";
    const words = solved ? "✓ solved" : `${stuck ? "stuck at " : ""}${percent(progress)}%`;
    const count = make("small", checking ? "checking…" : counted(attempts, "attempt"));
    const button = chooser(`button.cell${kind}`, { column, student }, choose, words, count);
    button.title = obstacle ?? "";
    button.ariaCurrent = String(column === chosen.column && student.id === chosen.student?.id);
    return button;
  };
  /** @type {(student: Student) => HTMLElement} */
  const row = (student) =>
    make("tr", make("th", student.name, make("small", student.id)), ...columns.map((at) => make("td", cell(student, at))));
  return make("table", make("thead", make("tr", make("th", "Student"), ...columns.map(heading))), make("tbody", ...rows.map(row)));
}

/** @type {(students: Student[], column: number, choose: Choose) => HTMLElement} The longest stuck first. */
export function stuck(students, column, choose) {
  const found = students.flatMap((student) => (student.cells[column]?.stuck ? [{ student, ...student.cells[column] }] : []));
  found.sort((a, b) => b.since_best - a.since_best);
  const items = found.map(({ student, since_best, obstacle }) => {
    const name = chooser("button.place", { column, student }, choose, student.name);
    return make("li", name, `, for ${counted(since_best, "attempt")}`, make("small.soft", obstacle));
  });
  return items.length > 0 ? make("ul", ...items) : make("p.soft", "Nobody.");
}

/** @type {(found: Mistakes, students: Student[], column: number, choose: Choose) => HTMLElement[]} */
export function mistakes({ mistakes }, students, column, choose) {
  const cards = mistakes.map(({ students: ids, method, failing, inputs, witness }) => {
    const members = students.filter(({ id }) => ids.includes(id));
    const names = members.flatMap((student) => [", ", chooser("button.place", { column, student }, choose, student.name)]);
    const count = ` fail on the same ${failing} of ${inputs}${method ? ` of ${method}` : ""}.`;
    const headline = make("p", make("b", counted(ids.length, "student")), count);
    return make("div.mistake", headline, make("p", make("code", witness)), make("p.small", ...names.slice(1)));
  });
  return cards.length > 0 ? cards : [make("p.soft", "No two students fail on the same inputs.")];
}

/** @type {(attempts: Attempt[], due: string | null | undefined) => HTMLElement[]} The latest first, and open. */
export function history(attempts, due) {
  return attempts.toReversed().map(({ number, source, at, verdict, progress }, position) => {
    const isLate = due && at && Date.parse(at) >= Date.parse(due) + 60_000;
    const time = at && make("span.soft.small", ` ${dateAndTime(at)}${isLate ? ", after the sheet was due" : ""}`);
    const badge = make(`span.badge.${verdict}`, verdict === "wrong" ? `wrong, ${percent(progress)}%` : verdict.replace("-", " "));
    const details = make("details", make("summary", `Attempt ${number} `, badge, time), make("pre", source));
    details.toggleAttribute("open", position === 0);
    return details;
  });
}
