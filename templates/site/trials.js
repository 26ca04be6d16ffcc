// An input of the student's own: what their code does with it and, in a mystery exercise, what the answer is.

import * as api from "./api.js";
import { byId, fill, make, prose, table } from "./dom.js";
import { steps } from "./tables.js";

/** @import { Editor } from "./editor.js" */

/**
 * @param {api.Exercise} exercise
 * @param {Editor} editor
 */
export function showTrials(exercise, editor) {
  const forms = exercise.parts.flatMap(({ inputs }, part) => (inputs ? [form(exercise, part, inputs, editor)] : []));
  byId("trials").hidden = forms.length === 0;
  fill(byId("trial-forms"), forms);
}

export function markRunsAsOld() {
  for (const run of document.querySelectorAll(".run:not(.old)")) {
    run.classList.add("old");
    run.prepend(make("p.soft.small", "Old result: the code has changed since this run."));
  }
}

/**
 * Every answer that a mystery exercise has given away so far, the latest first.
 * @param {api.Exercise} exercise
 */
export function showAnswers({ work, parts, labels }) {
  /** @type {(answer: api.Known) => string[]} */
  const cells = ({ part, input, expected }) => [parts.length > 1 ? `${parts[part].name}(${input})` : input, expected];
  byId("known").hidden = work.known.length === 0;
  fill(byId("known-table"), [table([labels.column_input, labels.column_expected], work.known.toReversed().map(cells))]);
}

/**
 * @param {api.Exercise} exercise
 * @param {number} part
 * @param {api.Input[]} inputs
 * @param {Editor} editor
 */
function form(exercise, part, inputs, editor) {
  const fields = inputs.map(({ example }) => Object.assign(document.createElement("input"), { placeholder: `e.g. ${example}` }));
  for (const field of fields) Object.assign(field, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  const typed = () => fields.map((field) => field.value);
  const result = make("div.result");
  result.role = "status";

  /** @type {(label: string, ask: () => Promise<HTMLElement>) => HTMLElement} */
  const button = (label, ask) => {
    const button = make("button", label);
    button.addEventListener("click", async (event) => {
      event.preventDefault();
      fill(result, [make("p.soft", "Running…")]);
      fill(result, [await ask().catch((/** @type {Error} */ refusal) => make("p.notice", ...prose(refusal.message)))]);
    });
    return button;
  };
  const run = button("Run my code", async () => {
    const { problem, input, actual, output, walkthrough } = await api.run(exercise.id, editor.text, part, typed());
    if (problem !== null) return make("div.run", make("pre", problem));
    const row = table([exercise.labels.column_input, exercise.labels.column_actual], [[input, actual]]);
    const walk = walkthrough && make("details", make("summary", "Step by step"), ...steps(walkthrough, exercise.labels, String));
    return make("div.run", row, output && make("p.soft.small", "It printed:"), output && make("pre", output), walk);
  });
  const ask = button("Ask for the answer", async () => {
    const { known, input, expected } = await api.question(exercise.id, part, typed());
    exercise.work.known = known;
    if (result.isConnected) showAnswers(exercise);
    return table([exercise.labels.column_input, exercise.labels.column_expected], [[input, expected]]);
  });
  const labels = inputs.map(({ name, type }, at) => make("label", make("code", `${type} ${name}`), fields[at]));
  const heading = exercise.parts.length > 1 && make("h3", make("code", exercise.parts[part].name));
  return make("form.trial", heading, make("div.fields", ...labels, run, exercise.answers_questions && ask), result);
}
