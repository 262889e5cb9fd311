// Judges what a search found or a user named: a shader, a pair, or each shader in a script.
/** @import { Disk } from './disk.js' */
/** @import { Tools } from './module.js' */
/** @import { File } from './embedded/constants.js' */
/** @import { Embedded } from './embedded/shaders.js' */
/** @import { Registration } from './embedded/registrations.js' */
/** @import { Stage } from '../index.js' */
/** @typedef {{ command: string, files: string[], flags: [string, string][], options: object[] }} Invocation */
/** @typedef {{ paths: string[], top: string, problem?: string, isScript?: boolean }} Entry */
/** @typedef {{ exit: number, text: string, isProgram: boolean, skipped?: string, embedded?: Embedded[], details?: any,
 *   missingChunk?: string, hasChunks?: boolean }} Verdict */
/** @typedef {{ hasMain: boolean, error?: { name: string, token: string, isInSomeBranch: boolean } }} Gist */
import { chunksNamedIn, unknownChunk, withChunks } from './chunks.js';
import { textOf } from './embedded/edits.js';
import { Offsets } from './offsets.js';
import { Scripts } from './scripts.js';

const REFUSED = 1;
// The built-in preludes are those of today's three.js. Before r118 it compiled GLSL ES 1.00, and before r144 it had
// functions for encodings, and none named luminance.
const FIRST_THREE_OF_ES_300 = 118;
const FIRST_THREE_OF_TODAYS_NAMES = 144;
const CHANGED_NAME = /^(luminance|\w+ToLinear|LinearTo\w+)$/;

/** Why a script's shader that was refused may yet be right when the page runs.
 * @param {Embedded} shader @param {Gist} gist @param {() => number | undefined} releaseOfThree */
function doubtAbout(shader, { hasMain, error }, releaseOfThree) {
  if (!error || shader.isFile) return undefined;
  if (!hasMain && !shader.isCertain && !error.name.startsWith('include'))
    return 'it has no main, so it is a part of a shader';
  if (error.name === 'three-not-installed') return 'it includes chunks of three.js, which is not installed';
  if (shader.mayBeEdited) return 'other code changes its text';
  const release = shader.preludes?.some((name) => /^three(-glsl1)?$/.test(name)) ? releaseOfThree() : undefined;
  if (release && release < (CHANGED_NAME.test(error.token) ? FIRST_THREE_OF_TODAYS_NAMES : FIRST_THREE_OF_ES_300))
    return `three.js r${release} completes it otherwise than later releases do`;
  const isOptional = error.name === 'undeclared-identifier' && error.isInSomeBranch && shader.preludes;
  if (isOptional) return `three.js may define the macro that declares ${error.token}`;
  const isMacro =
    /^(undeclared-identifier|undefined-in-directive)$/.test(error.name) && /^[A-Z][A-Z\d_]+$/.test(error.token);
  return isMacro && shader.mayGetDefines ? `other code may define ${error.token}` : undefined;
}

/** @param {Embedded[]} shaders @returns {Embedded[][]} */
function pairsAmong(shaders) {
  return shaders.flatMap((shader) => {
    const program = shaders.filter((other) => shader.program && other.program === shader.program);
    if (program.length !== 2 || program[0].stage === program[1].stage) return [[shader]];
    return shader === program[0] ? [program.toSorted((a) => (a.stage === 'vertex' ? -1 : 1))] : [];
  });
}

export class Judge {
  /** @type {Map<string, Offsets>} */
  #offsets = new Map();
  #ask;
  #disk;
  #entries;
  #scripts;
  #ships;

  /** @param {Tools} tools @param {Disk} disk @param {Invocation} invocation @param {boolean} wantsDetails
   * @param {Entry[]} entries all that are checked together */
  constructor(tools, disk, invocation, wantsDetails, entries = []) {
    this.#ask = (/** @type {object} */ request) => tools.ask(disk, { invocation, wantsDetails, ...request });
    this.#disk = disk;
    this.#entries = entries;
    this.#ships = invocation.flags.some(([flag]) => flag === '--ship');
    this.#scripts = new Scripts(this.#ask, disk, invocation);
  }

  /** @param {Entry} entry @param {boolean} links a script's pairs @returns {AsyncGenerator<Verdict>} */
  async *verdicts(entry, links) {
    if (!entry.isScript) return yield await this.#judgeFiles(entry);
    const { shaders, registrations } = await this.#scripts.read(entry);
    for (const embedded of links ? pairsAmong(shaders) : shaders.map((shader) => [shader])) {
      const verdict = await this.#judgeInProject(entry, embedded, registrations);
      if (!verdict.skipped || embedded.length === 1) yield verdict;
      else for (const shader of embedded) yield await this.#judgeInProject(entry, [shader], registrations);
    }
  }

