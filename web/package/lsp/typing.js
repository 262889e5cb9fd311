// While a name is typed, the shader's includes and prelude stay as they were, so completion need not wait for a check.
/** @import { Assembled } from '../tools/index.js' */
import { lineStart } from '../editor/text.js';

// None of these can start or end a comment, a directive or a script's string.
const PLAIN = /^[\w .,;()[\]=+-]*$/;

/** The shader's text with the file's change in it, if that is plain typing just before the cursor.
 * @param {Assembled} shader as of `before` @param {string} file @param {string} before @param {string} after
 * @param {number} cursor in `after` @returns {{ text: string, offset: number } | undefined} */
export function withTyping(shader, file, before, after, cursor) {
  const start = lineStart(after, cursor);
  const end = before.length - (after.length - cursor);
  if (end < start || !before.startsWith(after.slice(0, start)) || !before.endsWith(after.slice(cursor)))
    return undefined;
  let from = start;
  while (from < Math.min(end, cursor) && before[from] === after[from]) ++from;
  const [removed, typed] = [before.slice(from, end), after.slice(from, cursor)];
  if (!PLAIN.test(removed + typed) || /[#$]/.test(after.slice(start, from))) return undefined;
  const [at, ...again] = shader.fromSource(file, from);
  if (at === undefined || again.length > 0 || !shader.text.startsWith(removed, at)) return undefined;
  return { text: shader.text.slice(0, at) + typed + shader.text.slice(at + removed.length), offset: at + typed.length };
}
