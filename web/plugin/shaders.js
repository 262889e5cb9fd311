// What importing a file comes to, whichever the bundler.
/** @import { Checked, FileResult, Location, Project, ProjectOptions } from 'glvet/tools' */
/** @typedef {{ message: string, location?: Location }} Complaint */
/** @typedef {{ text?: string, error?: Complaint, warning?: Complaint, dependencies: string[], missing: string[] }} Import */
import path from 'node:path';
import { checkByGuess, withoutFlags } from 'glvet/tools';
import { openMacros } from './macros.js';

/** The command's report, with the place of its first error, or else of its first warning.
 * @param {Checked[]} checked @returns {Complaint | undefined} */
function complaintOf(checked) {
  const all = checked.flatMap(({ diagnostics }) => diagnostics);
  const first = all.find(({ severity }) => severity === 'error') ?? all[0];
  const message = withoutFlags([...new Set(checked.map(({ report }) => report))].join('')).trimEnd();
  return first && { message, location: path.isAbsolute(first.location?.file ?? '') ? first.location : undefined };
}

/** @param {FileResult} result @returns {Import} */
function verdictOf({ ok, checked, problem, dependencies, missing }) {
  return { [ok ? 'warning' : 'error']: problem ?? complaintOf(checked), dependencies, missing };
}

/** @param {Project} project @param {string} file @param {{ link: boolean }} settings @returns {Promise<Import>} */
export async function importScript(project, file, { link }) {
  const result = await project.check(file, { link });
  // A script's syntax is for the bundler to judge.
  return result.problem?.message.startsWith('cannot parse') ? { dependencies: [], missing: [] } : verdictOf(result);
}

/** @param {Project} project @param {string} file
 * @param {{ link: boolean, ship: boolean, keep?: readonly string[] }} settings @returns {Promise<Import>} */
export async function importShader(project, file, { link, ship, keep }) {
  let result = await checkByGuess(project, file, { link });
  const { guessed } = result;
  // In a .vert or a .frag, a missing main is more likely a mistake.
  const isPart = result.isPart && (guessed.library || /\.(gl|es)sl$/.test(file));
  /** @type {ProjectOptions} */
  const options = { ...guessed, ...(isPart && { library: true }) };
  if (isPart && !guessed.library) result = { ...result, ...(await project.check(file, { options })) };
  const verdict = verdictOf(result);
  const [checked] = result.checked;
  const shader = checked?.shaders.find((it) => it.file === file) ?? checked?.shaders[0];
  if (!shader) return verdict;

  // The page will join a part to text that may declare what it lacks, or put it inside a function.
  if (isPart && verdict.error && !checked.diagnostics.some(({ name }) => name.startsWith('include'))) {
    const message = `${verdict.error.message}\nThe file has no main, so it is imported unchecked.`;
    return { ...verdict, error: undefined, warning: { ...verdict.error, message }, text: shader.bundled };
  }
  if (verdict.error || !ship) return { ...verdict, text: shader.bundled };

  const kept = keep ?? openMacros(shader.bundled, Object.keys(shader.options.defines ?? {}));
  const shipped = await project.check(file, { ship, options: { ...options, keep: kept } });
  const text = shipped.checked[0]?.shaders[0]?.code;
  if (text !== undefined) return { ...verdict, text };
  const message = `${verdictOf(shipped).error?.message}\nThe shader is valid, and is imported without being minified.`;
  return { ...verdict, warning: { message }, text: shader.bundled };
}
