// The value of an expression, where it can be known without running anything.
/** @import { NodePath } from '@babel/traverse' */
/** @import { Document, Element } from './document.js' */
/** @typedef {NodePath<any>} Path */
/** @typedef {{ name: string, text: string }} File */
/** @typedef {{ file: File, from: number, to: number, text: string }} Part text, and what spells it in a file */
/** @typedef {Part[] | number | boolean | undefined} Value a string is its parts; undefined can't be known */
import { parseDocument } from './document.js';
import { textOf } from './edits.js';

const LONGEST_TEXT = 2 ** 25;
const MOST_STEPS = 200_000;
const DEEPEST = 500;
const WRAPPERS = /^(TS(As|Satisfies|NonNull)Expression|TSTypeAssertion|TypeCastExpression|ParenthesizedExpression)$/;
const SCRIPT_ENDING = /\.[cm]?[jt]sx?$/;
const ESCAPE = /\\(u\{[\da-f]+\}|u[\da-f]{4}|x[\da-f]{2}|\r\n|[^])/gi;
/** @type {Record<string, string>} */
const ESCAPED = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '', '\r': '', '\r\n': '' };

/** @param {Path} path @param {string} key */
export const child = (path, key) => /** @type {Path} */ (path.get(key));
/** @param {Path} path @param {string} key */
export const children = (path, key) => /** @type {Path[]} */ (path.get(key));
/** @param {Path} path */
export const isWrapper = (path) => WRAPPERS.test(path.type);

/** The name of a variable or a property, or the last name of `a.b` or `a['b']`.
 * @param {any} node @returns {string} */
export function nameOf(node) {
  const key = node?.property ?? node?.key;
  if (!key) return node?.name ?? '';
  return String((node.computed ? key.value : (key.name ?? key.value)) ?? '');
}

/** Drops blanks at the start.
 * @param {Part[]} parts @returns {Part[]} */
export function trimStart(parts) {
  const index = parts.findIndex((part) => /\S/.test(part.text));
  if (index < 0) return parts;
  const first = parts[index];
  const text = first.text.trimStart();
  const isCopy = first.to - first.from === first.text.length;
  return [{ ...first, text, from: isCopy ? first.to - text.length : first.from }, ...parts.slice(index + 1)];
}

/** The inside of a literal. Each escape is a part of its own, so that the rest maps one to one.
 * @param {File} file @param {number} from @param {number} to */
