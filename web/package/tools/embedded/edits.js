// Edits of a text that keep each character's place in its file. They need no parser.
/** @import { Part } from './constants.js' */

/** @param {Part[]} parts */
export const textOf = (parts) => parts.map((part) => part.text).join('');

/** @param {Part} part @param {number} start @param {number} end @returns {Part} */
function sliceOf(part, start, end) {
  const isCopy = part.to - part.from === part.text.length;
  return {
    ...part,
    text: part.text.slice(start, end),
    ...(isCopy && { from: part.from + start, to: part.from + end }),
  };
}

/** Text that no file spells, placed where `part` starts.
 * @param {Part} part @param {string} text @returns {Part} */
export const addedAt = (part, text) => ({ ...part, to: part.from, text });

/** Replaces each match for which `replacement` gives a text. It is also given the part in which the match starts.
 * @param {Part[]} parts @param {RegExp} pattern global
 * @param {(match: RegExpExecArray, at: Part) => Part[] | undefined} replacement */
export function replaced(parts, pattern, replacement) {
  /** @type {Part[][]} */
  const texts = [];
  let [index, offset, done] = [0, 0, 0];
  const takeUpTo = (/** @type {number} */ end) => {
    const taken = [];
    while (done < end) {
      const [start, { length }] = [done - offset, parts[index].text];
      done = Math.min(end, offset + length);
      if (done - offset > start) taken.push(sliceOf(parts[index], start, done - offset));
      if (done === offset + length) [index, offset] = [index + 1, done];
    }
    return taken;
  };
  const text = textOf(parts);
  for (const match of text.matchAll(pattern)) {
    texts.push(takeUpTo(match.index));
    const matched = takeUpTo(match.index + match[0].length);
    texts.push(replacement(match, matched[0]) ?? matched);
  }
  return texts.length === 0 ? parts : [...texts, takeUpTo(text.length)].flat();
}
