// The open texts, and the checks that they need. A file with no main is checked through the shaders that include it.
/** @import { Compiler } from '../index.js' */
/** @import { Project } from '../tools/index.js' */
/** @import { Inspector } from './unit.js' */
import fs from 'node:fs';
import path from 'node:path';
import { inspect } from '../editor/index.js';
import { checkByGuess, openProject } from '../tools/index.js';
import { Survey } from './survey.js';
import { withTyping } from './typing.js';
import { Unit } from './unit.js';

// Each keystroke in an included file checks these again. References and renames look at all.
const MOST_INCLUDERS = 8;

/** @param {string} file @param {string} folder */
const liesIn = (file, folder) => file.startsWith(path.join(folder, path.sep));

/** Keeps the last inspection, which a keystroke's completion and its diagnostics share.
 * @param {Compiler} compiler @returns {Inspector} */
function inspectorFor(compiler) {
  /** @type {{ key: string, text: string, inspection: ReturnType<Inspector> } | undefined} */
  let last;
  return ({ stage, text, options }) => {
    const key = JSON.stringify([stage, options]);
    if (last?.key !== key || last.text !== text)
      last = { key, text, inspection: inspect(compiler, stage, text, options) };
    return last.inspection;
  };
}

export class Workspace {
  /** By real path. @type {Map<string, string>} */
  #texts = new Map();
  /** @type {Map<string, Unit>} */
  #units = new Map();
  /** The files that include each open part, when they were last searched for. @type {Map<string, string[]>} */
  #includers = new Map();
  /** @type {Map<string, Project>} */
  #projects = new Map();
  /** By folder. They last only until the next change or poll. @type {Map<string, Survey>} */
  #surveys = new Map();
  /** The last checks of open files, and the texts that they saw. */
  #last = { units: /** @type {Unit[]} */ ([]), texts: new Map(this.#texts) };
  #inspect;

  /** @param {Compiler} compiler */
  constructor(compiler) {
    this.#inspect = inspectorFor(compiler);
    /** The editor's folders, as real paths. @type {string[]} */
    this.folders = [];
  }

  /** @param {string} file @param {string | undefined} text none once it is closed */
  setText(file, text) {
    if (text === undefined) this.#texts.delete(file);
    else this.#texts.set(file, text);
    this.#forget(({ read, missing }) => read.has(file) || missing.has(file));
  }

  /** A file that is saved or opened may be a new includer. */
  forgetAll() {
    this.#forget(() => true);
    this.#includers.clear();
  }

  /** Empty if it can't be read. @param {string} file */
  textOf(file) {
    try {
      return (this.#texts.get(file) ?? fs.readFileSync(file, 'utf8')).replace(/^\ufeff/, '');
    } catch {
      return '';
    }
  }

  /** Gives whether the disk has changed under any check. */
  forgetChanged() {
    return this.#forget((unit) => unit.hasChanged());
  }

  /** @param {(unit: Unit) => boolean} isStale */
  #forget(isStale) {
    this.#surveys.clear();
    const stale = [...this.#units.values()].filter(isStale);
    for (const { file } of stale) this.#units.delete(file);
    return stale.length > 0;
  }

  /** The innermost of the editor's folders that holds it. @param {string} file */
  #folderOf(file) {
    return this.folders.filter((folder) => liesIn(file, folder)).sort((a, b) => b.length - a.length)[0];
  }