function literalParts(file, from, to) {
  const copy = (/** @type {number} */ start, /** @type {number} */ end) => {
    return { file, from: start, to: end, text: file.text.slice(start, end) };
  };
  const parts = [];
  let done = from;
  for (const { 0: escape, 1: code, index } of file.text.slice(from, to).matchAll(ESCAPE)) {
    const digits = /^[ux]\{?(\w+)/.exec(code)?.[1];
    const text = digits ? String.fromCodePoint(Math.min(parseInt(digits, 16), 0x10ffff)) : (ESCAPED[code] ?? code);
    parts.push(copy(done, from + index), { file, from: from + index, to: (done = from + index + escape.length), text });
  }
  return [...parts, copy(done, to)];
}

export class Constants {
  /** Every node that an evaluation has passed. */
  visited = new Set();
  /** @type {Map<unknown, Document>} */
  #documents = new Map();
  /** @type {Map<string, Document | File | undefined>} */
  #imports = new Map();
  #readImport;
  #steps = 0;

  /** @param {Document} document @param {(from: string, specifier: string) => File | undefined} readImport */
  constructor(document, readImport) {
    this.#readImport = readImport;
    this.#adopt(document);
  }

  /** @param {Document} document */
  #adopt(document) {
    for (const program of document.programs) this.#documents.set(program.node, document);
    return document;
  }

  /** @param {Path} path */
  documentOf(path) {
    return /** @type {Document} */ (this.#documents.get(path.scope.getProgramParent().block));
  }

  /** @param {Path} declaration of an import @returns {Document | File | undefined} */
  #imported(declaration) {
    const [from, specifier] = [this.documentOf(declaration).name, declaration.node.source.value];
    const key = `${from}\0${specifier}`;
    if (!this.#imports.has(key)) {
      const file = this.#readImport(from, specifier);
      const known = [...this.#documents.values()].find((document) => document.name === file?.name);
      const isScript = file && SCRIPT_ENDING.test(file.name);
      this.#imports.set(key, isScript ? (known ?? this.#adopt(parseDocument(file.name, file.text))) : file);
    }
    return this.#imports.get(key);
  }

  /** @param {Document} document @param {string} name @returns {Path | undefined} */
  #exported(document, name) {
    for (const statement of children(document.programs[0], 'body')) {
      if (statement.type === 'ExportDefaultDeclaration' && name === 'default') return child(statement, 'declaration');
      if (statement.type !== 'ExportNamedDeclaration' || statement.node.source) continue;
      const specifier = children(statement, 'specifiers').find(({ node }) => nameOf(node.exported) === name);
      if (specifier) return child(specifier, 'local');
      if (statement.node.declaration?.type !== 'VariableDeclaration') continue;
      const declarator = children(statement, 'declaration.declarations').find(({ node }) => node.id.name === name);
      if (declarator) return child(declarator, 'id');
    }
    return undefined;
  }

  /** The property of an object literal. A spread after it could replace it.
   * @param {Path | File | undefined} object @param {string} name @returns {Path | undefined} */
  property(object, name) {
    if (!object || !('node' in object) || object.type !== 'ObjectExpression') return undefined;
    const last = children(object, 'properties').findLast(({ node }) => !node.key || nameOf(node) === name);
    return last?.type === 'ObjectProperty' ? child(last, 'value') : undefined;
  }

  /** Follows names, imports and properties to the expression, or the imported file, that gives them their value.
   * @param {Path | undefined} path @returns {Path | File | undefined} */
  resolve(path, depth = 0) {
    if (!path?.node || depth > DEEPEST) return undefined;
    this.visited.add(path.node);
    if (isWrapper(path)) return this.resolve(child(path, 'expression'), depth + 1);
    if (path.type === 'MemberExpression') {
      const value = this.property(this.resolve(child(path, 'object'), depth + 1), nameOf(path.node));
      return value ? this.resolve(value, depth + 1) : path;
    }
    if (path.type !== 'Identifier') return path;
    const binding = path.scope.getBinding(path.node.name);
    if (!binding || (!binding.constant && binding.kind !== 'module')) return undefined;
    const source = /** @type {Path} */ (binding.path);
    if (source.type === 'VariableDeclarator') {
      return source.node.id.type === 'Identifier' ? this.resolve(child(source, 'init'), depth + 1) : undefined;
    }
    if (source.type !== 'ImportSpecifier' && source.type !== 'ImportDefaultSpecifier') return undefined;
    const module = this.#imported(/** @type {Path} */ (source.parentPath));
    if (!module || !('programs' in module)) return module;
    return this.resolve(this.#exported(module, nameOf(source.node.imported) || 'default'), depth + 1);
  }

  /** The script that `document.getElementById('name').textContent` and its like read.
   * @param {Path} member @returns {Element | undefined} */
  elementRead(member) {
    if (!/^(text|textContent|innerText|innerHTML)$/.test(nameOf(member.node))) return undefined;
    const call = this.resolve(child(member, 'object'));
    if (!call || !('node' in call) || call.type !== 'CallExpression') return undefined;
    const prefix = { getElementById: '', querySelector: '#' }[nameOf(call.node.callee)];
    const selector = call.node.arguments[0]?.value;
    return this.documentOf(member).elements.find(({ id }) => prefix !== undefined && prefix + id === selector);
  }

  /** Authors start a script's text on a line of its own, and loaders trim that.
   * @param {Document} file @param {Element} element */
  elementParts(file, element) {
    this.visited.add(element);
    return trimStart([{ file, from: element.from, to: element.to, text: file.text.slice(element.from, element.to) }]);
  }

  /** @param {Path | undefined} path @returns {Value} */
  evaluate(path) {
    this.#steps = 0;
    return this.#value(path, 0);
  }

  /** @param {Path | undefined} given @param {number} depth @returns {Value} */
  #value(given, depth) {
    const path = depth > DEEPEST || ++this.#steps > MOST_STEPS ? undefined : this.resolve(given);
    if (!path) return undefined;
    if (!('node' in path)) return [{ file: path, from: 0, to: path.text.length, text: path.text }];
    const { node } = path;
    const file = this.documentOf(path);
    const value = (/** @type {string} */ key) => this.#value(child(path, key), depth + 1);
    switch (node.type) {
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'StringLiteral':
        return literalParts(file, node.start + 1, node.end - 1);
      case 'TaggedTemplateExpression':
        return /^(glsl|glslify|vert|frag)$/i.test(nameOf(node.tag)) ? value('quasi') : undefined;
      case 'TemplateLiteral': {
        const holes = children(path, 'expressions').map((hole) => this.#text(hole, depth + 1));
        const texts = children(path, 'quasis').map(({ node: { start, end } }) => literalParts(file, start, end));
        return concatenated(texts.flatMap((text, index) => (index === 0 ? [text] : [holes[index - 1], text])));
      }
      case 'UnaryExpression': {
        const operand = value('argument');
        return node.operator === '-' && typeof operand === 'number' ? -operand : undefined;
      }
      case 'BinaryExpression':
        return this.#binary(path, depth);
      case 'ConditionalExpression': {
        const test = value('test');
        return typeof test === 'boolean' ? value(test ? 'consequent' : 'alternate') : undefined;
      }
      case 'MemberExpression': {
        const element = this.elementRead(path);
        if (element) return this.elementParts(file, element);
        const ofMath = isGlobalMath(child(path, 'object')) && Reflect.get(Math, nameOf(node));
        if (typeof ofMath === 'number') return ofMath;
        const isChunk = nameOf(node.object) === 'ShaderChunk' && /^\w+$/.test(nameOf(node));
        return isChunk ? spelled(file, node, `\n#include <${nameOf(node)}>\n`) : undefined;
      }
      case 'CallExpression':
        return this.#call(path, depth);
      default:
        return undefined;
    }
  }

  /** @param {Path} path @param {number} depth */
  #text(path, depth, value = this.#value(path, depth)) {
    return value === undefined || Array.isArray(value) ? value : spelled(this.documentOf(path), path.node, `${value}`);
  }

  /** @param {Path} path @param {number} depth @returns {Value} */
  #binary(path, depth) {
    // A long sum of lines leans to the left, and is walked in a loop.
    const sums = [path];
    while (sums[sums.length - 1].node.left.type === 'BinaryExpression') sums.push(child(sums[sums.length - 1], 'left'));
    let left = this.#value(child(sums[sums.length - 1], 'left'), depth + 1);
    for (const sum of sums.reverse()) {
      const right = this.#value(child(sum, 'right'), depth + 1);
      const { operator } = sum.node;
      if (typeof left === 'number' && typeof right === 'number') {
        left = { '+': left + right, '-': left - right, '*': left * right, '/': left / right }[String(operator)];
      } else if (operator === '+' && left !== undefined && right !== undefined && [left, right].some(Array.isArray)) {
        left = concatenated([
          this.#text(child(sum, 'left'), depth, left),
          this.#text(child(sum, 'right'), depth, right),
        ]);
      } else {
        left = undefined;
      }
    }
    return left;
  }

  /** @param {Path} path @param {number} depth @returns {Value} */
  #call(path, depth) {
    const method = nameOf(path.node.callee);
    const [first] = children(path, 'arguments');
    const argument = first && this.#value(first, depth + 1);
    if (/^glsl(ify)?$/.test(method)) return argument;
    if (path.node.callee.type === 'Identifier' && !first)
      return this.#value(returnedBy(child(path, 'callee')), depth + 1);
    if (path.node.callee.type !== 'MemberExpression' || (first && argument === undefined)) return undefined;
    if (method === 'join') {
      const list = this.resolve(child(path, 'callee.object'));
      if (!list || !('node' in list) || list.type !== 'ArrayExpression' || !Array.isArray(argument)) return undefined;
      // A separator stands at the end of the line before it, where an error at the line's end belongs.
      const [file, separator] = [this.documentOf(list), textOf(argument)];
      const lines = children(list, 'elements').flatMap((line) => {
        const end = { start: line.node?.end - 1, end: line.node?.end - 1 };
        return [this.#text(line, depth + 1), spelled(file, end, separator)];
      });
      return concatenated(lines.slice(0, -1));
    }
    const object = this.#value(child(path, 'callee.object'), depth + 1);
    if (Array.isArray(object) && /^trim(Start|Left)?$/.test(method)) return trimStart(object);
    const digits = argument ?? 0;
    if (method !== 'toFixed' || typeof object !== 'number' || typeof digits !== 'number') return undefined;
    return digits >= 0 && digits <= 100 ? spelled(this.documentOf(path), path.node, object.toFixed(digits)) : undefined;
  }
}

