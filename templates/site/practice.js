// One exercise: its statement, its draft, and the checking of attempts.

import { showWork } from "./advice.js";
import * as api from "./api.js";
import { byId, fill, make, say } from "./dom.js";
import { Editor } from "./editor.js";

/** In milliseconds. */
const SAVE_AFTER = 800;
const RETRY_AFTER = 1500;
const HIDDEN_RULE = "This exercise keeps its rule secret. Check some code, study the inputs that it gets wrong, and find the rule.";

const editor = new Editor(byId("editor"), holdDraft);
/**
 * The exercise on the page. An answer that arrives for any other is dropped.
 * @type {api.Exercise | undefined}
 */
let shown;
let saveTimer = 0;

byId("check").addEventListener("click", check);
byId("restart").addEventListener("click", () => shown && editor.replace(shown.starter));
byId("practice").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  check();
});
document.addEventListener("visibilitychange", saveDraft);

/**
 * @param {api.Exercise} exercise
 * @param {api.Entry | undefined} next
 */
export function openExercise(exercise, next) {
  shown = exercise;
  byId("title").textContent = exercise.title;
  // The server makes this from the teacher's Markdown, with any HTML in it escaped.
  byId("statement").innerHTML = exercise.statement ?? "";
  if (exercise.hides_statement) fill(byId("statement"), [make("p", HIDDEN_RULE)]);
  const bounds = exercise.parts.map(({ name, bounds }, _, parts) =>
    make("p", parts.length > 1 ? `Inputs checked for ${name}: ` : "Inputs checked: ", bounds.join("; ") || "it takes none"),
  );
  fill(byId("bounds"), bounds);
  byId("next").setAttribute("href", `#${next?.id ?? ""}`);
  byId("next").textContent = next ? `Next: ${next.title} →` : "All exercises →";
  editor.load(api.heldDraft(exercise.id) ?? exercise.draft ?? exercise.starter);
  for (const id of ["saved", "refusal"]) say(id, "");
  setBusy(false);
  receive(exercise, exercise.work);
}

export function closeExercise() {
  saveDraft();
  shown = undefined;
}

function holdDraft() {
  if (!shown) return;
  api.holdDraft(shown.id, editor.text);
  say("saved", "");
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveDraft, SAVE_AFTER);
}

async function saveDraft() {
  const exercise = shown;
  if (!exercise || api.heldDraft(exercise.id) === null) return;
  const outcome = await api.saveDraft(exercise.id).then(
    () => "Draft saved",
    () => "Draft kept in this browser only",
  );
  if (shown === exercise) say("saved", outcome);
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  byId("answer").ariaBusy = byId("check").ariaDisabled = String(isBusy);
  byId("check").textContent = isBusy ? "Checking…" : "Check my code";
}

async function check() {
  const exercise = shown;
  if (!exercise || byId("answer").ariaBusy === "true") return;
  setBusy(true);
  say("refusal", "");
  const answer = await api.attempt(exercise.id, editor.text).catch((/** @type {Error} */ error) => error);
  if (shown !== exercise) return;
  setBusy(false);
  if (answer instanceof Error) say("refusal", answer.message);
  else receive(exercise, answer);
  byId("standing").scrollIntoView({ block: "nearest" });
}

/**
 * @param {api.Exercise} exercise
 * @param {api.Work} work
 */
function receive(exercise, work) {
  exercise.work = work;
  showWork(exercise, editor);
  say("more", work.more_hints ? "Looking closer at your code…" : "");
  if (work.more_hints) fetchHints(exercise, work);
}

/**
 * Asks for the costly hints, for as long as `work` is what the page shows.
 * @param {api.Exercise} exercise
 * @param {api.Work} work
 */
async function fetchHints(exercise, work) {
  const isWanted = () => shown === exercise && exercise.work === work;
  if (!isWanted()) return;
  const answer = await api.hints(exercise.id).catch((/** @type {api.Refusal} */ refusal) => refusal);
  if (!isWanted()) return;
  if (!(answer instanceof Error)) receive(exercise, answer);
  else if (["one-at-a-time", "queue-full"].includes(answer.code)) setTimeout(fetchHints, RETRY_AFTER, exercise, work);
  else say("more", answer.message);
}