  /** @param {string} root */
  async #projectAt(root) {
    if (!this.#projects.has(root)) this.#projects.set(root, await openProject({ root, overlay: this.#texts }));
    return /** @type {Project} */ (this.#projects.get(root));
  }

  /** @param {string} file */
  async #unitOf(file) {
    let unit = this.#units.get(file);
    try {
      const project = await this.#projectAt(this.#folderOf(file) ?? path.dirname(file));
      unit ??= new Unit(this.#inspect, file, await checkByGuess(project, file, { link: true }));
    } catch (error) {
      const problem = { file, message: `glvet itself failed: ${/** @type {Error} */ (error).message}` };
      const failed = { ok: false, checked: [], problem, dependencies: [], missing: [], isPart: false };
      unit = new Unit(this.#inspect, file, { ...failed, hasChanged: () => false });
    }
    this.#units.set(file, unit);
    return unit;
  }

  /** @param {string} file */
  async #surveyFor(file) {
    const folder = this.#folderOf(file) ?? this.folders[0];
    if (!this.#surveys.has(folder)) {
      const found = folder ? await (await this.#projectAt(folder)).find('.', { library: true }) : [];
      this.#surveys.set(folder, new Survey([...this.#texts.keys(), ...found], (other) => this.textOf(other)));
    }
    return /** @type {Survey} */ (this.#surveys.get(folder));
  }

  /** The files that may include this one. @param {string} file @param {boolean} onlyWhole */
  async #candidatesFor(file, onlyWhole) {
    const configs = [...(await this.#unitOf(file)).read].filter((other) => path.basename(other) === 'glvet.json');
    return (await this.#surveyFor(file)).leadingTo(file, configs.map((it) => this.textOf(it)).join(), onlyWhole);
  }

  /** @param {string} file @param {number} most */
  async #searchIncluders(file, most) {
    const includers = [];
    for (const other of await this.#candidatesFor(file, true)) {
      const unit = await this.#unitOf(other);
      if (!unit.isPart && unit.includes(file) && includers.push(other) === most) break;
    }
    return includers;
  }

  /** The checks that speak for an open file. @param {string} file */
  async #unitsFor(file) {
    const own = await this.#unitOf(file);
    if (!own.isPart) return [own];
    if (!this.#includers.has(file)) this.#includers.set(file, await this.#searchIncluders(file, MOST_INCLUDERS));
    const units = [];
    for (const other of new Set([...this.#texts.keys(), ...(this.#includers.get(file) ?? [])])) {
      const unit = await this.#unitOf(other);
      // An open file keeps its place while its main is half typed.
      if (unit.includes(file) && (!unit.isPart || this.#includers.get(file)?.includes(other))) units.push(unit);
    }
    return units.length > 0 ? units : [own];
  }

  /** The checks of all open files, brought up to date. */
  async current() {
    /** @type {Set<Unit>} */
    const units = new Set();
    for (const file of this.#texts.keys()) for (const unit of await this.#unitsFor(file)) units.add(unit);
    const kept = new Set([...this.#texts.keys(), ...[...this.#includers.values()].flat()]);
    for (const file of this.#units.keys()) if (!kept.has(file)) this.#units.delete(file);
    this.#last = { units: [...units], texts: new Map(this.#texts) };
    return this.#last.units;
  }

  /** The shader at a cursor, with no new check, if only typing there has happened since the last.
   * @param {string} file @param {number} cursor */
  typedShader(file, cursor) {
    const { units, texts } = this.#last;
    const [before, after] = [texts.get(file), this.#texts.get(file)];
    const isAlone = [...this.#texts].every(([other, text]) => other === file || texts.get(other) === text);
    if (!before || !after || before === after || !isAlone || after.startsWith('\ufeff')) return undefined;
    for (const { assembled } of units.flatMap(({ shaders }) => shaders)) {
      const typed = withTyping(assembled, file, before, after, cursor);
      if (typed) return { inspection: this.#inspect({ ...assembled, text: typed.text }), offset: typed.offset };
    }
    return undefined;
  }

  /** Those that hold an open file's text, its own first. @param {string} file */
  async shadersWith(file) {
    const units = new Set([...(await this.#unitsFor(file)), ...(await this.current())]);
    return [...units].filter(({ read }) => read.has(file)).flatMap(({ shaders }) => shaders);
  }

  /** The same among all files in the folder, open or not, whole or not. @param {string} file */
  async allShadersWith(file) {
    const units = [await this.#unitOf(file)];
    for (const other of await this.#candidatesFor(file, false)) units.push(await this.#unitOf(other));
    return units.filter(({ read }) => read.has(file)).flatMap(({ shaders }) => shaders);
  }
}
