// Editors and bundlers are handed files that the command would refuse to guess at: with no stage, or with no main.
/** @import * as api from './index.js' */
import path from 'node:path';
import { withoutComments } from '../editor/text.js';

/** @param {api.FileResult} result */
const lacksStage = ({ problem }) => problem?.message.includes('does not tell the stage') ?? false;

/** A script is never a part, and in a pair only the file's own shader counts.
 * @param {api.FileResult} result @param {string} file */
function lacksMain({ ok, checked: [first] }, file) {
  if (ok || !first || first.places) return false;
  const own = first.shaders.find((shader) => path.basename(shader.file) === path.basename(file)) ?? first.shaders[0];
  return own !== undefined && !/\b(main|mainImage)\s*\(/.test(withoutComments(own.text));
}

/** @type {typeof api.checkByGuess} */
export async function checkByGuess(project, file, settings = {}) {
  const retry = (/** @type {api.ProjectOptions} */ more) =>
    project.check(file, { ...settings, options: { ...settings.options, ...more } });
  const named = await project.check(file, settings);
  if (!lacksStage(named)) return { ...named, guessed: {}, isPart: lacksMain(named, file) };
  /** @type {api.ProjectOptions} */
  const guessed = { stage: 'fragment' };
  let result = await retry(guessed);
  const text = result.checked[0]?.shaders[0].text ?? '';
  if (!result.ok && /\b(gl_Position|gl_PointSize|gl_VertexID|attribute)\b/.test(text)) {
    result = await retry(Object.assign(guessed, { stage: 'vertex' }));
  }
  const isPart = lacksMain(result, file);
  if (isPart) result = await retry(Object.assign(guessed, { library: true }));
  return { ...result, guessed, isPart };
}

/** @type {typeof api.withoutFlags} */
export const withoutFlags = (message) =>
  message
    .replace(
      /give --library if others include it, or --prelude FILE/,
      'in glvet.json, set "library" if others include it, or "prelude"',
    )
    .replace(/give --prelude (\w+)/, 'in glvet.json, set "prelude": "$1"')
    .replace(/a folder of -I\b/, `a folder of glvet.json's "include"`);
