/** @import { ShaderSymbol } from '../index.js' */
/** @import { Edit, Span } from './index.js' */
/** @import { Symbols } from './symbols.js' */
import { quoted, UsageError } from '../errors.js';
import { lineEnd, lineStart, markBefore, openCall } from './text.js';

/** What must keep one name: overloads, a macro's definitions, and all that one word of a macro's body comes to mean.
 * @param {Symbols} symbols @param {ShaderSymbol} first */
function familyOf(symbols, first) {
  const family = new Set([first]);
  const namesakes = symbols.all.filter(({ name }) => name === first.name);
  const shared = symbols.mentionsOf(namesakes).map(({ from }) => symbols.at(from)?.meanings ?? []);
  const groups = [
    ...shared.filter((meanings) => meanings.length > 1),
    ...['function', 'macro'].map((kind) => namesakes.filter((other) => other.kind === kind && other.place)),
  ];
  for (const member of family) {
    for (const group of groups.filter((it) => it.includes(member))) group.forEach((other) => family.add(other));
  }
  return family;
}

/** Whether the word is a macro's parameter, a layout's key, or on a directive's line that holds no code.
 * @param {string} code @param {string} name @param {number} offset */
function isNoName(code, name, offset) {
  let start = lineStart(code, offset);
  while (/\\(\r\n?|\n)$/.test(code.slice(Math.max(0, start - 3), start))) start = lineStart(code, start - 2);
  const line = code.slice(start, lineEnd(code, offset));
  if (/^\s*#/.test(line) && !/^\s*#\s*define\b/.test(line)) return true;
  if (/^\s*#\s*define\s+\w+\(([^)]*)/.exec(line)?.[1].split(/\W+/).includes(name)) return true;
  return openCall(code, offset)?.name === 'layout' && '(,'.includes(code[markBefore(code, offset)]);
}

/** Where a local may be written: from the header of its function, as another branch may declare it earlier.
 * @param {Symbols} symbols @param {Span} scope */
function reachOfLocal(symbols, scope) {
  const headers = symbols.all.flatMap(({ kind, place }) => (kind === 'function' && place ? symbols.spanOf(place) : []));
  return { ...scope, from: headers.reduce((last, { to }) => (to <= scope.from ? Math.max(last, to) : last), 0) };
}

/** The name's uses that the checker never saw: in inactive branches, in unused macros and in broken statements.
 * @param {Symbols} symbols @param {ShaderSymbol} symbol @param {Set<ShaderSymbol>} family @returns {Span[]} */
function unseenUses(symbols, symbol, family) {
  const { code } = symbols;
  const { name, kind, scope } = symbol;
  const others = symbols.all.filter((other) => other.name === name && !family.has(other));
  const isLocal = scope && !symbols.isGlobal(symbol);
  const reach = isLocal ? reachOfLocal(symbols, symbols.spanOf(scope)) : { from: 0, to: code.length };
  const words = Array.from(code.matchAll(new RegExp(`\\b${name}\\b`, 'g')), ({ index }) => index);
  const uses = words.filter((at) => {
    if (at < reach.from || at > reach.to || symbols.at(at) || isNoName(code, name, at)) return false;
    const isSelected = code[markBefore(code, at)] === '.';
    if (kind === 'field' && !scope) {
      if (!isSelected) return false;
      if (!others.some((other) => other.kind === 'field') && !/^([xyzw]+|[rgba]+|[stpq]+)$/.test(name)) return true;
      throw new UsageError(`code that is inactive or broken has ${quoted(`.${name}`)}, which may not be this field`);
    }
    const innermost = symbols.inScope(at, [...others, symbol])[0];
    return kind === 'macro' || (!isSelected && (!innermost || innermost === symbol));
  });
  return uses.map((from) => ({ from, to: from + name.length }));
}

/** @param {Symbols} before @param {Edit[]} edits in order @param {string} name */
function checkSameMeaning(before, edits, name) {
  const pieces = edits.map(({ to }, index) => before.text.slice(to, edits[index + 1]?.from));
  const after = before.withText([before.text.slice(0, edits[0].from), ...pieces].join(name));
  const [old, errors] = [before, after].map((it) => it.analysis.diagnostics.filter((it) => it.severity === 'error'));
  if (errors.length > old.length) {
    const added = errors.find(({ message }) => !old.some((error) => error.message === message)) ?? errors[0];
    throw new UsageError(`the name ${quoted(name)} would be an error: ${added.message}`);
  }
  const [meant, means] = [before, after].map((it) => it.analysis.mentions.map(({ symbol }) => symbol).join());
  if (meant !== means) throw new UsageError(`the name ${quoted(name)} is in use, so the shader would change`);
}

/** @param {Symbols} symbols @param {number} offset @param {string} name @returns {Edit[]} */
export function renameAt(symbols, offset, name) {
  const symbol = symbols.at(offset)?.meanings[0];
  if (!symbol) throw new UsageError('there is no name here');
  if (!/^[a-z_]\w*$/i.test(name)) throw new UsageError(`${quoted(name)} is not a GLSL name`);
  if (!symbols.analysis.complete) throw new UsageError('the shader has too many names to find them all');
  const family = familyOf(symbols, symbol);
  if ([...family].some(({ place }) => !place)) throw new UsageError(`${quoted(symbol.name)} is built in`);
  const spans = [...symbols.mentionsOf(family), ...unseenUses(symbols, symbol, family)];
  const edits = spans.sort((a, b) => a.from - b.from).map((span) => ({ ...span, text: name }));
  checkSameMeaning(symbols, edits, name);
  return edits;
}