/** @param {Path} path */
const isGlobalMath = (path) => path.node.name === 'Math' && !path.scope.getBinding('Math');

/** The result of a function that has no parameter and does nothing but return.
 * @param {Path} name @returns {Path | undefined} */
function returnedBy(name) {
  const binding = name.scope.getBinding(name.node.name);
  if (!binding?.constant) return undefined;
  /** @type {Path} */
  const source = binding.path.type === 'VariableDeclarator' ? child(binding.path, 'init') : binding.path;
  const { params, async, generator, body } = source.node ?? {};
  if (params?.length !== 0 || async || generator || !body) return undefined;
  if (body.type !== 'BlockStatement') return child(source, 'body');
  return body.body[0]?.type === 'ReturnStatement' ? child(source, 'body.body.0.argument') : undefined;
}

/** @param {File} file @param {{ start: number, end: number }} node @param {string} text @returns {Part[]} */
function spelled(file, node, text) {
  return [{ file, from: node.start, to: node.end, text }];
}

/** @param {(Part[] | undefined)[]} texts */
function concatenated(texts) {
  if (texts.includes(undefined)) return undefined;
  const parts = /** @type {Part[][]} */ (texts).flat();
  const length = parts.reduce((sum, part) => sum + part.text.length, 0);
  return length > LONGEST_TEXT || parts.length > MOST_STEPS ? undefined : parts;
}
