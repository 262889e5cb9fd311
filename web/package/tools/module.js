// tools.wasm: the folder project/, with a compiler of every language. project/wasm/ is the other side of this file.
/** @import { Disk } from './disk.js' */
import { readFile } from 'node:fs/promises';
import { Failure, UsageError } from '../errors.js';
import { Instance, MOST_KEPT_MIB, MOST_MIB } from '../instance.js';
import { portablePath, reasonOf } from './disk.js';
import { bytesOf, nameOf } from './names.js';

/** A usage error, and the file at fault if there is one. */
export class Refusal extends UsageError {
  file = '';
}

const IS_ASCII = /^[\0-\x7f]*$/;
/** @param {string} _ @param {unknown} value */
const toBytes = (_, value) =>
  typeof value === 'string' && !IS_ASCII.test(value) ? bytesOf(value).toString('latin1') : value;
/** @param {string} _ @param {unknown} value */
const fromBytes = (_, value) =>
  typeof value === 'string' && !IS_ASCII.test(value) ? nameOf(Buffer.from(value, 'latin1')) : value;

export class Tools {
  wantsColour = false;
  #module;
  /** @type {Instance | undefined} */
  #instance;
  /** @type {Disk | undefined} */
  #disk;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  static async load() {
    return new Tools(await WebAssembly.compile(await readFile(new URL('../tools.wasm', import.meta.url))));
  }

  /** @param {number} question @param {string} file @param {number} most @returns {[problem: string, value: Buffer]} */
  #answer(question, file, most) {
    const disk = /** @type {Disk} */ (this.#disk);
    try {
      if (question === 0) {
        const { kind, isLink, problem = '' } = disk.status(file);
        return [problem, Buffer.of(kind, Number(isLink))];
      }
      if (question === 1) return ['', disk.read(file, most)];
      if (question === 2) return ['', bytesOf([...disk.list(file), ''].join('\0'))];
      return ['', bytesOf(question === 3 ? portablePath(disk.realPath(file)) : this.wantsColour ? 'yes' : '')];
    } catch (error) {
      return [reasonOf(error), Buffer.of()];
    }
  }

  #start() {
    const textAt = (/** @type {number} */ at, /** @type {number} */ length) =>
      nameOf(Buffer.from(instance.bytesAt(at, length)));
    let answer = Buffer.of();
    /** @type {Record<string, (...values: number[]) => number | void>} */
    const host = {
      ask: (question, at, length, most) => {
        const [problem, value] = this.#answer(question, textAt(at, length), most);
        return (answer = Buffer.concat([Buffer.from(`${problem}\0`), value])).length;
      },
      take: (at) => instance.bytesAt(at, answer.length).set(answer),
      refuse: (at, length, fileAt, fileLength) => {
        throw Object.assign(new Refusal(textAt(at, length)), { file: textAt(fileAt, fileLength) });
      },
    };
    const instance = new Instance(this.#module, MOST_MIB, { host });
    return instance;
  }

  /** An instance is kept only by a call that returns: one that threw has left its stack and its heap in any state.
   * @param {Disk | undefined} disk @param {object} request @returns {any} */
  ask(disk, request) {
    const instance = this.#instance ?? this.#start();
    [this.#instance, this.#disk] = [undefined, disk];
    try {
      const reply = instance.text(instance.c.glvet_tools_ask, ...instance.put(JSON.stringify(request, toBytes)));
      instance.release();
      if (instance.memoryMiB <= MOST_KEPT_MIB) this.#instance = instance;
      return JSON.parse(reply, fromBytes);
    } catch (cause) {
      if (cause instanceof UsageError || cause instanceof Failure) throw cause;
      throw new Failure(`the module stopped, perhaps for lack of memory or stack: ${cause}`, { cause });
    }
  }
}
