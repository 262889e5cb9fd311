// What is shown of a name under the pointer, and of a call whose arguments are being typed.
/** @import { ShaderSymbol } from '../index.js' */
/** @import { Hover, Signatures } from './index.js' */
/** @import { Symbols } from './symbols.js' */
import { commentOn, isInComment, openCall } from './text.js';

/** @param {Symbols} symbols @param {ShaderSymbol} symbol */
function about(symbols, { kind, name, place, parent }) {
  const owner = parent === undefined ? '' : symbols.all[parent].name;
  if (kind === 'parameter') return owner && `A parameter of ${owner}`;
  if (place) return commentOn(symbols.text, symbols.code, symbols.spanOf(place).from);
  if (kind === 'swizzle') return '';
  if (kind === 'macro') return 'A predefined macro';
  const count = symbols.builtins.filter((other) => other.name === name).length;
  return count > 1 ? `A built-in ${kind}, with ${count} overloads` : `A built-in ${kind}`;
}

/** @param {Symbols} symbols @param {number} offset @returns {Hover | undefined} */
export function hoverAt(symbols, offset) {
  const found = symbols.at(offset);
  if (!found) return undefined;
  const code = [...new Set(found.meanings.map(({ detail }) => detail))].join('\n');
  return { ...found.span, code, about: about(symbols, found.meanings[0]) };
}

/** @param {ShaderSymbol} symbol a function, a macro or a struct */
function signatureOf({ kind, name, detail }) {
  const code = kind === 'struct' ? detail.replace(/^struct (\w+) \{ (.*); \}$/, '$1($2)').replaceAll(';', ',') : detail;
  const opening = code.indexOf(`${name}(`);
  if (opening < 0) return [];
  const start = opening + name.length + 1;
  const listed = code.slice(start, code.indexOf(')', start)).matchAll(/[^, ][^,]*/g);
  const parameters = Array.from(listed, (it) => ({ from: start + it.index, to: start + it.index + it[0].length }));
  return [{ code, parameters }];
}

/** @param {Symbols} symbols @param {number} offset @returns {Signatures | undefined} */
export function signaturesAt(symbols, offset) {
  const call = isInComment(symbols.text, offset) ? undefined : openCall(symbols.code, offset);
  if (!call) return undefined;
  const isNamed = (/** @type {ShaderSymbol} */ { name }) => name === call.name;
  const named = [
    ...symbols.inScope(offset, symbols.all.filter(isNamed)).reverse(),
    ...symbols.builtins.filter(isNamed),
  ];
  const overloads = named.flatMap(signatureOf);
  if (overloads.length === 0) return undefined;
  const chosen = symbols.at(call.from)?.meanings[0].detail;
  const fitting = overloads.filter(({ parameters }) => parameters.length > call.commas);
  const best = fitting.find(({ code }) => code === chosen) ?? fitting[0] ?? overloads[0];
  return { overloads, overload: overloads.indexOf(best), argument: call.commas };
}
