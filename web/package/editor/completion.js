/** @import { ShaderSymbol } from '../index.js' */
/** @import { Completion, Completions, Span } from './index.js' */
/** @import { Symbols } from './symbols.js' */
import { isInComment, lineStart, markBefore, wordAround } from './text.js';

const DIRECTIVES = 'define undef if ifdef ifndef elif else endif extension version pragma error line';

/** @param {string} words @param {Completion['kind']} kind @returns {Completion[]} */
const plain = (words, kind) => words.split(' ').map((label) => ({ label, kind, detail: '' }));

/** One item for each name, where the first symbol hides the rest.
 * @param {ShaderSymbol[]} symbols @returns {Completion[]} */
function itemsFor(symbols) {
  /** @type {Map<string, { item: Completion, overloads: number }>} */
  const byName = new Map();
  for (const { name, kind, detail } of symbols) {
    const known = byName.get(name);
    if (!known) byName.set(name, { item: { label: name, kind, detail }, overloads: 0 });
    else if (kind === 'function' && known.item.kind === kind) ++known.overloads;
  }
  return Array.from(byName.values(), ({ item, overloads }) =>
    overloads > 0 ? { ...item, detail: `${item.detail} and ${overloads} more` } : item,
  );
}

/** @param {number} components @param {string} type of the vector @param {string} typed @returns {Completion[]} */
function swizzles(components, type, typed) {
  const scalar = { i: 'int', u: 'uint', b: 'bool' }[type[0]] ?? 'float';
  const labels = ['xyzw', 'rgba', 'stpq'].flatMap((all) => {
    const letters = [...all.slice(0, components)];
    const runs = letters.map((_, last) => all.slice(0, last + 1));
    const continues = [...typed].every((letter) => letters.includes(letter));
    return [...letters, ...runs, ...(continues ? [typed, ...letters.map((letter) => typed + letter)] : [])];
  });
  return [...new Set(labels)]
    .filter((label) => label && label.length <= 4)
    .map((label) => {
      const result = label.length === 1 ? scalar : type.slice(0, -1) + label.length;
      return { label, kind: 'swizzle', detail: `${result} ${label}` };
    });
}

/** @param {Symbols} symbols @param {number} dot @param {string} typed @returns {Completion[]} */
function members(symbols, dot, typed) {
  const selection = symbols.selectionAt(dot);
  if (!selection) return [];
  if (selection.type.endsWith(']')) {
    return symbols.analysis.version > 110 ? [{ label: 'length', kind: 'function', detail: 'int length()' }] : [];
  }
  if (selection.components > 0) return swizzles(selection.components, selection.type, typed);
  return itemsFor(symbols.all.filter(({ kind, parent }) => kind === 'field' && parent === selection.struct));
}

/** Undefined where ordinary names may stand, as in a macro's body.
 * @param {Symbols} symbols @param {string} before the line up to the word @param {Span} word */
function inDirective(symbols, before, word) {
  const [, name, rest] = /^\s*#\s*(\w*)(.*)/.exec(before) ?? [];
  if (name === undefined || (name === 'define' && rest.trim())) return undefined;
  if (!name) return plain(DIRECTIVES, 'directive');
  if (name === 'extension') {
    if (rest.includes(':')) return plain('enable require warn disable', 'keyword');
    return itemsFor(symbols.builtins.filter(({ kind }) => kind === 'extension'));
  }
  if (!/^(if|elif|ifn?def|undef)$/.test(name)) return [];
  const macros = itemsFor(symbols.inScope(word.from).filter(({ kind }) => kind === 'macro'));
  return name.endsWith('if') ? [...macros, ...plain('defined', 'keyword')] : macros;
}

/** @param {Symbols} symbols @param {Span} word @param {number} offset */
function itemsAt(symbols, word, offset) {
  const { code } = symbols;
  const directive = inDirective(symbols, code.slice(lineStart(code, word.from), word.from), word);
  if (directive) return directive;
  const mark = markBefore(code, word.from);
  if (code[mark] === '.') return members(symbols, mark, code.slice(word.from, offset));
  // A name that is being declared is no candidate for itself.
  const declared = symbols.inScope(word.from).filter(({ place }) => !place || symbols.spanOf(place).from !== word.from);
  return itemsFor([...declared, ...symbols.builtins.filter(({ kind }) => kind !== 'extension')]);
}

/** @param {Symbols} symbols @param {number} offset @returns {Completions | undefined} */
export function completionsAt(symbols, offset) {
  const word = wordAround(symbols.text, offset);
  if (/\d/.test(symbols.text.slice(word.from, offset).charAt(0)) || isInComment(symbols.text, offset)) return undefined;
  const items = itemsAt(symbols, word, offset);
  return items.length > 0 ? { ...word, items } : undefined;
}
