// Shows the list of exercises, or the one that the address names after its `#`.

import * as api from "./api.js";
import { byId, fill, make, moveBar, say } from "./dom.js";
import { closeExercise, openExercise } from "./practice.js";

/** @type {(entry: api.Entry, index: number) => HTMLElement} */
function card({ id, title, solved, progress, hides_statement }, index) {
  const note = progress === null ? hides_statement && "find the rule" : "started";
  const badge = solved ? make("span.badge.correct", "✓ solved") : note && make("span.badge", note);
  const bar = moveBar(make("div.progress", make("i")), solved ? 1 : (progress ?? 0));
  bar.ariaHidden = "true";
  const link = make("a", make("span.top", make("span.eyebrow", `${index + 1}`), badge), make("b", title), bar);
  link.setAttribute("href", `#${id}`);
  return make("li", link);
}

/** @param {api.Entry[]} entries */
function showList(entries) {
  fill(byId("exercises"), entries.map(card));
  const solved = entries.filter((entry) => entry.solved).length;
  say("tally", solved ? `${solved} of ${entries.length} solved.` : "");
}

async function navigate() {
  const address = location.hash;
  const entries = await api.exercises();
  const position = entries.findIndex((entry) => `#${entry.id}` === address);
  const exercise = position < 0 ? undefined : await api.exercise(entries[position].id);
  if (location.hash !== address) return;
  closeExercise();
  say("failure", "");
  byId("home").hidden = Boolean(exercise);
  byId("practice").hidden = !exercise;
  document.title = exercise?.title ?? "Practise Java";
  if (exercise) openExercise(exercise, entries.at(position + 1));
  else showList(entries);
  byId(exercise ? "practice" : "home").querySelector("h1")?.focus();
}

const show = () => navigate().catch((/** @type {Error} */ error) => say("failure", error.message));
addEventListener("hashchange", show);
show();
