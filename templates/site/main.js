// Shows the list of exercises, or the one that the address names after its `#`.

import * as api from "./api.js";
import { byId, fill, make, moveBar, say, showFailure } from "./dom.js";
import { sendHeld } from "./drafts.js";
import { closeExercise, describeSheet, openExercise } from "./practice.js";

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
  const sheets = [...new Set(entries.map((entry) => entry.sheet?.id))];
  const lists = sheets.flatMap((id) => {
    const own = entries.filter((entry) => entry.sheet?.id === id);
    const heading = own[0].sheet ? describeSheet(own[0].sheet) : sheets.length > 1 && "More practice";
    return [heading && make("h2", heading), make("ol", ...own.map(card))];
  });
  fill(byId("exercises"), lists);
  const solved = entries.filter((entry) => entry.solved).length;
  say("tally", solved ? `${solved} of ${entries.length} solved.` : "");
}

async function navigate() {
  api.takeSignIn();
  const address = location.hash;
  const { exercises, student } = await api.exercises();
  const position = exercises.findIndex((entry) => `#${entry.id}` === address);
  const unsent = position < 0 ? undefined : await sendHeld(exercises[position].id);
  const exercise = position < 0 ? undefined : await api.exercise(exercises[position].id);
  if (location.hash !== address) return;
  closeExercise();
  showFailure(undefined);
  byId("account").hidden = !student;
  byId("name").textContent = student?.name ?? "";
  byId("home").hidden = Boolean(exercise);
  byId("practice").hidden = !exercise;
  document.title = exercise?.title ?? "Practise Java";
  if (exercise) openExercise(exercise, exercises.at(position + 1), unsent);
  else showList(exercises);
  byId(exercise ? "practice" : "home").querySelector("h1")?.focus();
}

const show = () => navigate().catch(showFailure);
const hasFailed = () => !byId("failure").hidden;

addEventListener("hashchange", show);
addEventListener("online", () => hasFailed() && show());
byId("retry").addEventListener("click", show);
byId("sign-out").addEventListener("click", api.signOut);
// A link that has failed leaves its address in place, so a second click changes nothing by itself.
document.addEventListener("click", ({ target }) => {
  if (hasFailed() && target instanceof Element && target.closest("a")?.hash === location.hash) show();
});
show();
