// The tables within a hint: failing inputs, printed output side by side, and a run step by step.

import { make, prose, table } from "./dom.js";

/** @import { Example, SideBySide, Stretch, Walkthrough } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
const STRETCH_TAGS = { differs: "mark", typed: "kbd" };

/** @type {(examples: Example[], labels: Record<string, string>) => Child[]} */
export function exampleTables(examples, labels) {
  const answers = examples.filter((example) => !example.is_only_output);
  const hasDebug = answers.some(({ debug }) => debug.length > 0);
  const headings = [labels.column_input, labels.column_expected, labels.column_actual, ...(hasDebug ? [labels.column_debug] : [])];
  const rows = answers.map(({ input, expected, actual, debug }) =>
    [input, expected, actual, make("span.soft", debug.join("\n"))].slice(0, headings.length),
  );
  return [rows.length > 0 && table(headings, rows), ...examples.map(({ input, output }) => output && sideBySide(input, output, labels))];
}

/** @type {(input: string, output: SideBySide, labels: Record<string, string>) => HTMLElement} */
function sideBySide(input, { before, rows, is_cut }, labels) {
  /** @type {(line: Stretch[] | null) => HTMLElement} */
  const side = (line) => make("td", ...(line ?? []).map(({ text, kind }) => make(STRETCH_TAGS[kind] ?? "span", text)));
  /** @type {(text: string) => HTMLElement} */
  const gap = (text) => make("tr", Object.assign(make("td.soft", text), { colSpan: 2 }));
  const lines = rows.map(({ differs, expected, actual }) => make(differs ? "tr.differs" : "tr", side(expected), side(actual)));
  return make(
    "table.side-by-side",
    input && make("caption", make("code", input)),
    make("thead", make("tr", make("th", labels.column_should_print), make("th", labels.column_prints))),
    make("tbody", before && gap(before), ...lines, is_cut && gap(labels.lines_after)),
  );
}

/**
 * @param {Walkthrough} walkthrough
 * @param {Record<string, string>} labels
 * @param {(line: number) => Child} place What stands for a line's number.
 * @returns {HTMLElement[]}
 */
export function steps({ variables, rows, ending }, labels, place) {
  const hasNotes = rows.some(({ note }) => note);
  const headings = [labels.column_line, labels.column_code, ...variables, ...(hasNotes ? [labels.column_note] : [])];
  const cells = rows.map(({ place: at, depth, code, values, note }) => {
    const source = make(at ? "span.statement" : "span.soft", code);
    source.style.paddingLeft = `${Math.min(depth, 8)}ch`;
    return [at && place(at.line), source, ...variables.map((_, column) => values[column]), make("span.note", ...prose(note))];
  });
  const frame = make("div.steps", table(headings, cells.map((row) => row.slice(0, headings.length))));
  frame.tabIndex = 0;
  return [frame, make("p", ...prose(ending))];
}
