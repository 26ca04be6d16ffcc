// The server's JSON API, and the token by which it knows this student.

/**
 * @typedef {{ line: number }} Place
 * @typedef {object} Hint
 * @property {string} verdict
 * @property {number} progress
 * @property {string} message
 * @property {string | null} problem
 * @property {string | null} count
 * @property {{ text: string } | null} change
 * @property {string[]} broken_rules
 * @property {{ input: string, expected: string, actual: string }[]} examples
 * @property {{ text: string, hint: string | null }[]} cases
 * @property {{ text: string } | null} region
 * @property {(Place & { reason: string })[]} suspects
 * @property {{ place: Place | null, text: string }[]} findings
 * @property {(Place & { text: string }) | null} edit
 * @property {string[]} remarks
 */
/**
 * @typedef {{ progress: number, trend: string | null, hints: Hint[] }} Advice
 * @typedef {{ number: number, source: string, verdict: string, progress: number }} Attempt
 * @typedef {{ solved: boolean, attempts: Attempt[], advice: Advice | null, more_hints: boolean }} Work
 * @typedef {{ id: string, title: string, hides_statement: boolean, solved: boolean, progress: number | null }} Entry
 */
/**
 * @typedef {object} Exercise
 * @property {string} id
 * @property {string} title
 * @property {boolean} hides_statement
 * @property {string | null} statement
 * @property {{ name: string, bounds: string[] }[]} parts
 * @property {Record<string, string>} labels
 * @property {string} starter
 * @property {string | null} draft
 * @property {Work} work
 */

const TOKEN = "howwrong-token";
/** Browsers finish a request after its page has closed only if it is small. */
const MOST_KEPT_ALIVE = 16_000;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} [source]
 * @returns {Promise<any>}
 */
async function send(method, path, source) {
  const body = source === undefined ? undefined : JSON.stringify({ source });
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` };
  const keepalive = method === "PUT" && (body?.length ?? 0) < MOST_KEPT_ALIVE;
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { method, headers, body, keepalive });
    answer = await response.json();
  } catch {
    throw new Refusal("unreachable", "The server cannot be reached. Your code is safe in this browser: try again soon.");
  }
  if (!response.ok) throw new Refusal(answer.error, answer.message);
  return answer;
}

/**
 * Enrols first, if the server does not know this student.
 * @returns {Promise<Entry[]>}
 */
export async function exercises() {
  const list = async () => (await send("GET", "exercises")).exercises;
  try {
    if (localStorage.getItem(TOKEN)) return await list();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unknown-student")) throw error;
  }
  localStorage.setItem(TOKEN, (await send("POST", "students")).token);
  return list();
}

/** @type {(id: string) => Promise<Exercise>} */
export const exercise = (id) => send("GET", `exercises/${encodeURIComponent(id)}`);

/** @type {(id: string, source: string) => Promise<Work>} */
export const attempt = (id, source) => send("POST", `exercises/${id}/attempts`, source);

/** @type {(id: string) => Promise<Work>} */
export const hints = (id) => send("POST", `exercises/${id}/hints`);

/** @type {(id: string) => string} */
const unsavedKey = (id) => `howwrong-unsaved-${id}`;

/**
 * Keeps a draft in the browser until the server has it.
 * @type {(id: string, source: string) => void}
 */
export const holdDraft = (id, source) => localStorage.setItem(unsavedKey(id), source);

/** @type {(id: string) => string | null} */
export const heldDraft = (id) => localStorage.getItem(unsavedKey(id));

/**
 * Sends the draft that is held, if there is one.
 * @param {string} id
 */
export async function saveDraft(id) {
  const source = heldDraft(id);
  if (source === null) return;
  await send("PUT", `exercises/${id}/draft`, source);
  if (heldDraft(id) === source) localStorage.removeItem(unsavedKey(id));
}
