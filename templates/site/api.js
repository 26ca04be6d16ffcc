// The server's JSON API, and the token by which it knows this student.

/**
 * @typedef {{ line: number }} Place
 * @typedef {{ text: string, kind: string }} Stretch
 * @typedef {{ differs: boolean, expected: Stretch[] | null, actual: Stretch[] | null }} Pair
 * @typedef {{ before?: string, rows: Pair[], is_cut: boolean }} SideBySide
 * @typedef {{ place: Place | null, depth: number, code: string, values: string[], note: string }} Step
 * @typedef {{ heading: string, variables: string[], rows: Step[], ending: string }} Walkthrough
 */
/**
 * @typedef {object} Example
 * @property {string} input
 * @property {string} expected
 * @property {string} actual
 * @property {SideBySide | null} output
 * @property {boolean} is_only_output
 * @property {string[]} debug
 */
/**
 * @typedef {object} Hint
 * @property {string} verdict
 * @property {number} progress
 * @property {string} message
 * @property {string | null} problem
 * @property {string | null} count
 * @property {{ text: string } | null} change
 * @property {string[]} broken_rules
 * @property {string[]} notes
 * @property {Example[]} examples
 * @property {Walkthrough | null} walkthrough
 * @property {{ text: string, place: Place | null }[]} wording
 * @property {string[]} notes
 * @property {{ text: string, hint: string | null }[]} cases
 * @property {{ text: string } | null} region
 * @property {(Place & { reason: string })[]} suspects
 * @property {{ place: Place | null, text: string }[]} findings
 * @property {(Place & { text: string }) | null} edit
 * @property {string[]} remarks
 */
/**
 * @typedef {{ progress: number, trend: string | null, hints: Hint[] }} Advice
 * @typedef {{ number: number, source: string, at: string | null, verdict: string, progress: number }} Attempt
 * @typedef {{ part: number, input: string, expected: string }} Known
 * @typedef {{ id: string, title: string, due: string | null }} Sheet
 * @typedef {{ name: string, type: string, example: string }} Input
 * @typedef {{ source: string, at: string }} Earlier
 * @typedef {{ current: string | null, revision: number, earlier: Earlier[] }} Drafts
 * @typedef {{ tab: string, revision: number }} Origin
 * @typedef {{ problem: string | null, input: string, actual: string, output: string, walkthrough: Walkthrough | null }} Run
 */
/**
 * @typedef {object} Work
 * @property {boolean} solved
 * @property {Attempt[]} attempts
 * @property {string | null} checking
 * @property {Advice | null} advice
 * @property {boolean} more_hints
 * @property {string | null} note
 * @property {Known[]} known
 */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {Sheet | null} sheet
 * @property {boolean} hides_statement
 * @property {boolean} solved
 * @property {number | null} progress
 */
/**
 * @typedef {object} Exercise
 * @property {string} id
 * @property {string} title
 * @property {Sheet | null} sheet
 * @property {boolean} hides_statement
 * @property {boolean} answers_questions
 * @property {string | null} statement
 * @property {{ name: string, bounds: string[], inputs: Input[] | null }[]} parts
 * @property {Record<string, string>} labels
 * @property {string} starter
 * @property {Drafts} drafts
 * @property {Work} work
 */

const TOKEN = "howwrong-token";
/** The teacher's is kept apart, so that they can try a student's link in the same browser. */
const SIGN_IN = location.pathname.endsWith("/teacher/") ? "howwrong-teacher" : "howwrong-sign-in";
/** Browsers finish a request after its page has closed only if it is small. */
const MOST_KEPT_ALIVE = 16_000;

/** A page stays one person's, even if another signs in beside it. */
let signedIn = localStorage.getItem(SIGN_IN);
addEventListener("storage", ({ key }) => key === SIGN_IN && location.reload());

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

/** Takes the token out of a sign-in link, so that it stays neither in the address bar nor in the tab's history. */
export function takeSignIn() {
  const token = location.hash.match(/^#sign-in=(\w+)/)?.[1];
  if (!token) return;
  localStorage.setItem(SIGN_IN, token);
  history.replaceState(null, "", location.pathname);
  if (signedIn !== null && signedIn !== token) location.reload();
  else signedIn = token;
}

export function signOut() {
  localStorage.removeItem(SIGN_IN);
  location.reload();
}

/** @type {() => string} Tells apart the students who have signed in on this browser. It is empty for a visitor. */
export const owner = () => signedIn?.slice(0, 8) ?? "";

/**
 * @param {string} method
 * @param {string} path From the site's root.
 * @param {object} [request] A file, or what is sent as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function send(method, path, request, signal) {
  const body = request instanceof Blob ? request : request && JSON.stringify(request);
  const headers = { Authorization: `Bearer ${signedIn ?? localStorage.getItem(TOKEN)}` };
  const keepalive = /drafts?$/.test(path) && typeof body === "string" && body.length < MOST_KEPT_ALIVE;
  let response, answer;
  try {
    response = await fetch(new URL(path, import.meta.url), { method, headers, body, keepalive, signal });
    answer = await response.json();
  } catch {
    throw new Refusal("unreachable", "The server cannot be reached. Nothing is lost: try again soon.");
  }
  if (!response.ok) throw new Refusal(answer.error, answer.message);
  return answer;
}

/**
 * Enrols first, if the server does not know this student.
 * @returns {Promise<{ exercises: Entry[], student: { name: string } | null }>}
 */
export async function exercises() {
  const list = () => send("GET", "api/exercises");
  while (signedIn ?? localStorage.getItem(TOKEN)) {
    try {
      return await list();
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "unknown-student")) throw error;
      if (signedIn === null) break;
      // The class that was served at this address has given way to an open site.
      signedIn = null;
    }
  }
  localStorage.setItem(TOKEN, (await send("POST", "api/students")).token);
  return list();
}

/** @type {(id: string) => Promise<Exercise>} */
export const exercise = (id) => send("GET", `api/exercises/${id}`);

/** @type {(id: string, source: string, signal: AbortSignal) => Promise<Work>} */
export const attempt = (id, source, signal) =>
  send("POST", `api/exercises/${id}/attempts`, { source, leave_draft: true }, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Work>} */
export const hints = (id, signal) => send("POST", `api/exercises/${id}/hints`, undefined, signal);

/** @type {(id: string, source: string, origin: Origin | undefined) => Promise<Drafts>} */
export const saveDraft = (id, source, origin) => send("PUT", `api/exercises/${id}/draft`, { source, origin });

/** @type {(id: string, source: string) => Promise<Drafts>} */
export const setAside = (id, source) => send("POST", `api/exercises/${id}/earlier-drafts`, { source });

/** @type {(id: string, source: string, part: number, input: string[]) => Promise<Run>} */
export const run = (id, source, part, input) => send("POST", `api/exercises/${id}/runs`, { source, part, input });

/** @type {(id: string, part: number, input: string[]) => Promise<Known & { known: Known[] }>} */
export const question = (id, part, input) => send("POST", `api/exercises/${id}/questions`, { part, input });
