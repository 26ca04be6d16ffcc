// The code in the editor, on its way to the server. It is held in the browser until the server has it, and whatever
// replaces it other than by typing sets it aside first.

import * as api from "./api.js";
import { byId, dateAndTime, fill, make, say } from "./dom.js";

/** @import { Editor } from "./editor.js" */
/** @typedef {{ source: string, origin?: api.Origin, isSetAside?: boolean }} Held */

/** In milliseconds. */
const SAVE_AFTER = 800;
const TAB = Math.random().toString(36).slice(2);
const NEWER_WORK = "You have newer work from another tab or browser, so that is shown. What you had here is under Earlier drafts.";

/**
 * Requests go one after another, so that an older text never overtakes a newer one.
 * @type {Promise<unknown>}
 */
let sending = Promise.resolve();

/** @type {(id: string) => string} */
const prefixOf = (id) => `howwrong-held/${api.owner()}/${id}/`;

/** @type {(prefix: string) => string[]} What was set aside first comes first. */
const keysUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();

/** @type {(key: string, held: Held) => void} */
const hold = (key, held) => localStorage.setItem(key, JSON.stringify(held));

/**
 * @param {string} id
 * @param {string} key
 * @returns {Promise<{ held: Held, drafts: api.Drafts } | undefined>} Nothing if nothing is held.
 */
function send(id, key) {
  const sent = sending.then(async () => {
    const text = localStorage.getItem(key);
    if (text === null) return undefined;
    const held = /** @type {Held} */ (JSON.parse(text));
    const drafts = await (held.isSetAside ? api.setAside(id, held.source) : api.saveDraft(id, held.source, held.origin));
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
    return { held, drafts };
  });
  sending = sent.catch(() => undefined);
  return sent;
}

/**
 * Sends what any tab of this browser still holds of an exercise.
 * @param {string} id
 * @returns {Promise<string | undefined>} A draft that the server would not take.
 */
export async function sendHeld(id) {
  // Where version 0.1 of this page held it.
  const source = api.owner() ? null : localStorage.getItem(`howwrong-unsaved-${id}`);
  if (source !== null) {
    hold(`${prefixOf(id)}earlier`, { source });
    localStorage.removeItem(`howwrong-unsaved-${id}`);
  }
  let refused;
  for (const key of keysUnder(prefixOf(id))) {
    try {
      await send(id, key);
    } catch (refusal) {
      if (/** @type {api.Refusal} */ (refusal).code !== "too-large") throw refusal;
      refused = /** @type {Held} */ (JSON.parse(localStorage.getItem(key) ?? "{}")).source;
      localStorage.removeItem(key);
    }
  }
  return refused;
}

/** The draft of the exercise that is on the page. */
export class Draft {
  #exercise;
  #editor;
  #key;
  #timer = 0;
  #isOpen = true;

  /**
   * @param {api.Exercise} exercise
   * @param {Editor} editor
   * @param {string | undefined} unsent
   */
  constructor(exercise, editor, unsent) {
    this.#exercise = exercise;
    this.#editor = editor;
    this.#key = prefixOf(exercise.id) + TAB;
    editor.load(unsent ?? exercise.drafts.current ?? exercise.starter);
    for (const id of ["saved", "conflict"]) say(id, "");
    this.#list();
    if (unsent !== undefined) this.edited();
  }

  edited() {
    hold(this.#key, { source: this.#editor.text, origin: { tab: TAB, revision: this.#exercise.drafts.revision } });
    say("saved", "");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_AFTER);
  }

  /** @param {string} source What takes the place of the editor's text. */
  replace(source) {
    if (source !== this.#editor.text) this.#setAside();
    this.#editor.replace(source);
    say("conflict", "");
  }

  async save() {
    clearTimeout(this.#timer);
    try {
      // The draft's own key is a prefix of the keys of what it has set aside.
      for (const key of keysUnder(this.#key)) {
        const sent = await send(this.#exercise.id, key);
        if (sent && this.#isOpen) this.#sent(sent.held, sent.drafts);
      }
    } catch {
      if (this.#isOpen) say("saved", "Draft kept in this browser only");
    }
  }

  /**
   * Takes up newer work from elsewhere, unless there is some here that the server has not seen.
   * @param {api.Drafts} drafts
   */
  catchUp(drafts) {
    if (keysUnder(this.#key).length > 0 || drafts.revision <= this.#exercise.drafts.revision) return;
    this.#exercise.drafts = drafts;
    if (drafts.current !== this.#editor.text) this.#editor.load(drafts.current ?? "");
    this.#list();
  }

  close() {
    this.save();
    this.#isOpen = false;
  }

  /**
   * @param {Held} held
   * @param {api.Drafts} drafts
   */
  #sent(held, drafts) {
    if (held.isSetAside) {
      this.#exercise.drafts.earlier = drafts.earlier;
    } else if (drafts.current === held.source) {
      this.#exercise.drafts = drafts;
      say("saved", "Draft saved");
    } else {
      this.#exercise.drafts = drafts;
      if (this.#editor.text !== held.source) this.#setAside();
      localStorage.removeItem(this.#key);
      this.#editor.load(drafts.current ?? "");
      say("conflict", NEWER_WORK);
      this.save();
    }
    this.#list();
  }

  /** The starter and the attempts can be had again anyway. */
  #setAside() {
    const [source, { starter, work }] = [this.#editor.text, this.#exercise];
    if (!source.trim() || source === starter || work.attempts.some((attempt) => attempt.source === source)) return;
    hold(`${this.#key}/${Date.now()}`, { source, isSetAside: true });
    this.#exercise.drafts.earlier.push({ source, at: new Date().toISOString() });
    this.#list();
  }

  #list() {
    /** @type {(earlier: api.Earlier) => HTMLElement} */
    const item = ({ source, at }) => {
      const button = make("button.place", "Bring back");
      button.addEventListener("click", () => this.replace(source));
      return make("li", make("details", make("summary", dateAndTime(at)), make("pre", source)), button);
    };
    const { earlier } = this.#exercise.drafts;
    byId("earlier").hidden = earlier.length === 0;
    fill(byId("earlier-list"), earlier.toReversed().map(item));
  }
}
