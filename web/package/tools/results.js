// From the module's details to what index.d.ts promises.
/** @import { Assembled, Checked, Finding, Location } from './index.js' */
/** @import { Disk } from './disk.js' */
/** @import { Verdict } from './entries.js' */
/** @typedef {{ path: string, offsets: Offsets }} Known */
import { Failure } from '../errors.js';
import { systemPath } from './disk.js';
import { nameOf } from './names.js';
import { lastAtMost, Offsets } from './offsets.js';

/** @param {Known} file @param {number} from @param {number} to @returns {Location} */
function locationIn({ path, offsets }, from, to) {
  return { file: path, from, to, start: offsets.positionOf(from), end: offsets.positionOf(to) };
}

export class Results {
  /** @type {Map<string, Known>} */
  #files = new Map();
  #disk;

  /** @param {Disk} disk */
  constructor(disk) {
    this.#disk = disk;
  }

  /** @param {string} path real, or a built-in prelude's name @param {string} [builtIn] its text */
  #file(path, builtIn) {
    const known = builtIn === undefined ? this.#files.get(path) : undefined;
    if (known) return known;
    const text = builtIn ?? nameOf(this.#disk.contents.get(path) ?? Buffer.of()).replace(/^\ufeff/, '');
    const file = { path, offsets: new Offsets(text) };
    this.#files.set(path, file);
    return file;
  }

  /** @param {Verdict} verdict @param {string} name of the file that was asked about @returns {Checked} */
  checked({ exit, text, skipped, embedded, details }, name) {
    const places = embedded?.map(({ from, to }) => locationIn(this.#file(this.#disk.realPath(name)), from, to));
    if (skipped && embedded)
      return { status: 'skipped', reason: skipped, diagnostics: [], shaders: [], report: '', places };
    const reply = JSON.parse(details.reply);
    if (reply.error) throw new Failure(reply.error);

    /** @type {Known[]} */
    const files = details.files.map((/** @type {Record<string, string>} */ file) =>
      file.path ? this.#file(systemPath(file.path)) : this.#file(file.name, file.text),
    );
    const inUnits = (/** @type {number[]} */ [index, offset, length]) => {
      const file = files[index];
      return { file, from: file.offsets.unitOf(offset), to: file.offsets.unitOf(offset + length) };
    };
    /** @type {Finding[]} */
    const diagnostics = [];
    for (const { place, ...message } of details.messages) {
      const range = place && inUnits(place);
      const finding = { ...message, ...(range && { location: locationIn(range.file, range.from, range.to) }) };
      const last = diagnostics.at(-1);
      if (last && message.severity === 'note') last.notes.push(finding);
      else diagnostics.push({ ...finding, notes: [] });
    }
    const shaders = details.shaders.map((/** @type {any} */ { name: file, pieces, ...shader }) => {
      const offsets = new Offsets(shader.text);
      const mapped = pieces.map((/** @type {any[]} */ [start, isCopy, place]) => ({
        start: offsets.unitOf(start),
        isCopy,
        ...inUnits(place),
      }));
      return {
        ...shader,
        file: this.#disk.realPath(file),
        code: shader.code ?? reply[shader.stage]?.code,
        ...this.#maps(mapped),
      };
    });
    if (skipped) return { status: 'skipped', reason: skipped, diagnostics: [], shaders, report: '' };
    return { status: exit === 0 ? 'valid' : 'refused', diagnostics, shaders, report: text, reply, places };
  }

  /** @param {{ start: number, isCopy: boolean, file: Known, from: number, to: number }[]} pieces
   * @returns {Pick<Assembled, 'toSource' | 'fromSource'>} */
  #maps(pieces) {
    const pieceAt = (/** @type {number} */ offset) =>
      pieces[lastAtMost(pieces.length, (at) => pieces[at].start, offset)];
    return {
      toSource(start, end = start) {
        const [first, last] = [pieceAt(start), pieceAt(Math.max(start, end - 1))];
        const from = first.isCopy ? Math.min(first.from + start - first.start, first.to) : first.from;
        const to = last.isCopy ? Math.min(last.from + end - last.start, last.to) : last.to;
        return locationIn(first.file, from, last.file === first.file && to >= from ? to : first.to);
      },
      fromSource: (file, offset) => {
        const real = this.#disk.realPath(file);
        const own = pieces.filter((piece) => piece.file.path === real && piece.from <= offset);
        // A cursor may also stand at a piece's end.
        const holding = own.filter((piece) => offset < piece.to);
        const found = holding.length > 0 ? holding : own.filter((piece) => piece.isCopy && offset === piece.to);
        return found.map((piece) => piece.start + (piece.isCopy ? offset - piece.from : 0));
      },
    };
  }
}
