// Judges what a search found or a user named: a shader, a pair, or each shader in a script.
/** @import { Disk } from './disk.js' */
/** @import { Tools } from './module.js' */
/** @import { File } from './embedded/constants.js' */
/** @import { Embedded } from './embedded/shaders.js' */
/** @typedef {{ command: string, files: string[], flags: [string, string][], options: object[] }} Invocation */
/** @typedef {{ paths: string[], top: string, problem?: string, isScript?: boolean }} Entry */
/** @typedef {{ exit: number, text: string, isProgram: boolean, skipped?: string, embedded?: Embedded[], details?: any }} Verdict */
import { Offsets } from './offsets.js';

// Most scripts hold no shader, and parsing is slow.
const MAY_HOLD_SHADER = /\bvoid\s+main\b|glsl|x-shader|(vertex|fragment)Shader\b|\b(vert|frag)['"]?\s*:/i;

/** Why a script's shader that was refused may yet be right when the page runs.
 * @param {Embedded} shader @param {{ hasMain: boolean, error?: { name: string, token: string, isInSomeBranch: boolean } }} gist */
function doubtAbout(shader, { hasMain, error }) {
  if (!error) return undefined;
  if (!hasMain && !shader.isCertain && !error.name.startsWith('include'))
    return 'it has no main, so it is a part of a shader';
  if (error.name === 'three-not-installed') return 'it includes chunks of three.js, which is not installed';
  if (shader.mayBeEdited) return 'other code changes its text';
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

  /** @param {Tools} tools @param {Disk} disk @param {Invocation} invocation @param {boolean} wantsDetails */
  constructor(tools, disk, invocation, wantsDetails) {
    this.#ask = (/** @type {object} */ request) => tools.ask(disk, { invocation, wantsDetails, ...request });
  }

  /** @param {Entry} entry @param {boolean} links a script's pairs @returns {AsyncGenerator<Verdict>} */
  async *verdicts(entry, links) {
    if (!entry.isScript) return yield { ...this.#ask({ ask: 'check', entry }), isProgram: entry.paths.length === 2 };
    const script = this.#ask({ ask: 'open', entry });
    if (!MAY_HOLD_SHADER.test(script.text)) return;
    const { findEmbedded } = await import('./embedded/shaders.js');
    const shaders = findEmbedded(script, script.usesThree, (from, specifier) => {
      return this.#ask({ ask: 'import', entry, from, specifier }) ?? undefined;
    });
    for (const embedded of links ? pairsAmong(shaders) : shaders.map((shader) => [shader])) {
      const verdict = this.#judgeEmbedded(entry, embedded);
      if (!verdict.skipped || embedded.length === 1) yield verdict;
      else yield* embedded.map((shader) => this.#judgeEmbedded(entry, [shader]));
    }
  }

  /** @param {Entry} entry @param {Embedded[]} embedded one shader, or a pair @returns {Verdict} */
  #judgeEmbedded(entry, embedded) {
    const isProgram = embedded.length === 2;
    if (embedded[0].skipped) return { exit: 0, text: '', isProgram, embedded, skipped: embedded[0].skipped };
    const shaders = embedded.map(({ stage, parts = [], preludes = [], isCertain = false, defines = {} }) => {
      return { stage, preludes, isCertain, defines, parts: parts.map((part) => this.#inBytes(part)) };
    });
    const { gist, ...verdict } = this.#ask({ ask: 'check', entry, shaders });
    const skipped = embedded.map((shader, index) => doubtAbout(shader, gist[index])).find(Boolean);
    return { ...verdict, isProgram, embedded, ...(skipped && { exit: 0, text: '', skipped }) };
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
