/** @import { Diagnostic } from '../index.js' */
/** @import { Fix, Note, Problem } from './index.js' */
/** @import { Symbols } from './symbols.js' */

/** @param {Symbols} symbols @param {Diagnostic} diagnostic @returns {Note} */
function noteOf(symbols, diagnostic) {
  const { name, message } = diagnostic;
  return { name, message, ...(diagnostic.offset !== undefined && { span: symbols.spanOf(diagnostic) }) };
}

/** @param {Symbols} symbols @param {Diagnostic} diagnostic @returns {Fix[]} */
function fixesIn(symbols, diagnostic) {
  const { replacement } = diagnostic;
  if (!replacement || diagnostic.offset === undefined) return [];
  const { from, to } = symbols.spanOf(diagnostic);
  const lineBreak = /\r\n?|\n/.exec(symbols.text)?.[0] ?? '\n';
  const title = `${from === to ? 'Add' : 'Change to'} '${replacement.trim()}'`;
  return [{ title, from, to, text: replacement.replaceAll('\n', lineBreak) }];
}

/** @param {Symbols} symbols @returns {Problem[]} */
export function problemsOf(symbols) {
  return symbols.analysis.diagnostics.map((diagnostic) => {
    const notes = diagnostic.notes ?? [];
    return {
      ...noteOf(symbols, diagnostic),
      severity: diagnostic.severity,
      notes: notes.map((note) => noteOf(symbols, note)),
      fixes: [diagnostic, ...notes].flatMap((it) => fixesIn(symbols, it)),
    };
  });
}
