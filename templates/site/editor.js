// A Java editor: a transparent text area over a highlighted copy of its text, so that selection, undo, input methods
// and screen readers are the browser's own.

import { fill, make } from "./dom.js";
import { tokenLines } from "./java.js";
import { followLines } from "./lines.js";

const INDENT = "    ";
const CLOSERS = new Map(["()", "[]", "{}", '""', "''"].map((pair) => [pair[0], pair[1]]));

export class Editor {
  #frame;
  #area;
  #copy;
  #onDraw;
  /**
   * A word for each marked line.
   * @type {Map<number, string>}
   */
  #marks = new Map();
  /** The text that the marks are about. */
  #marked = "";
  /** After Escape, Tab moves the focus. */
  #isLeaving = false;

  /**
   * @param {HTMLElement} root
   * @param {{ onEdit: () => void, onDraw: () => void }} listeners Loading a text draws it, but is no edit.
   */
  constructor(root, { onEdit, onDraw }) {
    this.#frame = root;
    this.#onDraw = onDraw;
    this.#area = /** @type {HTMLTextAreaElement} */ (root.querySelector("textarea"));
    this.#copy = /** @type {HTMLElement} */ (root.querySelector("pre"));
    this.#area.addEventListener("keydown", (event) => this.#press(event));
    this.#area.addEventListener("input", () => {
      this.#draw();
      this.#revealCaret();
      onEdit();
    });
    this.#area.addEventListener("blur", () => root.scrollTo({ left: 0 }));
    // Only the frame may scroll, or the text would part from its copy.
    this.#area.addEventListener("scroll", () => {
      root.scrollBy(this.#area.scrollLeft, this.#area.scrollTop);
      this.#area.scrollTo(0, 0);
    });
  }

  get text() {
    return this.#area.value;
  }

  /**
   * Starts afresh, with nothing to undo.
   * @param {string} text
   */
  load(text) {
    this.#area.value = text;
    this.#draw();
    this.#frame.scrollTo(0, 0);
  }

  /**
   * Replaces the whole text, as one edit that can be undone.
   * @param {string} text
   */
  replace(text) {
    this.#area.focus();
    this.#edit(0, this.text.length, text, 0);
  }

  /**
   * @param {string} source The text that the marks are about.
   * @param {Map<number, string>} marks
   */
  mark(source, marks) {
    [this.#marked, this.#marks] = [source, marks];
    this.#draw();
  }

  /** @param {number} marked From 1, in the text that the marks are about. */
  goTo(marked) {
    const moved = followLines(this.#marked, this.text);
    // A line that has been changed comes after the last one above it that has not.
    const above = Math.max(0, ...[...moved.keys()].filter((line) => line < marked));
    const line = moved.get(marked) ?? Math.min((moved.get(above) ?? 0) + marked - above, this.#copy.children.length);
    const start = this.text.split("\n", line - 1).reduce((length, each) => length + each.length + 1, 0);
    const caret = start + indentOf(this.text.slice(start)).length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(caret, caret);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "center", inline: "start" });
  }

  /** A mark follows its line for as long as that reads as it did. */
  #draw() {
    const lines = tokenLines(this.text).map((tokens) =>
      make("span.line", ...tokens.map(({ kind, text }) => make(`span.${kind}`, text))),
    );
    const moved = this.#marks.size > 0 ? followLines(this.#marked, this.text) : new Map();
    for (const [line, mark] of this.#marks) lines[moved.get(line) - 1]?.setAttribute("data-mark", mark);
    fill(this.#copy, lines);
    this.#onDraw();
  }

  /** Scrolls sideways no further than the caret needs. A browser scrolls towards it, but never back. */
  #revealCaret() {
    const before = this.text.slice(0, this.#area.selectionEnd);
    const column = before.slice(lineStart(before, before.length)).replaceAll("\t", INDENT).length;
    const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    const { fontSize, fontFamily, paddingLeft } = getComputedStyle(this.#area);
    context.font = `${fontSize} ${fontFamily}`;
    const right = parseFloat(paddingLeft) + context.measureText("0".repeat(column + INDENT.length)).width;
    this.#frame.scrollLeft = Math.max(0, right - this.#frame.clientWidth);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Shift") return;
    const isLeaving = this.#isLeaving && event.key === "Tab";
    this.#isLeaving = event.key === "Escape";
    // Many keyboards type brackets with AltGr, which arrives as Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!isLeaving && !isShortcut && !event.isComposing && this.#handle(event)) event.preventDefault();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key has been dealt with.
   */
  #handle({ key, shiftKey }) {
    const { selectionStart: start, selectionEnd: end, value } = this.#area;
    const before = value.slice(lineStart(value, start), start);
    if (key === "Tab" && (shiftKey || start !== end)) return this.#shiftLines(start, end, shiftKey);
    if (key === "Tab") return this.#edit(start, end, INDENT.slice(before.length % INDENT.length));
    if (key === "Enter") return this.#breakLine(start, end, before);
    if (start !== end) return false;
    return key === "Backspace" ? this.#erase(start, before) : this.#typeBracket(key, start, before);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {boolean} isOutward
   */
  #shiftLines(start, end, isOutward) {
    const first = lineStart(this.text, start);
    const found = this.text.indexOf("\n", Math.max(start, end - 1));
    const old = this.text.slice(first, found < 0 ? undefined : found);
    const shifted = isOutward ? old.replace(/^(?: {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, INDENT);
    if (shifted === old) return true;
    this.#edit(first, first + old.length, shifted, Math.max(0, start - first + shifted.length - old.length));
    if (start !== end) this.#area.setSelectionRange(first, first + shifted.length);
    return true;
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} before The line up to `start`.
   */
  #breakLine(start, end, before) {
    const [level, opens] = ["\n" + indentOf(before), /\{\s*$/.test(before)];
    const inner = opens ? level + INDENT : level;
    return this.#edit(start, end, opens && this.text[end] === "}" ? inner + level : inner, inner.length);
  }

  /**
   * Takes an empty pair of brackets, or a level of indentation, at once.
   * @param {number} caret
   * @param {string} before
   */
  #erase(caret, before) {
    const closer = CLOSERS.get(before.slice(-1));
    if (closer && closer === this.text[caret]) return this.#edit(caret - 1, caret + 1, "");
    return /^ +$/.test(before) && this.#edit(caret - 1 - ((before.length - 1) % INDENT.length), caret, "");
  }

  /**
   * @param {string} key
   * @param {number} caret
   * @param {string} before
   */
  #typeBracket(key, caret, before) {
    const [closer, next] = [CLOSERS.get(key), this.text[caret] ?? "\n"];
    if (key === next && [...CLOSERS.values()].includes(key) && !before.endsWith("\\")) {
      this.#area.setSelectionRange(caret + 1, caret + 1);
      return true;
    }
    const gap = key === "}" && !before.trim() && this.text.slice(caret).match(/^\s*\n([ \t]*\})/);
    // The brace that was added with its partner is waiting below, so the caret's empty line gives way to it.
    if (gap && openBraces(this.text) <= 0) return this.#edit(caret - before.length, caret + gap[0].length, gap[1]);
    if (key === "}" && /^ +$/.test(before)) return this.#edit(caret - Math.min(before.length, INDENT.length), caret, key);
    if (!closer || !/[\s)\]};,]/.test(next)) return false;
    const endsQuote = closer === key && (/[\w\\]$/.test(before) || before.split(key).length % 2 === 0);
    return !endsQuote && this.#edit(caret, caret, key + closer, 1);
  }

  /**
   * `execCommand` is the one way to change a text area that keeps its undo history.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   * @param {number} caret Within `text`.
   * @returns {true}
   */
  #edit(start, end, text, caret = text.length) {
    this.#area.setSelectionRange(start, end);
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.#area.setRangeText(text);
      this.#area.dispatchEvent(new Event("input"));
    }
    this.#area.setSelectionRange(start + caret, start + caret);
    this.#revealCaret();
    return true;
  }
}

/** @type {(text: string) => number} How many more are opened than closed. */
function openBraces(text) {
  const code = tokenLines(text).flatMap((tokens) => tokens.filter(({ kind }) => kind === "plain").map(({ text }) => text));
  const [opened, closed] = ["{", "}"].map((brace) => code.join("").split(brace).length);
  return opened - closed;
}

/** @type {(text: string, position: number) => number} */
const lineStart = (text, position) => text.slice(0, position).lastIndexOf("\n") + 1;

/** @type {(line: string) => string} */
const indentOf = (line) => line.slice(0, line.search(/[^ \t]|$/));
