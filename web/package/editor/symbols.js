// An analysis, with the look-ups that every question shares. Offsets in and out count UTF-16 units.
/** @import { Compiler, Extent, Options, ShaderSymbol, Stage } from '../index.js' */
/** @import { Span } from './index.js' */
/** @typedef {Pick<Compiler, 'analyze' | 'builtins'>} Analyzer */
import { lastAtMost, Offsets } from '../tools/offsets.js';
import { withoutComments } from './text.js';

const MOST_KEPT_LISTS = 16;
/** @type {WeakMap<Analyzer, Map<string, ShaderSymbol[]>>} */
const builtinLists = new WeakMap();

export class Symbols {
  #compiler;
  #stage;
  #options;
  #offsets;
  /** @type {string | undefined} */
  #code;

  /** @param {Analyzer} compiler @param {Stage} stage @param {string} text @param {Options} options */
  constructor(compiler, stage, text, options) {
    this.#compiler = compiler;
    this.#stage = stage;
    this.#options = options;
    // The module is given U+FFFD for a lone surrogate, so the offsets must count that.
    this.text = text.replace(/\p{Cs}/gu, '\ufffd');
    this.#offsets = new Offsets(this.text);
    this.analysis = compiler.analyze(stage, this.text, options);
  }

  get all() {
    return this.analysis.symbols;
  }

  /** The same shader with another text. @param {string} text */
  withText(text) {
    return new Symbols(this.#compiler, this.#stage, text, this.#options);
  }

  /** The text with its comments blanked. */
  get code() {
    return (this.#code ??= withoutComments(this.text));
  }

  get builtins() {
    const lists = builtinLists.get(this.#compiler) ?? new Map();
    builtinLists.set(this.#compiler, lists);
    const key = JSON.stringify([this.#stage, this.#options, this.analysis.version, this.analysis.extensions]);
    if (!lists.has(key)) {
      if (lists.size >= MOST_KEPT_LISTS) lists.clear();
      lists.set(key, this.#compiler.builtins(this.#stage, this.text, this.#options));
    }
    return /** @type {ShaderSymbol[]} */ (lists.get(key));
  }

  /** @param {Extent} extent @returns {Span} */
  spanOf({ offset, length }) {
    return { from: this.#offsets.unitOf(offset), to: this.#offsets.unitOf(offset + length) };
  }

  /** The name that holds or ends at the offset. In a macro's body it may have several meanings.
   * @param {number} offset */
  at(offset) {
    const { mentions } = this.analysis;
    const byte = this.#offsets.byteOf(offset);
    const last = lastAtMost(mentions.length, (index) => mentions[index].offset, byte);
    const mention = mentions[last];
    if (!mention || byte < mention.offset || byte > mention.offset + mention.length) return undefined;
    let first = last;
    while (mentions[first - 1]?.offset === mention.offset) --first;
    const meanings = mentions.slice(first, last + 1).map(({ symbol }) => this.all[symbol]);
    return { span: this.spanOf(mention), meanings };
  }

  /** @param {Iterable<ShaderSymbol>} symbols */
  mentionsOf(symbols) {
    const wanted = new Set(symbols);
    const found = this.analysis.mentions.filter(({ symbol }) => wanted.has(this.all[symbol]));
    return found.filter(({ offset }, index) => offset !== found[index - 1]?.offset).map((it) => this.spanOf(it));
  }

  /** Those whose bare name can be used at the offset, the innermost first.
   * @param {number} offset @param {ShaderSymbol[]} among */
  inScope(offset, among = this.all) {
    const byte = this.#offsets.byteOf(offset);
    const open = among.filter(({ scope }) => scope && scope.offset <= byte && byte <= scope.offset + scope.length);
    return open.sort((a, b) => (b.scope?.offset ?? 0) - (a.scope?.offset ?? 0));
  }

  /** @param {number} dot */
  selectionAt(dot) {
    const byte = this.#offsets.byteOf(dot);
    return this.analysis.selections.find(({ offset }) => offset === byte);
  }

  /** @param {ShaderSymbol} symbol */
  isGlobal({ kind, scope }) {
    if (!scope || kind === 'parameter') return false;
    return kind === 'macro' || scope.offset + scope.length === this.#offsets.byteOf(this.text.length);
  }
}
