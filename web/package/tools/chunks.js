// Puts the chunks that an app registers with three.js in place of the `#include <name>` lines that name them.
/** @import { Part } from './embedded/constants.js' */
/** @import { Registration } from './embedded/registrations.js' */
/** @import { Embedded } from './embedded/shaders.js' */
import { addedAt, replaced, textOf } from './embedded/edits.js';

// Comments are matched so that an include in one is passed over.
const INCLUDE = /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|^[ \t]*#include +<([\w./]+)>/gm;
const MOST_INCLUSIONS = 200;
const LONGEST_TEXT = 2 ** 25;

/** @param {string} text */
export const chunksNamedIn = (text) => [...text.matchAll(INCLUDE)].flatMap(([, name]) => name ?? []);

/** @param {string} name */
export const unknownChunk = (name) => `its chunk ${name} is not known until the page runs`;

/** @param {Embedded} shader @param {Registration[]} registrations @returns {Embedded} */
export function withChunks(shader, registrations) {
  if (!shader.parts || registrations.length === 0) return shader;
  let [inclusions, length, skipped] = [0, 0, ''];
  /** @param {Part[]} parts @param {string[]} open the chunks that lead to this text @returns {Part[]} */
  const expanded = (parts, open) =>
    replaced(parts, INCLUDE, ([, name], at) => {
      // A chunk that names itself was made from three.js's own chunk of that name.
      const named = open.includes(name) || skipped ? [] : registrations.filter((chunk) => chunk.name === name);
      if (named.length === 0) return undefined;
      const [text, ...others] = new Set(named.map((chunk) => chunk.parts && textOf(chunk.parts)));
      if (text === undefined || others.length > 0) skipped = unknownChunk(name);
      else if (++inclusions > MOST_INCLUSIONS || (length += text.length) > LONGEST_TEXT)
        skipped = 'its registered chunks are too many or too long to follow';
      return skipped ? undefined : [...expanded(named[0].parts ?? [], [...open, name]), addedAt(at, '\n')];
    });
  const parts = expanded(shader.parts, []);
  if (skipped) return { from: shader.from, to: shader.to, skipped };
  return inclusions === 0 ? shader : { ...shader, parts };
}
