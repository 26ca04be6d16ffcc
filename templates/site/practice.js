// One exercise: its statement, and the checking of attempts.

import { showAge, showWork } from "./advice.js";
import * as api from "./api.js";
import { byId, dateAndTime, fill, make, say } from "./dom.js";
import { Draft } from "./drafts.js";
import { Editor } from "./editor.js";
import { markRunsAsOld, showAnswers, showTrials } from "./trials.js";

/**
 * @typedef {object} Visit A stay on one exercise's page.
 * @property {api.Exercise} exercise
 * @property {Draft} draft
 * @property {string} [repeated] Code that has just been checked twice in a row.
 * @property {AbortController} waiting Ends the wait for a check or for hints, so that the server can stop too.
 */

/** In milliseconds. */
const RETRY_AFTER = 1500;
const PASSING_REFUSALS = ["one-at-a-time", "queue-full", "unreachable"];
const HIDDEN_RULE = "This exercise keeps its rule secret. Check some code, study the inputs that it gets wrong, and find the rule.";

const editor = new Editor(byId("editor"), { onEdit: edited, onDraw: markAge });
/** @type {Visit | undefined} */
let visit;

byId("check").addEventListener("click", checkEditor);
byId("restart").addEventListener("click", () => visit?.draft.replace(visit.exercise.starter));
byId("practice").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  checkEditor();
});
document.addEventListener("visibilitychange", () => (document.hidden ? visit?.draft.save() : catchUp()));
for (const event of ["focus", "online"]) addEventListener(event, catchUp);

/**
 * @param {api.Exercise} exercise
 * @param {api.Entry | undefined} next
 * @param {string | undefined} unsent A draft that only this browser has.
 */
export function openExercise(exercise, next, unsent) {
  byId("title").textContent = exercise.title;
  say("due", exercise.sheet ? describeSheet(exercise.sheet) : "");
  // The server makes this from the teacher's Markdown, with any HTML in it escaped.
  byId("statement").innerHTML = exercise.statement ?? "";
  if (exercise.hides_statement) fill(byId("statement"), [make("p", HIDDEN_RULE)]);
  const bounds = exercise.parts.map(({ name, bounds }, _, parts) =>
    make("p", parts.length > 1 ? `Inputs checked for ${name}: ` : "Inputs checked: ", bounds.join("; ") || "it takes none"),
  );
  fill(byId("bounds"), bounds);
  byId("next").setAttribute("href", `#${next?.id ?? ""}`);
  byId("next").textContent = next ? `Next: ${next.title} →` : "All exercises →";
  visit = { exercise, draft: new Draft(exercise, editor, unsent), waiting: new AbortController() };
  showTrials(exercise, editor);
  say("refusal", "");
  setBusy(false);
  receive(visit, exercise.work);
}

export function closeExercise() {
  visit?.draft.close();
  visit?.waiting.abort();
  visit = undefined;
}

/** @type {(sheet: api.Sheet) => string} */
export const describeSheet = ({ title, due }) => (due ? `${title}, due ${dateAndTime(due)}` : title);

/** The student may have worked elsewhere meanwhile. */
async function catchUp() {
  const current = visit;
  if (!current) return;
  await current.draft.save();
  const known = current.exercise.work;
  const fresh = await api.exercise(current.exercise.id).catch(() => undefined);
  if (!fresh || visit !== current) return;
  current.draft.catchUp(fresh.drafts);
  const hasNews = fresh.work.checking !== null || fresh.work.attempts.at(-1)?.number !== known.attempts.at(-1)?.number;
  if (hasNews && !isBusy() && current.exercise.work === known) receive(current, fresh.work);
}

function edited() {
  visit?.draft.edited();
  markRunsAsOld();
}

function markAge() {
  if (visit) showAge(visit.exercise.work, editor);
}

function isBusy() {
  return byId("answer").ariaBusy === "true";
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  byId("answer").ariaBusy = byId("check").ariaDisabled = String(isBusy);
  byId("check").textContent = isBusy ? "Checking…" : "Check my code";
}

async function checkEditor() {
  if (!visit || isBusy()) return;
  visit.draft.save();
  await check(visit, editor.text);
  byId("standing").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Visit} current
 * @param {string} source
 */
async function check(current, source) {
  const { id, work } = current.exercise;
  setBusy(true);
  for (const id of ["refusal", "more"]) say(id, "");
  const answer = await patiently(current, ["one-at-a-time"], (signal) => api.attempt(id, source, signal));
  if (!answer) return;
  setBusy(false);
  if (answer instanceof Error) return say("refusal", answer.message);
  current.repeated = work.attempts.at(-1)?.source === source ? source : undefined;
  receive(current, answer);
}

/**
 * @param {Visit} current
 * @param {api.Work} work
 */
async function receive(current, work) {
  const { exercise, draft } = current;
  exercise.work = work;
  showWork(exercise, editor, (source) => draft.replace(source));
  if (work.advice && work.attempts.at(-1)?.source === current.repeated) say("trend", "= the same code as before");
  showAnswers(exercise);
  say("more", work.more_hints ? "Looking closer at your code…" : "");
  if (work.checking !== null) return check(current, work.checking);
  if (!work.more_hints) return;
  const answer = await patiently(current, PASSING_REFUSALS, (signal) => api.hints(exercise.id, signal));
  if (answer instanceof Error) say("more", answer.message);
  else if (answer) receive(current, answer);
}

/**
 * Ends any earlier wait, and asks until the answer is not one of the `passing` refusals.
 * @param {Visit} current
 * @param {string[]} passing
 * @param {(signal: AbortSignal) => Promise<api.Work>} ask
 * @returns {Promise<api.Work | api.Refusal | undefined>} Nothing if this wait has been ended in its turn.
 */
async function patiently(current, passing, ask) {
  current.waiting.abort();
  const { signal } = (current.waiting = new AbortController());
  for (;;) {
    const answer = await ask(signal).catch((/** @type {api.Refusal} */ refusal) => refusal);
    if (signal.aborted) return undefined;
    if (!(answer instanceof Error && passing.includes(answer.code))) return answer;
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}
