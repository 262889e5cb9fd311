// A JavaScript, TypeScript or HTML file, parsed. Every offset is the file's own.
/** @import { NodePath } from '@babel/traverse' */
/** @import { ParserPlugin } from '@babel/parser' */
/** @import { DefaultTreeAdapterTypes as Html } from 'parse5' */
/** @typedef {{ id: string, type: string, from: number, to: number }} Element a script that holds no JavaScript */
/** @typedef {{ name: string, text: string, programs: NodePath[], elements: Element[] }} Document */
import path from 'node:path';
import { quoted, UsageError } from '../../errors.js';
import { parsePage, parseScript, traverse } from './parsers.js';

const PAGE_ENDING = /\.(html?|vue|svelte)$/i;
const SCRIPT_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma|type)script|text\/(babel|jsx))$/;

/** @param {string} language a file's ending, or a script's `lang` @returns {ParserPlugin[]} */
function pluginsFor(language) {
  if (/^[cm]?ts$/.test(language)) return ['typescript', 'decorators-legacy'];
  return [language === 'tsx' ? 'typescript' : 'flow', 'jsx', 'decorators-legacy'];
}

/** @param {Document} document @param {number} from @param {number} to @param {string} language */
function addProgram(document, from, to, language) {
  const before = document.text.slice(0, from).split('\n');
  try {
    const tree = parseScript(document.text.slice(from, to), {
      sourceType: 'unambiguous',
      errorRecovery: true,
      plugins: pluginsFor(language),
      startIndex: from,
      startLine: before.length,
      startColumn: before.at(-1)?.length,
    });
    traverse(tree, {
      Program(program) {
        document.programs.push(program);
        program.stop();
      },
    });
  } catch (error) {
    throw new UsageError(`cannot parse ${quoted(document.name)}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Document} document */
function addScripts(document) {
  /** @type {Html.Node[]} */
  const pending = [parsePage(document.text, { sourceCodeLocationInfo: true })];
  for (let node; (node = pending.pop());) {
    const children = 'content' in node ? node.content.childNodes : 'childNodes' in node ? node.childNodes : [];
    for (const child of children.toReversed()) pending.push(child);
    const place = children[0]?.sourceCodeLocation;
    if (!('tagName' in node) || node.tagName !== 'script' || !place) continue;
    const { id = '', type = '', lang = 'js' } = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const [from, to, kind] = [place.startOffset, place.endOffset, type.trim().toLowerCase()];
    if (SCRIPT_TYPE.test(kind)) addProgram(document, from, to, lang);
    else document.elements.push({ id, type: kind, from, to });
  }
}

/** @param {string} name @param {string} text */
export function parseDocument(name, text) {
  /** @type {Document} */
  const document = { name, text, programs: [], elements: [] };
  if (PAGE_ENDING.test(name)) addScripts(document);
  else addProgram(document, 0, text.length, path.extname(name).slice(1).toLowerCase());
  return document;
}
