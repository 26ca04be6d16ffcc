// Cuts Java into the pieces that are highlighted. It accepts any text.

const KEYWORDS = `abstract assert boolean break byte case catch char class continue default do double else enum extends
  final finally float for if implements import instanceof int interface long new package private protected public record
  return short static super switch this throw throws try var void while yield`.split(/\s+/);

/** Whatever is left open runs to the end of its line, or of the text. */
const PATTERNS = {
  comment: [/\/\/.*/, /\/\*[^]*?(?:\*\/|$)/],
  literal: [/"""[^]*?(?:"""|$)/, /"(?:\\.|[^"\n])*"?/, /'(?:\\.|[^'\n])*'?/, /\d[\w.]*/, /(?:true|false|null)\b/],
  keyword: [new RegExp(`(?:${KEYWORDS.join("|")})\\b`)],
  plain: [/[\w$]+/, /\s+/, /[^]/],
};
const KINDS = Object.keys(PATTERNS);
const TOKEN = new RegExp(
  Object.values(PATTERNS)
    .map((patterns) => `(${patterns.map((pattern) => pattern.source).join("|")})`)
    .join("|"),
  "g",
);

/** @typedef {{ kind: string, text: string }} Token */

/**
 * @param {string} source
 * @returns {Token[][]} The tokens of each line. Neighbours are of different kinds.
 */
export function tokenLines(source) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [whole, ...groups] of source.matchAll(TOKEN)) {
    const kind = KINDS[groups.findIndex(Boolean)];
    whole.split("\n").forEach((text, position) => {
      if (position > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.kind === kind) last.text += text;
      else line.push({ kind, text });
    });
  }
  return lines;
}
