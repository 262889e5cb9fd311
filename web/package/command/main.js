#!/usr/bin/env node
// `glvet check`, with the native command's output and exit statuses.
/** @import { Compiler, Step } from '../index.js' */
/** @import { Arguments } from './arguments.js' */
/** @import { Entry, SourceFile } from './files.js' */
import { load, UsageError } from '../node.js';
import { parseArguments } from './arguments.js';
import { findShaders, readSources } from './files.js';
import { describe, headline, jsonLine } from './report.js';

const EXIT = { valid: 0, refused: 1, usage: 2, failed: 3 };
const OUTCOMES = ['valid', 'refused', 'unusable', 'not judged'];

/** @param {unknown} error */
const exitOf = (error) => (error instanceof UsageError ? EXIT.usage : EXIT.failed);
/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Compiler} compiler @param {Arguments} args @param {SourceFile[]} files
 * @returns {{ ok: boolean, stages: Step[], link?: Step, reflection?: Step }} */
function judge(compiler, { options }, files) {
  if (files.length === 1) {
    const { reflection, ...shader } = compiler.compile(files[0].stage, files[0].bytes, options);
    return { ok: (reflection ?? shader).ok, stages: [shader], reflection };
  }
  const { ok, vertex, fragment, link } = compiler.link(files[0].bytes, files[1].bytes, options);
  return { ok, stages: [vertex, fragment], link };
}

/** @param {Compiler} compiler @param {Arguments} args @param {Entry[]} entries a shader or a pair */
async function checkFiles(compiler, args, entries) {
  const paths = entries.map((entry) => entry.path);
  try {
    if (entries[0].problem) throw entries[0].problem;
    const files = await readSources(paths, args.stage);
    const { ok, stages, link, reflection } = judge(compiler, args, files);
    const exit = ok ? EXIT.valid : EXIT.refused;
    if (args.json) {
      const steps = files.map(({ stage, name }, index) => [stage, { ...stages[index], file: name }]);
      return { exit, text: jsonLine({ ok, ...Object.fromEntries(steps), link, reflection }) };
    }
    const texts = files.map((file, index) => describe(stages[index], [file]));
    const program = link ?? reflection;
    return { exit, text: texts.join('') + (program ? describe(program, files) : '') };
  } catch (error) {
    const [exit, why] = [exitOf(error), messageOf(error)];
    const file = paths.length === 1 ? paths[0] : undefined;
    if (args.json) return { exit, text: jsonLine({ ok: false, error: why, file }) };
    if (exit === EXIT.usage) return { exit, text: `${headline('glvet', 'error', why)}\n` };
    return { exit, text: `${headline(paths.join(', '), 'error', `glvet itself failed: ${why}`)}\n` };
  }
}

/** @param {Compiler} compiler @param {Arguments} args */
async function check(compiler, args) {
  if (args.link && args.files.length !== 2) throw new UsageError('--link takes a vertex and a fragment shader');
  const { entries, skipped } = args.link
    ? { entries: [], skipped: 0 }
    : findShaders(args.files, args.stage !== undefined);
  const jobs = args.link ? [args.files.map((path) => ({ path }))] : entries.map((entry) => [entry]);
  const counts = OUTCOMES.map(() => 0);
  for (const job of jobs) {
    const { exit, text } = await checkFiles(compiler, args, job);
    (args.json ? process.stdout : process.stderr).write(text);
    ++counts[exit];
  }
  const noun = `${args.link ? 'program' : 'shader'}${jobs.length === 1 ? '' : 's'}`;
  const tally = counts.flatMap((count, exit) => (count > 0 ? `${count} ${OUTCOMES[exit]}` : [])).join(', ');
  const rest = skipped > 0 ? `; skipped ${skipped} with no stage in the name` : '';
  if (!args.json) process.stderr.write(`checked ${jobs.length} ${noun}: ${tally}${rest}\n`);
  return counts.findLastIndex((count) => count > 0);
}

// Left alone, a closed pipe would exit with 1, which means a refusal.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => process.exit(EXIT.usage));

try {
  const compiler = await load();
  const args = parseArguments(process.argv.slice(2), compiler);
  if (typeof args === 'string') process.stdout.write(args);
  else process.exitCode = await check(compiler, args);
} catch (error) {
  process.stderr.write(`${headline('glvet', 'error', messageOf(error))}\n`);
  process.exitCode = exitOf(error);
}
