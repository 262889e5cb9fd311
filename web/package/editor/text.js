// What editors need to know of GLSL's text that the table of symbols does not hold.

// A backslash continues a line comment only in some versions, and an editor can't go far wrong by assuming so.
const COMMENT = /\/\/(?:\\(?:\r\n?|\n)|[^\r\n])*|\/\*[^]*?(?:\*\/|$)/g;

/** Keeps every offset and line.
 * @param {string} text */
export const withoutComments = (text) =>
  text.replace(COMMENT, (comment) => comment.replace(/[^\r\n]+/g, (line) => ' '.repeat(line.length)));

/** @param {string} text @param {number} offset of a cursor */
export function isInComment(text, offset) {
  for (const { 0: comment, index } of text.slice(0, offset).matchAll(COMMENT)) {
    if (index + comment.length === offset) return !/^\/\*[^]*\*\/$/.test(comment);
  }
  return false;
}

/** @param {string} text @param {number} offset */
export function lineStart(text, offset) {
  while (offset > 0 && !'\r\n'.includes(text[offset - 1])) --offset;
  return offset;
}

/** @param {string} text @param {number} offset */
export function lineEnd(text, offset) {
  while (offset < text.length && !'\r\n'.includes(text[offset])) ++offset;
  return offset;
}

/** The letters and digits on both sides of a cursor.
 * @param {string} text @param {number} offset */
export function wordAround(text, offset) {
  let [from, to] = [offset, offset];
  while (/\w/.test(text[from - 1] ?? '')) --from;
  while (/\w/.test(text[to] ?? '')) ++to;
  return { from, to };
}

/** The offset of the last character before `offset` that is not blank, or -1.
 * @param {string} code @param {number} offset */
export function markBefore(code, offset) {
  while (/\s/.test(code[offset - 1] ?? '')) --offset;
  return offset - 1;
}

/** The innermost call that is open at a cursor: its name, and the number of commas so far.
 * @param {string} code @param {number} offset */
export function openCall(code, offset) {
  let commas = 0;
  for (let at = offset - 1, depth = 0; at >= 0 && !';{}'.includes(code[at]); --at) {
    if (code[at] === ',' && depth === 0) ++commas;
    if (code[at] === ')') ++depth;
    if (code[at] !== '(' || depth-- > 0) continue;
    const { from, to } = wordAround(code, markBefore(code, at) + 1);
    if (from < to) return { name: code.slice(from, to), from, commas };
    [depth, commas] = [0, 0];
  }
  return undefined;
}

/** The comment that ends a declaration's line, or else the one on the lines just above it.
 * @param {string} text @param {string} code the text without comments @param {number} offset */
export function commentOn(text, code, offset) {
  const mostLines = 20;
  const start = lineStart(text, offset);
  const end = lineEnd(text, offset);
  let comment = text.slice(markBefore(code, end) + 1, end);
  if (!comment.trim()) {
    const blank = markBefore(code, start) + 1;
    const above = text.slice(blank > 0 ? lineEnd(text, blank) : 0, start);
    comment =
      above
        .replace(/\r\n?/g, '\n')
        .split(/\n[ \t]*\n/)
        .at(-1) ?? '';
  }
  const lines = comment.trim().split('\n', mostLines);
  return lines
    .map((line) =>
      line
        .trim()
        .replace(/\*+\/$/, '')
        .replace(/^(\/[/*]+!?|\*+) ?/, '')
        .trimEnd(),
    )
    .join('\n')
    .trim();
}
