// glvet/editor: what an editor asks of one shader's text. It runs in Node and in pages. index.d.ts describes it.
/** @import * as api from './index.js' */
import { completionsAt } from './completion.js';
import { hoverAt, signaturesAt } from './hover.js';
import { problemsOf } from './problems.js';
import { renameAt } from './rename.js';
import { Symbols } from './symbols.js';

/** @type {typeof api.inspect} */
export function inspect(compiler, stage, text, options = {}) {
  const symbols = new Symbols(compiler, stage, text, options);
  return {
    ok: symbols.analysis.ok,
    problems: problemsOf(symbols),
    hover: (offset) => hoverAt(symbols, offset),
    completions: (offset) => completionsAt(symbols, offset),
    signatures: (offset) => signaturesAt(symbols, offset),
    rename: (offset, name) => renameAt(symbols, offset, name),

    nameAt(offset) {
      const found = symbols.at(offset);
      if (!found) return undefined;
      const { kind, name, detail } = found.meanings[0];
      return { kind, name, detail, ...found.span };
    },

    definition(offset) {
      const place = symbols.at(offset)?.meanings[0].place;
      return place && symbols.spanOf(place);
    },

    references: (offset) => symbols.mentionsOf(symbols.at(offset)?.meanings ?? []),

    outline() {
      const declared = symbols.all.flatMap((symbol) => {
        const { kind, name, detail, place } = symbol;
        return place && (kind === 'block' || symbols.isGlobal(symbol))
          ? { kind, name, detail, ...symbols.spanOf(place) }
          : [];
      });
      return declared.sort((a, b) => a.from - b.from);
    },
  };
}
