// The teacher's page. It asks how the class stands every few seconds, for as long as it is in view.

import * as api from "./api.js";
import { byId, dateAndTime, fill, make, prose, say, showFailure } from "./dom.js";
import * as draw from "./grid.js";

/** In milliseconds. */
const POLL_EVERY = 2000;

const [search, onlyStuck, platform] = ["search", "only-stuck", "platform"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
/** @type {draw.Class} */
let whole = { revision: "", exercises: [], students: [] };
/** @type {draw.Choice} */
let chosen = { column: 0 };
/** What each panel was last drawn from, so that it is fetched only when that has changed. */
const drawnFrom = { mistakes: "", work: "" };
let isFindingMistakes = false;
/** Whether the browser has been let into the reports since the server was last out of reach. */
let hasPass = false;

for (const field of [search, onlyStuck]) field.addEventListener("input", show);
byId("sign-out").addEventListener("click", () => api.send("DELETE", "teacher/pass").finally(api.signOut));
byId("export").addEventListener("click", () => exportMarks(undefined));
byId("choose").addEventListener("click", () => platform.click());
platform.addEventListener("change", () => exportMarks(platform.files?.[0]).then(() => (platform.value = "")));
poll();

async function poll() {
  api.takeSignIn();
  if (!document.hidden || !whole.revision) await refresh().catch(fail);
  setTimeout(poll, POLL_EVERY);
}

/** @param {Error} error */
function fail(error) {
  hasPass = false;
  showFailure(error);
}

async function refresh() {
  const fresh = await api.send("GET", `api/teacher/class?revision=${whole.revision}`);
  if (!hasPass || fresh.students) hasPass = Boolean(await api.send("POST", "teacher/pass"));
  showFailure(undefined);
  if (!fresh.students) return;
  if (!whole.revision) chosen.column = fresh.exercises.findIndex((/** @type {draw.Exercise} */ { id }) => `#${id}` === location.hash);
  whole = fresh;
  if (!whole.exercises[chosen.column]) chosen = { column: nextDue() };
  show();
}

/** The first exercise that is not yet due. */
function nextDue() {
  return Math.max(0, whole.exercises.findIndex(({ sheet }) => sheet?.due && Date.parse(sheet.due) > Date.now()));
}

/** @type {draw.Choose} */
function choose(choice) {
  if (whole.exercises[choice.column].sheet?.id !== whole.exercises[chosen.column].sheet?.id) say("remarks", "");
  chosen = choice;
  history.replaceState(null, "", `#${whole.exercises[choice.column].id}`);
  show();
}

function show() {
  const { exercises, students } = whole;
  const { id, title, sheet } = exercises[chosen.column];
  const columns = exercises.flatMap((exercise, column) => (exercise.sheet?.id === sheet?.id ? [column] : []));
  /** @type {(student: draw.Student) => boolean} */
  const isStuck = ({ cells }) => columns.some((column) => cells[column]?.stuck);
  /** @type {(student: draw.Student) => boolean} */
  const isSought = ({ id, name }) => `${name} ${id}`.toLowerCase().includes(search.value.trim().toLowerCase());
  const rows = students.filter((student) => isSought(student) && (!onlyStuck.checked || isStuck(student)));
  const started = students.filter(({ cells }) => columns.some((column) => cells[column])).length;
  const done = students.filter(({ cells }) => columns.every((column) => cells[column]?.solved)).length;
  const totals = `${draw.counted(students.length, "student")}: ${started} started, ${done} finished, ${students.filter(isStuck).length} stuck.`;
  const focused = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.choice;

  byId("class").hidden = false;
  byId("marks").hidden = !sheet;
  say("title", sheet?.title ?? "Practice");
  say("totals", sheet?.due ? `Due ${dateAndTime(sheet.due)}. ${totals}` : totals);
  say("exercise", title);
  byId("report").setAttribute("href", `reports/${id}/index.html`);
  showSheets(sheet?.id);
  fill(byId("grid"), [draw.grid(whole, { columns, rows, chosen }, choose)]);
  fill(byId("stuck"), [draw.stuck(students, chosen.column, choose)]);
  if (focused && document.activeElement === document.body) {
    [...document.querySelectorAll("button")].find(({ dataset }) => dataset.choice === focused)?.focus({ preventScroll: true });
  }
  showMistakes();
  showWork().catch(fail);
}

/** @param {string | undefined} current */
function showSheets(current) {
  const links = whole.exercises.flatMap(({ sheet }, column, all) => {
    if (column > 0 && all[column - 1].sheet?.id === sheet?.id) return [];
    const button = make("button.place", sheet?.title ?? "Practice");
    button.ariaCurrent = String(sheet?.id === current);
    button.dataset.choice = `sheet ${column}`;
    button.addEventListener("click", () => choose({ column }));
    return [button];
  });
  fill(byId("sheets"), links.length > 1 ? links : []);
}

/** Finding them grades the class, so one request is out at a time. */
async function showMistakes() {
  const { column } = chosen;
  const { id, revision } = whole.exercises[column];
  if (!drawnFrom.mistakes.startsWith(`${id} `)) fill(byId("mistakes"), [make("p.soft", "Comparing…")]);
  if (isFindingMistakes || drawnFrom.mistakes === `${id} ${revision}`) return;
  isFindingMistakes = true;
  const cards = await api.send("GET", `api/teacher/exercises/${id}/mistakes`).then(
    (found) => draw.mistakes(found, whole.students, column, choose),
    (/** @type {Error} */ refusal) => [make("p.notice", refusal.message)],
  );
  isFindingMistakes = false;
  drawnFrom.mistakes = `${id} ${revision}`;
  fill(byId("mistakes"), cards);
  showMistakes();
}

async function showWork() {
  const { column } = chosen;
  const student = whole.students.find(({ id }) => id === chosen.student?.id);
  const { id, title, sheet } = whole.exercises[column];
  const from = student ? JSON.stringify([id, student.id, student.cells[column]]) : "";
  if (from === drawnFrom.work) return;
  drawnFrom.work = from;
  if (!student) return say("work", "");
  const whose = `?id=${encodeURIComponent(student.id)}`;
  const { attempts } = await api.send("GET", `api/teacher/exercises/${id}/attempts${whose}`);
  if (from !== drawnFrom.work) return;
  const page = make("a", "Their page of the report →");
  page.setAttribute("href", `reports/${id}/student${whose}`);
  fill(byId("work"), [make("h2", `${student.name}: ${title}`), attempts.length > 0 && make("p", page), ...draw.history(attempts, sheet?.due)]);
  const isNew = byId("work").hidden || byId("work").dataset.whose !== id + whose;
  byId("work").hidden = false;
  byId("work").dataset.whose = id + whose;
  if (isNew) byId("work").scrollIntoView({ block: "nearest" });
}

/** @param {File | undefined} gradebook A platform's. With none, the marks go into a copy of the roster. */
async function exportMarks(gradebook) {
  const sheet = whole.exercises[chosen.column].sheet?.id;
  say("remarks", "Grading the best attempts…");
  try {
    const { file, remarks } = await api.send("POST", `api/teacher/sheets/${sheet}/gradebook`, gradebook);
    const href = URL.createObjectURL(new Blob([new Uint8Array(file)], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: `${sheet}-gradebook.csv` }).click();
    fill(byId("remarks"), remarks.map((/** @type {string} */ remark) => make("p", ...prose(remark))));
  } catch (refusal) {
    fill(byId("remarks"), [make("pre.notice", /** @type {Error} */ (refusal).message)]);
  }
}
