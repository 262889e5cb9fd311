// Reads scripts for their shaders and chunks, and the project around them for what else a shader depends on.
/** @import { Disk } from './disk.js' */
/** @import { Entry, Invocation } from './entries.js' */
/** @typedef {ReturnType<typeof import('./embedded/shaders.js').findEmbedded>} Script */
import path from 'node:path';
import { UsageError } from '../errors.js';
import { portablePath } from './disk.js';

// Most scripts hold no shader, and parsing is slow.
const MAY_HOLD_SHADER =
  /\bvoid\s+main\b|glsl|x-shader|(vertex|fragment)Shader\b|\b(vert|frag)['"]?\s*:|GlProgram|shaderMaterial\(|\bnew Program\(/i;
const MAY_REGISTER = /ShaderChunk\b/;
// These put lines of their own into a shader, and there is no built-in prelude for them.
const OTHER_ENGINE =
  /\b(PIXI|BABYLON|Cesium|Phaser)\.|['"]@?(pixi|babylonjs|cesium|phaser|playcanvas|deck\.gl|luma\.gl)\b/;
// As in `three@0.128.0` and `three.js/r128/`.
const THREE_IN_URL = /\bthree(?:@0\.|(?:\.js|js)?\/r?)(\d{2,3})\b/;
/** @type {Script} */
const NOTHING = { shaders: [], registrations: [], edits: [] };
const IS_PAGE = /\.html?$/i;

/** @param {string} file absolute @returns {string[]} the nearest first */
const foldersAbove = (file) =>
  path.dirname(file) === file ? [] : [path.dirname(file), ...foldersAbove(path.dirname(file))];

export class Scripts {
  /** By real path and sign. @type {Map<string, Script>} */
  #known = new Map();
  /** By folder. @type {Map<string, Entry[]>} */
  #searched = new Map();
  #ask;
  #disk;
  #invocation;

  /** @param {(request: object) => any} ask @param {Disk} disk @param {Invocation} invocation */
  constructor(ask, disk, invocation) {
    this.#ask = ask;
    this.#disk = disk;
    this.#invocation = invocation;
  }

  /** @param {Entry} entry @param {RegExp} sign that the text must show @returns {Promise<Script>} */
  async read(entry, sign = MAY_HOLD_SHADER) {
    const script = this.#ask({ ask: 'open', entry });
    if (!sign.test(script.text)) return NOTHING;
    const { findEmbedded } = await import('./embedded/shaders.js');
    const readImport = (/** @type {string} */ from, /** @type {string} */ specifier) =>
      this.#ask({ ask: 'import', entry, from, specifier }) ?? undefined;
    return findEmbedded(script, script.usesThree, readImport, sign !== MAY_HOLD_SHADER);
  }

  /** The other scripts whose text shows a sign. One page never reaches another.
   * @param {Entry[]} entries @param {string} own the file that is judged @param {RegExp} sign */
  async #others(entries, own, sign) {
    const found = [];
    for (const entry of entries) {
      const real = entry.isScript && !entry.problem ? this.#disk.realPath(entry.paths[0]) : '';
      if (!real || real === this.#disk.realPath(own) || (IS_PAGE.test(real) && IS_PAGE.test(own))) continue;
      const key = `${real}\0${sign}`;
      // A script that can't be read is reported by its own check.
      const passOver = (/** @type {unknown} */ error) =>
        error instanceof UsageError ? NOTHING : Promise.reject(error);
      const script = this.#known.get(key) ?? (await this.read(entry, sign).catch(passOver));
      this.#known.set(key, script);
      found.push(script);
    }
    return found;
  }

  /** @param {Entry[]} entries @param {string} user the file of the shader that includes the chunks */
  async registeredBy(entries, user) {
    return (await this.#others(entries, user, MAY_REGISTER)).flatMap(({ registrations }) => registrations);
  }

  /** Whether a script imports this text and makes another text of it.
   * @param {Entry[]} entries @param {string} file @param {{ from: number, to: number }} text */
  async isEditedBy(entries, file, { from, to }) {
    const real = this.#disk.realPath(file);
    const { name, dir } = path.parse(real);
    const stem = (name === 'index' ? path.basename(dir) : name).replace(/\W/g, '.');
    const importers = await this.#others(entries, file, new RegExp(`from\\s*['"]\\.[^'"\\n]*${stem}`));
    return importers.some(({ edits }) =>
      edits.some((edit) => edit.from < to && from < edit.to && this.#disk.realPath(edit.file) === real),
    );
  }

  /** The files of the nearest project above this one.
   * @param {string} file @returns {Entry[]} */
  around(file) {
    const holds = (/** @type {string} */ folder, /** @type {string} */ name) =>
      !this.#disk.status(portablePath(path.join(folder, name))).problem;
    const top = foldersAbove(this.#disk.realPath(file)).find((folder) =>
      ['package.json', 'glvet.json', '.git'].some((name) => holds(folder, name)),
    );
    if (!top) return [];
    const invocation = { ...this.#invocation, command: 'check', files: [portablePath(top)], flags: [] };
    const entries = this.#searched.get(top) ?? this.#ask({ ask: 'search', invocation }).entries;
    this.#searched.set(top, entries);
    return entries;
  }

  /** The release of the installed or linked three.js, such as 150.
   * @param {Entry} entry @returns {number | undefined} */
  releaseOfThree(entry) {
    const linked = THREE_IN_URL.exec(this.#ask({ ask: 'open', entry }).text);
    const release = linked ?? /"version"\s*:\s*"0\.(\d+)/.exec(this.#nearest(entry, 'node_modules/three/package.json'));
    return release ? Number(release[1]) : undefined;
  }

  /** An engine that the script or its package names, and that completes shaders in a way of its own.
   * @param {Entry} entry */
  otherEngine(entry) {
    const match = OTHER_ENGINE.exec(this.#ask({ ask: 'open', entry }).text + this.#nearest(entry, 'package.json'));
    return match?.[1] ?? match?.[2];
  }

  /** The text of the nearest such file above a script, within its reach.
   * @param {Entry} entry @param {string} name @returns {string} */
  #nearest(entry, name) {
    const [from] = entry.paths;
    for (const up of foldersAbove(this.#disk.realPath(from)).keys()) {
      const file = this.#ask({ ask: 'import', entry, from, specifier: `./${'../'.repeat(up)}${name}` });
      if (file) return file.text;
    }
    return '';
  }
}
