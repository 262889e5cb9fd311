// One file's check, and the shaders that it put together. Places here are in the authors' files.
/** @import { Inspection, Problem, Span } from '../editor/index.js' */
/** @import { Compiler } from '../index.js' */
/** @import { Assembled, Checked, FileResult, Finding, Location } from '../tools/index.js' */
/** @typedef {Finding & { fixes?: { title: string, text: string, location: Location }[] }} Mendable */
import { inspect } from '../editor/index.js';

/** @param {Finding} finding */
export const keyOf = ({ name, message, location }) => JSON.stringify([name, message, location?.file, location?.from]);

export class Shader {
  #inspect;
  /** @type {Inspection | undefined} */
  #inspection;

  /** @param {Compiler} compiler @param {Assembled} assembled */
  constructor(compiler, assembled) {
    this.assembled = assembled;
    this.#inspect = () => inspect(compiler, assembled.stage, assembled.text, assembled.options);
    /** The other stage of its program. @type {Shader | undefined} */
    this.partner = undefined;
  }

  /** It is made when first needed, as a valid shader's diagnostics need none. */
  get inspection() {
    return (this.#inspection ??= this.#inspect());
  }

  /** @param {Span} span */
  locate({ from, to }) {
    return this.assembled.toSource(from, to);
  }

  /** @param {Problem} problem @returns {Mendable} */
  #findingOf({ severity, name, message, span, notes, fixes }) {
    return {
      severity,
      name,
      message,
      location: span && this.locate(span),
      notes: notes.map((note) => ({ ...note, severity: 'note', location: note.span && this.locate(note.span) })),
      fixes: fixes.map((fix) => ({ ...fix, location: this.locate(fix) })),
    };
  }

  get findings() {
    return this.inspection.problems.map((problem) => this.#findingOf(problem));
  }
}

/** The verdict's own findings, and the errors that a syntax error hid from it.
 * @param {Checked} checked @param {Shader[]} shaders @returns {Finding[]} */
function withHiddenErrors({ diagnostics, reply }, shaders) {
  const given = new Set(diagnostics.map(keyOf));
  const hidden = shaders.flatMap((shader) => {
    if (reply?.[shader.assembled.stage]?.ok) return [];
    const errors = shader.findings.filter(({ severity }) => severity === 'error');
    // The verdict may give one cause, such as a missing include, in place of all its effects.
    return errors.some((error) => given.has(keyOf(error))) ? errors.filter((error) => !given.has(keyOf(error))) : [];
  });
  return [...diagnostics, ...hidden];
}

export class Unit {
  /** @type {Shader[]} */
  shaders = [];
  /** @type {Finding[]} */
  findings = [];

  /** @param {Compiler} compiler @param {string} file @param {FileResult & { isPart: boolean }} result */
  constructor(compiler, file, { checked, problem, dependencies, missing, hasChanged, isPart }) {
    this.file = file;
    this.isPart = isPart;
    this.problem = problem;
    this.hasChanged = hasChanged;
    this.read = new Set([file, ...dependencies]);
    this.missing = new Set(missing);
    for (const verdict of checked) {
      const shaders = verdict.shaders.map((assembled) => new Shader(compiler, assembled));
      if (shaders.length === 2) [shaders[0].partner, shaders[1].partner] = [shaders[1], shaders[0]];
      this.shaders.push(...shaders);
      this.findings = this.findings.concat(withHiddenErrors(verdict, shaders));
    }
  }

  /** Whether a shader of another file has text from this one.
   * @param {string} file */
  includes(file) {
    return this.file !== file && this.read.has(file) && !this.shaders.some((it) => it.assembled.file === file);
  }
}
