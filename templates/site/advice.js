// Draws what the server says of a student's work: the bar, the hints and the chart of attempts.

import { byId, fill, make, moveBar, percent, prose, say } from "./dom.js";
import { exampleTables, steps } from "./tables.js";

/** @import { Advice, Attempt, Exercise, Hint, Walkthrough, Work } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Editor } from "./editor.js" */

/** @type {Record<string, string>} */
const TRENDS = { closer: "▲ closer", same: "= the same", further: "▼ further" };

/**
 * @param {Exercise} exercise
 * @param {Editor} editor
 * @param {(source: string) => void} bringBack
 */
export function showWork({ work, parts, labels }, editor, bringBack) {
  const { advice, attempts } = work;
  const hints = distinctHints(advice);
  const focus = hints.find((hint) => hint.progress < 1) ?? hints.at(0);
  /** @type {(index: number) => Child} */
  const name = (index) => hints.length > 1 && make("h3", make("code", parts[index].name));

  byId("solved").hidden = !work.solved;
  byId("onward").hidden = advice?.progress !== 1;
  say("note", work.note ? `Note: ${work.note}.` : "");
  fill(byId("message"), prose(focus?.message ?? "Check your code to see how close it is"));
  say("trend", TRENDS[advice?.trend ?? ""] ?? "");
  moveBar(byId("bar"), advice?.progress ?? 0);
  fill(byId("details"), hints.flatMap((hint, index) => [name(index), ...details(hint, editor)]));
  const sections = hints.flatMap((hint, index) => [
    section("failures", labels.examples_heading, name(index), failures(hint, labels)),
    section("wording", labels.wording_heading, name(index), misprints(hint, editor)),
    section("leads", labels.lines_heading, name(index), leads(hint, editor)),
    hint.walkthrough && walkthrough(hint.walkthrough, labels, editor),
    section("remarks", "Beside the teacher's solution", name(index), hint.remarks.map(paragraph)),
  ]);
  fill(byId("hints"), sections);
  byId("history").hidden = attempts.length === 0;
  fill(byId("chart"), attempts.map((attempt) => column(attempt, bringBack)));
  byId("chart").scrollLeft = byId("chart").scrollWidth;
  editor.mark(attempts.at(-1)?.source ?? "", new Map(hints.flatMap(marks)));
}

/**
 * Says so while the answer on the page is not about the code in the editor.
 * @param {Work} work
 * @param {Editor} editor
 */
export function showAge({ advice, attempts }, editor) {
  const last = attempts.at(-1);
  const isOld = Boolean(advice && last && last.source.replace(/\r\n?/g, "\n") !== editor.text);
  byId("answer").classList.toggle("old", isOld);
  say("age", isOld ? `Old result, for attempt ${last?.number}. The code in the editor is different: check it again.` : "");
}

/**
 * An error that stops every method is shown once.
 * @param {Advice | null} advice
 * @returns {Hint[]}
 */
function distinctHints(advice) {
  const hints = advice?.hints ?? [];
  return hints.every((hint) => hint.problem && hint.problem === hints[0].problem) ? hints.slice(0, 1) : hints;
}

/** @type {(sentence: string) => HTMLElement} */
const paragraph = (sentence) => make("p", ...prose(sentence));

/** @type {(kind: string, heading: string, name: Child, children: Child[]) => Child} */
const section = (kind, heading, name, children) =>
  children.some(Boolean) && make(`section.${kind}`, make("h2", heading), name, ...children);

/** @type {(hint: Hint) => number} 0 if it has none. */
const problemLine = (hint) => Number(hint.problem?.match(/^(?:Solution\.java:|.*?\bline )(\d+)/)?.[1] ?? 0);

/** @type {(hint: Hint) => [number, string][]} */
function marks(hint) {
  if (hint.problem) return [[problemLine(hint), hint.verdict === "compile-error" ? "error" : "not supported"]];
  const places = [...hint.suspects, ...[...hint.findings, ...hint.wording].map(({ place }) => place), hint.edit];
  return places.flatMap((place) => (place ? [[place.line, "look here"]] : []));
}

/** @type {(line: number, editor: Editor, text?: string) => HTMLElement} */
function link(line, editor, text = `Line ${line}`) {
  const button = make("button.place", text);
  button.addEventListener("click", () => editor.goTo(line));
  return button;
}

/** @type {(hint: Hint, editor: Editor) => Child[]} */
function details(hint, editor) {
  const sentences = [hint.count, hint.change?.text, ...hint.broken_rules, ...hint.notes];
  if (!hint.problem) return sentences.map((text) => text && paragraph(text));
  const [first, ...excerpt] = hint.problem.replace(/^Solution\.java:\d+: /, "").split("\n");
  const place = problemLine(hint) ? [link(problemLine(hint), editor), ": "] : [];
  return [make("p.notice", ...place, ...prose(first)), excerpt.length > 0 && make("pre", excerpt.join("\n"))];
}

/** @type {(hint: Hint, labels: Record<string, string>) => Child[]} */
function failures({ region, examples, cases }, labels) {
  return [
    ...exampleTables(examples, labels),
    region && make("p.region", ...prose(region.text)),
    ...cases.map(({ text, hint }) => make("p", ...prose(text), " ", hint && make("b", ...prose(hint)))),
  ];
}

/** @type {(hint: Hint, editor: Editor) => Child[]} */
function leads({ findings, edit, suspects }, editor) {
  const items = suspects.map(({ line, reason }) => make("li", link(line, editor), ": ", ...prose(reason)));
  return [...[...findings, edit].map((lead) => lead && paragraph(lead.text)), items.length > 0 && make("ul", ...items)];
}

/** @type {(hint: Hint, editor: Editor) => Child[]} */
const misprints = ({ wording }, editor) =>
  wording.map(({ text, place }) => make("p", ...prose(text), " ", place && link(place.line, editor, "Go there")));

/** @type {(walk: Walkthrough, labels: Record<string, string>, editor: Editor) => HTMLElement} */
const walkthrough = (walk, labels, editor) =>
  make("section.walkthrough", make("h2", ...prose(walk.heading)), ...steps(walk, labels, (line) => link(line, editor, `${line}`)));

/** @type {(attempt: Attempt, bringBack: (source: string) => void) => HTMLElement} */
function column({ number, source, verdict, progress }, bringBack) {
  const [isAccepted, isGraded] = [progress === 1, verdict !== "compile-error" && verdict !== "unsupported"];
  const bar = make("i", isAccepted && "✓");
  bar.style.height = `${progress * 100}%`;
  const button = make(isAccepted ? "button.accepted" : "button", make("span.column", !isGraded && "✕", bar), `${number}`);
  button.title = `Attempt ${number}: ${isGraded ? `${percent(progress)}% of the bar` : "could not be run"}`;
  button.setAttribute("aria-label", button.title);
  button.addEventListener("click", () => bringBack(source));
  return button;
}
