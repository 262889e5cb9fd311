// glvet/tools: authors' files as they lie, for editors and bundlers. index.d.ts describes it.
/** @import * as api from './index.js' */
/** @import { Entry, Invocation } from './entries.js' */
import path from 'node:path';
import { Disk, portablePath, systemPath } from './disk.js';
import { Judge } from './entries.js';
import { Refusal, Tools } from './module.js';
import { Results } from './results.js';
import { UsageError } from '../errors.js';

export { Failure, UsageError } from '../errors.js';
export { checkByGuess, withoutFlags } from './guess.js';

/** @type {typeof api.openProject} */
export async function openProject({ root = '.', options: shared = {}, overlay = new Map() } = {}) {
  const tools = await Tools.load();
  const cwd = path.resolve(root);
  const named = (/** @type {string} */ file) => portablePath(path.resolve(cwd, file));

  /** @param {Disk} disk @param {string} file @param {boolean} link @returns {Entry[]} */
  function entriesFor(disk, file, link) {
    const isScript = tools.ask(disk, { ask: 'isScript', path: file });
    /** @type {string[]} */
    const partners = link && !isScript ? tools.ask(disk, { ask: 'partners', path: file }) : [];
    return partners.length > 0
      ? partners.map((other) => ({ paths: [file, other], top: '' }))
      : [{ paths: [file], top: '', isScript }];
  }

  return {
    overlay,

    async check(file, { link = false, ship = false, options = {} } = {}) {
      const disk = new Disk(cwd, overlay);
      const command = ship || (options.target ?? shared.target) ? 'translate' : 'check';
      /** @type {Invocation} */
      const invocation = { command, files: [], flags: ship ? [['--ship', 'true']] : [], options: [shared, options] };
      if (link && command === 'check') invocation.flags.push(['--link', 'true']);
      tools.ask(disk, { ask: 'settle', invocation });
      const [judge, results] = [new Judge(tools, disk, invocation, true), new Results(disk)];
      const checked = [];
      let problem;
      try {
        for (const entry of entriesFor(disk, named(file), link)) {
          for await (const verdict of judge.verdicts(entry, link)) checked.push(results.checked(verdict, named(file)));
        }
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        const blamed = error instanceof Refusal && error.file ? systemPath(error.file) : file;
        problem = { message: error.message, file: path.resolve(cwd, blamed) };
      }
      const { read, missing } = disk.dependencies;
      const ok = !problem && checked.every(({ status }) => status !== 'refused');
      const hasChanged = () => disk.hasChanged();
      return { ok, checked, ...(problem && { problem }), dependencies: read, missing, hasChanged };
    },

    async find(folder = '.', options = {}) {
      const invocation = { command: 'check', files: [named(folder)], flags: [], options: [shared, options] };
      /** @type {{ entries: Entry[] }} */
      const { entries } = tools.ask(new Disk(cwd, overlay), { ask: 'search', invocation });
      return entries.filter((entry) => !entry.problem).map((entry) => systemPath(entry.paths[0]));
    },
  };
}
