// The answer to each request about a place, in the protocol's terms.
/** @import * as lsp from 'vscode-languageserver' */
/** @import { Completion, Inspection } from '../editor/index.js' */
/** @import { OpenFiles } from './documents.js' */
/** @import { Shader } from './unit.js' */
/** @import { Workspace } from './workspace.js' */
/** @typedef {{ file: string, offset: number }} Place */
import { CodeActionKind, CompletionItemKind as Item, SymbolKind } from './libraries.js';
import { cursorsIn, definitionsAt, groupByFile, isInFile, referencesAt, renamedPlaces } from './navigation.js';

/** @type {Partial<Record<Completion['kind'], [lsp.CompletionItemKind, lsp.SymbolKind?]>>} */
const KINDS = {
  constant: [Item.Constant, SymbolKind.Constant],
  macro: [Item.Constant, SymbolKind.Constant],
  function: [Item.Function, SymbolKind.Function],
  struct: [Item.Struct, SymbolKind.Struct],
  block: [Item.Interface, SymbolKind.Interface],
  field: [Item.Field, SymbolKind.Field],
  swizzle: [Item.Field],
  keyword: [Item.Keyword],
  directive: [Item.Keyword],
  type: [Item.Class],
  extension: [Item.Module],
};

/** A shader's text stays text. @param {string} code @param {string} about */
function markdownOf(code, about) {
  const prose = about.replace(/[\\`*_[\]<>&#|~]/g, '\\$&').replace(/^ +/gm, '');
  return `\`\`\`glsl\n${code.replaceAll('`', "'")}\n\`\`\`\n${prose.replaceAll('\n', '  \n')}`.trimEnd();
}

export class Answers {
  #workspace;
  #files;

  /** @param {Workspace} workspace @param {OpenFiles} files */
  constructor(workspace, files) {
    this.#workspace = workspace;
    this.#files = files;
  }

  /** The first shader that has an answer there. Another may have that branch inactive.
   * @template T @param {Place} place @param {(inspection: Inspection, offset: number) => T | undefined} question
   * @returns {Promise<[T, Shader] | []>} */
  async #ask({ file, offset }, question) {
    for (const cursor of cursorsIn(await this.#workspace.shadersWith(file), file, offset)) {
      const answer = question(cursor.shader.inspection, cursor.offset);
      if (answer) return [answer, cursor.shader];
    }
    return [];
  }

  /** For answers that hold no place, and that someone who types is waiting for.
   * @template T @param {Place} place @param {(inspection: Inspection, offset: number) => T | undefined} question */
  async #askWhileTyping(place, question) {
    const typed = this.#workspace.typedShader(place.file, place.offset);
    return (typed && question(typed.inspection, typed.offset)) ?? (await this.#ask(place, question))[0];
  }

  /** @param {Place} place @param {boolean} takesMarkdown @returns {Promise<lsp.Hover | null>} */
  async hover(place, takesMarkdown) {
    const [hover, shader] = await this.#ask(place, (inspection, at) => inspection.hover(at));
    if (!hover || !shader) return null;
    const value = takesMarkdown ? markdownOf(hover.code, hover.about) : `${hover.code}\n${hover.about}`.trimEnd();
    const range = this.#files.rangeOf(shader.locate(hover));
    return { contents: { kind: takesMarkdown ? 'markdown' : 'plaintext', value }, range };
  }

  /** @param {Place} place @returns {Promise<lsp.CompletionList | null>} */
  async completion(place) {
    const found = await this.#askWhileTyping(place, (inspection, at) => inspection.completions(at));
    if (!found) return null;
    const items = found.items.map(({ label, kind, detail }, index) => {
      return { label, kind: KINDS[kind]?.[0] ?? Item.Variable, detail, sortText: String(index).padStart(6, '0') };
    });
    // Each letter of a swizzle brings longer ones.
    return { isIncomplete: found.items[0].kind === 'swizzle', items };
  }

  /** @param {Place} place @returns {Promise<lsp.SignatureHelp | null>} */
  async signatureHelp(place) {
    const found = await this.#askWhileTyping(place, (inspection, at) => inspection.signatures(at));
    if (!found) return null;
    const signatures = found.overloads.map(({ code, parameters }) => ({
      label: code,
      parameters: parameters.map(({ from, to }) => ({ label: /** @type {[number, number]} */ ([from, to]) })),
    }));
    return { signatures, activeSignature: found.overload, activeParameter: found.argument };
  }

  /** @param {Place} place */
  async definition({ file, offset }) {
    return (await definitionsAt(this.#workspace, file, offset)).map((it) => this.#files.locationOf(it));
  }

  /** @param {Place} place @param {boolean} withDefinitions */
  async references({ file, offset }, withDefinitions) {
    return (await referencesAt(this.#workspace, file, offset, withDefinitions)).map((it) => this.#files.locationOf(it));
  }

  /** @param {Place} place */
  async prepareRename(place) {
    const [name, shader] = await this.#ask(place, (it, at) => it.definition(at) && it.nameAt(at));
    return name && shader ? this.#files.rangeOf(shader.locate(name)) : null;
  }

  /** @param {Place} place @param {string} newText @returns {Promise<lsp.WorkspaceEdit>} */
  async rename({ file, offset }, newText) {
    const changes = Array.from(
      groupByFile(await renamedPlaces(this.#workspace, file, offset, newText)),
      ([other, locations]) => [
        this.#files.uriOf(other),
        locations.map((location) => ({ range: this.#files.rangeOf(location), newText })),
      ],
    );
    return { changes: Object.fromEntries(changes) };
  }

  /** @param {Place} place @param {lsp.Diagnostic[]} diagnostics those at the cursor @returns {Promise<lsp.CodeAction[]>} */
  async quickFixes({ file }, diagnostics) {
    const own = diagnostics.filter(({ source }) => source === 'glvet');
    const findings = own.length > 0 ? (await this.#workspace.shadersWith(file)).flatMap((it) => it.findings) : [];
    /** @type {Map<string, lsp.CodeAction>} */
    const actions = new Map();
    for (const { name, location, fixes = [] } of findings) {
      const start = location?.file === file ? this.#files.rangeOf(location).start : undefined;
      const diagnostic = own.find(
        ({ code, range }) =>
          code === name && range.start.line === start?.line && range.start.character === start.character,
      );
      for (const fix of diagnostic ? fixes.filter((it) => isInFile(it.location)) : []) {
        const { uri, range } = this.#files.locationOf(fix.location);
        const edit = { changes: { [uri]: [{ range, newText: fix.text }] } };
        const mended = diagnostic && [diagnostic];
        actions.set(JSON.stringify(edit), {
          title: fix.title,
          kind: CodeActionKind.QuickFix,
          diagnostics: mended,
          edit,
        });
      }
    }
    return [...actions.values()];
  }

  /** @param {Place} place @returns {Promise<lsp.SymbolInformation[]>} */
  async outline({ file }) {
    /** @type {Map<number, lsp.SymbolInformation>} */
    const symbols = new Map();
    for (const shader of await this.#workspace.shadersWith(file)) {
      for (const { name, kind, owner, ...span } of shader.inspection.outline()) {
        const location = shader.locate(span);
        if (location.file !== file || location.to - location.from !== name.length) continue;
        const shown = KINDS[kind]?.[1] ?? SymbolKind.Variable;
        symbols.set(location.from, {
          name,
          kind: shown,
          containerName: owner,
          location: this.#files.locationOf(location),
        });
      }
    }
    return [...symbols.values()];
  }
}
