// From the compact JSON of the calls for editors to objects.
/** @import { Analysis, Mention, ShaderSymbol, Step } from './index.js' */
/** @import { Instance } from './instance.js' */
import { UsageError } from './errors.js';
import { readStep } from './results.js';

/** @typedef {[ShaderSymbol['kind'], string, string, string, number, number, number, number, number]} SymbolRow */
/** @typedef {[offset: number, type: string, struct: number, components: number]} SelectionRow */

/** @param {SymbolRow} row */
function readSymbol([kind, name, type, detail, offset, length, scopeOffset, scopeLength, parent]) {
  /** @type {ShaderSymbol} */
  const symbol = { kind, name, type, detail };
  if (offset >= 0) symbol.place = { offset, length };
  if (scopeOffset >= 0) symbol.scope = { offset: scopeOffset, length: scopeLength };
  if (parent >= 0) symbol.parent = parent;
  return symbol;
}

/** @param {SelectionRow} row */
const readSelection = ([offset, type, struct, components]) =>
  struct < 0 ? { offset, type, components } : { offset, type, components, struct };

/** @param {string} json @returns {Omit<Analysis, keyof Step>} */
function readTable(json) {
  const table = JSON.parse(json);
  /** @type {Mention[]} */
  const mentions = [];
  for (let at = 0; at < table.mentions.length; at += 3) {
    mentions.push({ offset: table.mentions[at], length: table.mentions[at + 1], symbol: table.mentions[at + 2] });
  }
  const selections = table.selections.map(readSelection);
  selections.sort((/** @type {any} */ a, /** @type {any} */ b) => a.offset - b.offset);
  return { ...table, symbols: table.symbols.map(readSymbol), mentions, selections };
}

const TABLE_KEYS = /** @type {const} */ (['version', 'extensions', 'symbols', 'mentions', 'selections', 'complete']);

/** The table is read when it is first used, as most keystrokes want only the diagnostics.
 * @param {Instance} instance @param {number} result @returns {Analysis} */
export function readAnalysis(instance, result) {
  const json = instance.optionalText(instance.c.glvet_result_symbols, result);
  if (json === undefined) throw new UsageError(instance.text(instance.c.glvet_result_log, result).trimEnd());
  /** @type {ReturnType<typeof readTable> | undefined} */
  let table;
  const getters = TABLE_KEYS.map((key) => [key, { enumerable: true, get: () => (table ??= readTable(json))[key] }]);
  return /** @type {Analysis} */ (Object.defineProperties(readStep(instance, result), Object.fromEntries(getters)));
}
