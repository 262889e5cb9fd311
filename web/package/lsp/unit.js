// One file's check, and the shaders that it put together. Places here are in the authors' files.
/** @import { Inspection, Problem, Span } from '../editor/index.js' */
/** @import { Assembled, Checked, FileResult, Finding, Location } from '../tools/index.js' */
/** @typedef {(shader: Pick<Assembled, 'stage' | 'text' | 'options'>) => Inspection} Inspector */
/** @typedef {Finding & { fixes?: { title: string, text: string, location: Location }[] }} Mendable */

// The errors at which a compile stops reading. After any other it has found all there are.
const SYNTAX_ERROR =
  /^((un)?expected-token|unexpected-end|reserved-word|(needs|removed-in)-es300|extension-not-enabled|pragma-in-function|not-callable)$/;

/** @param {Finding} finding */
const keyOf = ({ name, message, location }) => JSON.stringify([name, message, location?.file, location?.from]);

export class Shader {
  #inspect;
  /** @type {Inspection | undefined} */
  #inspection;

  /** @param {Inspector} inspect @param {Assembled} assembled */
  constructor(inspect, assembled) {
    this.assembled = assembled;
    this.#inspect = inspect;
    /** The other stage of its program. @type {Shader | undefined} */
    this.partner = undefined;
  }

  /** It is made when first needed, as a valid shader's diagnostics need none. */
  get inspection() {
    return (this.#inspection ??= this.#inspect(this.assembled));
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
    const own = reply?.[shader.assembled.stage]?.diagnostics ?? [];
    if (!own.some(({ name }) => SYNTAX_ERROR.test(name))) return [];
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

  /** @param {Inspector} inspect @param {string} file @param {FileResult & { isPart: boolean }} result */
  constructor(inspect, file, { checked, problem, dependencies, missing, hasChanged, isPart }) {
    this.file = file;
    this.isPart = isPart;
    this.problem = problem;
    this.hasChanged = hasChanged;
    this.read = new Set([file, ...dependencies]);
    this.missing = new Set(missing);
    for (const verdict of checked) {
      const shaders = verdict.shaders.map((assembled) => new Shader(inspect, assembled));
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
