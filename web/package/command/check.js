/** @import { Entry, Invocation } from '../tools/entries.js' */
/** @import { Tools } from '../tools/module.js' */
import { setTimeout } from 'node:timers/promises';
import { quoted, UsageError } from '../errors.js';
import { Disk } from '../tools/disk.js';
import { Judge } from '../tools/entries.js';
import { Refusal } from '../tools/module.js';
import { complain, EXIT, exitOf, messageOf, print } from './output.js';

const POLL_MS = 200;

/** @param {Tools} tools @param {Disk} disk @param {Invocation} invocation */
async function checkOnce(tools, disk, invocation) {
  const ask = (/** @type {object} */ request) => tools.ask(disk, { invocation, ...request });
  const { isText, isSarif, link } = ask({ ask: 'settle' });
  /** @type {{ entries: Entry[], unknownStage: number }} */
  const { entries, unknownStage } = ask({ ask: 'search' });
  const counts = { byExit: [0, 0, 0, 0], programs: 0, unknownStage, unknownText: 0, texts: '' };

  /** @param {{ exit: number, text: string, isProgram: boolean }} verdict */
  function add({ exit, text, isProgram }) {
    if (isSarif) counts.texts += text;
    else print(isText ? process.stderr : process.stdout, text);
    ++counts.byExit[exit];
    counts.programs += Number(isProgram);
  }
  /** @param {Entry} entry @param {unknown} error */
  function addUnjudged(entry, error) {
    const [exit, blamed] = [exitOf(error), error instanceof Refusal ? error.file : ''];
    const why =
      exit === EXIT.usage ? messageOf(error) : `glvet itself failed on ${quoted(entry.paths[0])}: ${messageOf(error)}`;
    add({ exit, text: ask({ ask: 'unjudged', entry, exit, why, blamed }), isProgram: entry.paths.length === 2 });
  }

  // A folder of scripts, or a script, in which nothing was found.
  const barren = new Set(entries.map((entry) => entry.top || entry.paths[0]));
  const judge = new Judge(tools, disk, invocation, false, entries);
  for (const entry of entries) {
    let count = 0;
    try {
      if (entry.problem) throw new UsageError(entry.problem);
      for await (const verdict of judge.verdicts(entry, link)) {
        ++count;
        if (verdict.skipped) ++counts.unknownText;
        else add(verdict);
      }
    } catch (error) {
      ++count;
      addUnjudged(entry, error);
    }
    if (count > 0) barren.delete(entry.top || entry.paths[0]);
  }
  // A list of changed files may well hold scripts with no shader.
  for (const top of barren) {
    if (!entries.some((entry) => entry.top === top)) continue;
    const problem = `${quoted(top)} holds no file named as a shader, such as *.vert or *.frag`;
    addUnjudged({ paths: [top], top }, new UsageError(problem));
  }

  const { printed, summary } = ask({ ask: 'finish', ...counts });
  print(process.stdout, printed);
  print(process.stderr, summary);
  return Math.max(
    0,
    counts.byExit.findLastIndex((count) => count > 0),
  );
}

/** @param {Tools} tools @param {Invocation} invocation */
export async function check(tools, invocation) {
  let disk = new Disk(process.cwd());
  if (!tools.ask(disk, { ask: 'settle', invocation }).watch) return checkOnce(tools, disk, invocation);
  for (; ; disk = new Disk(process.cwd())) {
    await checkOnce(tools, disk, invocation).catch((error) => complain(tools, error));
    print(process.stderr, 'watching for changes\n');
    do await setTimeout(POLL_MS);
    while (!disk.hasChanged());
  }
}
