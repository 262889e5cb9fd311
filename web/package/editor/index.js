// glvet/editor: what an editor asks of one shader's text. It runs in Node and in pages. index.d.ts describes it.
/** @import * as api from './index.js' */
/** @import { ShaderSymbol } from '../index.js' */
import { completionsAt } from './completion.js';
import { hoverAt, signaturesAt } from './hover.js';
import { problemsOf } from './problems.js';
import { renameAt } from './rename.js';
import { Symbols } from './symbols.js';

/** @type {typeof api.inspect} */
export function inspect(compiler, stage, text, options = {}) {
  const symbols = new Symbols(compiler, stage, text, options);
  /** @param {ShaderSymbol} symbol @param {api.Span} span @returns {api.Declaration} */
  function declarationOf({ kind, name, detail, parent }, span) {
    return { kind, name, detail, ...span, ...(parent !== undefined && { owner: symbols.all[parent].name }) };
  }

  return {
    ok: symbols.analysis.ok,
    problems: problemsOf(symbols),
    hover: (offset) => hoverAt(symbols, offset),
    completions: (offset) => completionsAt(symbols, offset),
    signatures: (offset) => signaturesAt(symbols, offset),
    rename: (offset, name) => renameAt(symbols, offset, name),

    nameAt(offset) {
      const found = symbols.at(offset);
      return found && declarationOf(found.meanings[0], found.span);
    },

    definition(offset) {
      const place = symbols.at(offset)?.meanings[0].place;
      return place && symbols.spanOf(place);
    },

    references: (offset) => symbols.mentionsOf(symbols.at(offset)?.meanings ?? []),

    outline() {
      const declared = symbols.all.flatMap((symbol) => {
        const owner = symbol.kind === 'field' ? symbols.all[symbol.parent ?? -1] : symbol;
        const isListed = owner && (owner.kind === 'block' || symbols.isGlobal(owner));
        return symbol.place && isListed ? declarationOf(symbol, symbols.spanOf(symbol.place)) : [];
      });
      return declared.sort((a, b) => a.from - b.from);
    },
  };
}
