// The file system as project/host.h describes it, with an editor's unsaved texts laid over it.
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { bytesOf, nameOf } from './names.js';

const KIND = { missing: 0, file: 1, folder: 2, other: 3 };
// The native command's words, where Node's differ.
const REASONS = new Map([
  ['EISDIR', 'Is a directory'],
  ['ELOOP', 'Too many levels of symbolic links'],
  ['ENAMETOOLONG', 'File name too long'],
]);
const IS_WINDOWS = process.platform === 'win32';

/** The module knows only paths with slashes, whose absolute ones start with one: C:\a is /C:/a.
 * @param {string} file */
export const portablePath = (file) => (IS_WINDOWS ? file.replaceAll('\\', '/').replace(/^[a-z]:/i, '/$&') : file);
/** @param {string} file */
export const systemPath = (file) => (IS_WINDOWS ? path.normalize(file.replace(/^\/([a-z]:)/i, '$1')) : file);

/** @param {unknown} error */
export function reasonOf(error) {
  const { code, errno, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const words = getSystemErrorMap().get(errno ?? 0)?.[1];
  return REASONS.get(code ?? '') ?? words?.replace(/^./, (first) => first.toUpperCase()) ?? message;
}

/** @param {number} descriptor @param {number} most */
function readAll(descriptor, most) {
  const chunks = [];
  for (let size = 0, count = 1; count > 0 && size <= most;) {
    const chunk = Buffer.allocUnsafe(2 ** 16);
    try {
      size += count = fs.readSync(descriptor, chunk);
      chunks.push(chunk.subarray(0, count));
    } catch (error) {
      // Standard input may be a non-blocking pipe that is empty for a moment.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
  return Buffer.concat(chunks);
}

/** Follows links as far as the path exists.
 * @param {string} file absolute @returns {string} */
export function realPathOf(file) {
  try {
    return nameOf(fs.realpathSync.native(bytesOf(file), { encoding: 'buffer' }));
  } catch (error) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (error);
    if ((code !== 'ENOENT' && code !== 'ENOTDIR') || path.dirname(file) === file) return '';
    const folder = realPathOf(path.dirname(file));
    return folder && path.join(folder, path.basename(file));
  }
}

/** What changes when a file does: its kind and, if its contents were used, their time, size and identity.
 * @param {string} file @param {boolean} isRead */
function signatureOf(file, isRead) {
  try {
    const status = fs.statSync(bytesOf(file), { throwIfNoEntry: false });
    return !status ? '' : isRead ? `${status.ctimeMs} ${status.size} ${status.ino}` : `${status.isDirectory()}`;
  } catch {
    return '';
  }
}

/** One look at the disk. It remembers what it was asked, so that each file has one text throughout. */
export class Disk {
  /** By real path. @type {Map<string, Buffer>} */
  contents = new Map();
  /** @type {Map<string, { isRead: boolean, signature: string }>} */
  #touched = new Map();
  /** @type {Map<string, string>} */
  #realPaths = new Map();
  #cwd;
  #overlay;

  /** @param {string} cwd absolute @param {Iterable<[string, string]>} overlay */
  constructor(cwd, overlay = []) {
    this.#cwd = cwd;
    this.#overlay = new Map(Array.from(overlay, ([file, text]) => [realPathOf(path.resolve(cwd, file)), text]));
  }

  /** The files that were read, and those that were looked for and missing. */
  get dependencies() {
    const touched = [...this.#touched];
    return {
      read: [...this.contents.keys()],
      missing: touched.filter(([file, { signature }]) => !signature && !this.#overlay.has(file)).map(([file]) => file),
    };
  }

  hasChanged() {
    return [...this.#touched].some(([file, { isRead, signature }]) => signatureOf(file, isRead) !== signature);
  }

  /** path.resolve would take "link/.." for the link's own folder.
   * @param {string} file as the module spells it */
  #absolute(file) {
    const own = systemPath(file);
    return own === '' || path.isAbsolute(own) ? own : this.#cwd + path.sep + own;
  }

  /** @param {string} file @param {boolean} isRead */
  #touch(file, isRead) {
    const absolute = this.#absolute(file);
    const known = this.#touched.get(absolute);
    if (!known || (isRead && !known.isRead))
      this.#touched.set(absolute, { isRead, signature: signatureOf(absolute, isRead) });
    return bytesOf(absolute);
  }

  /** @param {string} file */
  realPath(file) {
    const real = this.#realPaths.get(file) ?? realPathOf(this.#absolute(file));
    this.#realPaths.set(file, real);
    return real;
  }

  /** @param {string} file @returns {{ kind: number, isLink: boolean, problem?: string }} */
  status(file) {
    const name = this.#touch(file, false);
    let isLink = false;
    try {
      const own = fs.lstatSync(name, { throwIfNoEntry: false });
      isLink = own?.isSymbolicLink() ?? false;
      if (this.#overlay.size > 0 && this.#overlay.has(this.realPath(file))) return { kind: KIND.file, isLink };
      const status = isLink ? fs.statSync(name) : own;
      if (!status) return { kind: KIND.missing, isLink, problem: 'No such file or directory' };
      return { kind: status.isFile() ? KIND.file : status.isDirectory() ? KIND.folder : KIND.other, isLink };
    } catch (error) {
      return { kind: KIND.missing, isLink, problem: reasonOf(error) };
    }
  }

  /** @param {string} file @param {number} most */
  read(file, most) {
    if (file === '-') return readAll(0, most);
    const name = this.#touch(file, true);
    const real = this.realPath(file);
    const unsaved = this.#overlay.get(real);
    let bytes = this.contents.get(real) ?? (unsaved === undefined ? undefined : bytesOf(unsaved));
    if (!bytes) {
      const descriptor = fs.openSync(name, 'r');
      try {
        bytes = readAll(descriptor, most);
      } finally {
        fs.closeSync(descriptor);
      }
    }
    this.contents.set(real, bytes);
    return bytes;
  }

  /** @param {string} folder */
  list(folder) {
    const entries = fs.readdirSync(this.#touch(folder, true), { withFileTypes: true, encoding: 'buffer' });
    const saved = entries.map((entry) => nameOf(Buffer.from(entry.name)) + (entry.isDirectory() ? '/' : ''));
    const unsaved = [...this.#overlay.keys()].filter((file) => path.dirname(file) === this.realPath(folder));
    return [...new Set([...saved, ...unsaved.map((file) => path.basename(file))])];
  }
}