  /** A shader's own file, or a pair. If it is refused, it may include a chunk that a script registers.
   * @param {Entry} entry @returns {Promise<Verdict>} */
  async #judgeFiles(entry) {
    /** @type {Verdict} */
    const verdict = { ...this.#ask({ ask: 'check', entry }), isProgram: entry.paths.length === 2 };
    const mayInclude = (/** @type {string} */ file) =>
      this.#disk.contents.get(this.#disk.realPath(file))?.includes('#include');
    if (verdict.exit !== REFUSED || entry.paths.includes('-') || !entry.paths.some(mayInclude)) return verdict;
    /** @type {{ name: string, stage: Stage, bundled: string }[]} */
    const shaders = (verdict.details ?? this.#ask({ ask: 'check', entry, wantsDetails: true }).details).shaders;
    if (!shaders.some(({ bundled }) => chunksNamedIn(bundled).length > 0)) return verdict;

    const embedded = shaders.map(({ name, stage }) => {
      const { text } = this.#ask({ ask: 'open', entry: { ...entry, paths: [name] } });
      const whole = { from: 0, to: text.length };
      return { ...whole, stage, isFile: true, parts: [{ ...whole, file: { name, text }, text }] };
    });
    const { exit, text, details, skipped, hasChunks } = await this.#judgeInProject(entry, embedded, []);
    if (!skipped && !hasChunks) return verdict;
    const kept = skipped ? verdict.details : details;
    // The page puts the chunks in, so what a bundler imports or ships still names them.
    for (const [index, { bundled }] of kept ? shaders.entries() : []) {
      Object.assign(kept.shaders[index], { bundled }, this.#ships && { code: bundled });
    }
    return { ...verdict, exit, text, skipped, details: kept };
  }

  /** Looks ever further for registered chunks: in the script, in the checked files if the shader is refused, and in
   * the whole project if a chunk is still missing. A refused shader may also be completed by a script that imports it.
   * @param {Entry} entry @param {Embedded[]} embedded @param {Registration[]} own @returns {Promise<Verdict>} */
  async #judgeInProject(entry, embedded, own) {
    const [file] = entry.paths;
    let registrations = own;
    let verdict = this.#judgeEmbedded(entry, embedded, own);
    /** @param {Entry[]} entries */
    const addFrom = async (entries) => {
      const others = await this.#scripts.registeredBy(entries, file);
      if (others.length === 0) return;
      registrations = [...own, ...others.filter(({ name }) => !own.some((chunk) => chunk.name === name))];
      verdict = this.#judgeEmbedded(entry, embedded, registrations);
    };
    const hasIncludes = embedded.some(({ parts = [] }) => textOf(parts).includes('#include'));
    if (verdict.exit === REFUSED && hasIncludes) await addFrom(this.#entries);
    if (verdict.missingChunk) await addFrom([...this.#entries, ...this.#scripts.around(file)]);
    for (const shader of verdict.exit === REFUSED ? embedded.filter(({ mayBeImported }) => mayBeImported) : []) {
      const isEdited = await this.#scripts.isEditedBy([...this.#entries, ...this.#scripts.around(file)], file, shader);
      if (isEdited) return { ...verdict, exit: 0, text: '', skipped: 'a script that imports it changes its text' };
    }
    // The chunk's name is not constant, or an included file names it.
    const missing = verdict.missingChunk;
    const mayBeRegistered = missing && registrations.some(({ name }) => name === missing || name === '');
    return mayBeRegistered ? { ...verdict, exit: 0, text: '', skipped: unknownChunk(missing) } : verdict;
  }

  /** @param {Entry} entry @param {Embedded[]} written one shader, or a pair @param {Registration[]} registrations
   * @returns {Verdict} */
  #judgeEmbedded(entry, written, registrations) {
    const embedded = written.map((shader) => withChunks(shader, registrations));
    const isProgram = embedded.length === 2;
    const unknown = embedded.find((shader) => shader.skipped)?.skipped;
    if (unknown) return { exit: 0, text: '', isProgram, embedded, skipped: unknown };
    const shaders = embedded.map(({ stage, parts = [], preludes = [], isCertain = false, defines = {} }) => {
      return { stage, preludes, isCertain, defines, parts: parts.map((part) => this.#inBytes(part)) };
    });
    /** @type {Verdict & { gist: Gist[] }} */
    const { gist, ...verdict } = this.#ask({ ask: 'check', entry, shaders });
    const releaseOfThree = () => this.#scripts.releaseOfThree(entry);
    const skipped =
      embedded.map((shader, index) => doubtAbout(shader, gist[index], releaseOfThree)).find(Boolean) ??
      this.#doubtOfEngine(
        entry,
        shaders.filter((_, index) => embedded[index].isUseUnknown && gist[index].error),
      );
    const [missingChunk] = gist.flatMap(({ error }) =>
      error?.name === 'include-not-found' ? chunksNamedIn(error.token) : [],
    );
    const hasChunks = embedded.some((shader, index) => shader !== written[index]);
    return { ...verdict, isProgram, embedded, missingChunk, hasChunks, ...(skipped && { exit: 0, text: '', skipped }) };
  }

  /** Another engine may complete a refused shader, unless the project's prelude stands for that engine.
   * @param {Entry} entry @param {object[]} refused as the module takes them */
  #doubtOfEngine(entry, refused) {
    const engine = refused.length > 0 && this.#scripts.otherEngine(entry);
    if (!engine) return undefined;
    const shaders = [{ ...refused[0], preludes: [] }];
    const [{ text, bundled }] = this.#ask({ ask: 'check', entry, shaders, wantsDetails: true }).details.shaders;
    return text === bundled ? `${engine} may complete it, and no prelude says how` : undefined;
  }

  /** @param {{ file: File, from: number, to: number, text: string }} part */
  #inBytes({ file, from, to, text }) {
    const offsets = this.#offsets.get(file.name) ?? new Offsets(file.text);
    this.#offsets.set(file.name, offsets);
    const offset = offsets.byteOf(from);
    return {
      file: file.name,
      offset,
      length: offsets.byteOf(to) - offset,
      ...(file.text.slice(from, to) !== text && { text }),
    };
  }
}
