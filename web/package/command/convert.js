// translate, reflect and their like: the module makes the text, and this writes it.
/** @import { Invocation } from '../tools/entries.js' */
/** @import { Tools } from '../tools/module.js' */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { quoted, UsageError } from '../errors.js';
import { Disk, reasonOf } from '../tools/disk.js';
import { bytesOf } from '../tools/names.js';
import { print } from './output.js';

/** No file is replaced until all are written in full.
 * @param {Disk} disk @param {{ path: string, bytes: string }[]} files @param {boolean} makesFolders */
function writeFiles(disk, files, makesFolders) {
  const targets = files.map((file) => (file.path === '-' ? '-' : disk.realPath(file.path) || file.path));
  if (new Set(targets).size < targets.length) throw new UsageError('each stage needs an output of its own');
  /** @type {[temporary: Buffer, target: Buffer][]} */
  const replacements = [];
  let name = '';
  try {
    for (const [index, file] of files.entries()) {
      name = file.path;
      const [target, folder] = [bytesOf(targets[index]), path.dirname(targets[index])];
      const old = name === '-' ? undefined : fs.statSync(bytesOf(name), { throwIfNoEntry: false });
      if (name === '-' || name === '/dev/stdout') {
        print(process.stdout, file.bytes);
      } else if (old && !old.isFile()) {
        fs.appendFileSync(bytesOf(name), bytesOf(file.bytes));
      } else {
        if (old && (old.mode & 0o222) === 0) throw new Error('Permission denied');
        if (makesFolders) fs.mkdirSync(bytesOf(folder), { recursive: true });
        const temporary = bytesOf(path.join(folder, `.glvet-${randomUUID()}`));
        replacements.push([temporary, target]);
        fs.writeFileSync(temporary, bytesOf(file.bytes), { flag: 'wx' });
        if (old) fs.chmodSync(temporary, old.mode & 0o777);
      }
    }
    for (const [temporary, target] of replacements) fs.renameSync(temporary, target);
  } catch (error) {
    for (const [temporary] of replacements) if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw new UsageError(`cannot write ${quoted(name)}: ${reasonOf(error)}`);
  }
}

/** @param {Tools} tools @param {Invocation} invocation @returns {number} */
export function convert(tools, invocation) {
  const disk = new Disk(process.cwd());
  const { isFolder } = tools.ask(disk, { ask: 'settle', invocation });
  const { exit, diagnostics, printed, files, isBinary } = tools.ask(disk, { ask: 'convert', invocation });
  print(process.stderr, diagnostics);
  const isPrinted =
    printed || files.some((/** @type {{ path: string }} */ file) => /^(-|\/dev\/stdout)$/.test(file.path));
  if (isBinary && isPrinted && process.stdout.isTTY) {
    throw new UsageError('the code is binary, and is not written to a terminal: give -o FILE, a pipe or --json');
  }
  print(process.stdout, printed);
  writeFiles(disk, files, isFolder);
  return exit;
}
