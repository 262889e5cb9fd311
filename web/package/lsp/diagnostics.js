// The checks' findings, as the protocol's diagnostics for each file.
/** @import * as lsp from 'vscode-languageserver' */
/** @import { Finding, Location } from '../tools/index.js' */
/** @import { OpenFiles } from './documents.js' */
/** @import { Unit } from './unit.js' */
import path from 'node:path';
import { withoutFlags } from '../tools/index.js';
import { DiagnosticSeverity } from './libraries.js';
import { isInFile } from './navigation.js';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};

/** @param {string} file @returns {Location} */
function topOf(file) {
  const start = { line: 0, character: 0 };
  return { file, from: 0, to: 0, start, end: start };
}

/** Each finding, with a place in a file. An error in an included file is repeated at the outermost include.
 * @param {Unit} unit @returns {(Finding & { location: Location })[]} */
function placedFindings({ file, findings, problem }) {
  // A script that can't be parsed is being typed, and its own language's server says so.
  if (problem && !problem.message.startsWith('cannot parse')) {
    return [{ severity: 'error', name: 'not-checked', message: problem.message, location: topOf(file), notes: [] }];
  }
  return findings.flatMap((finding) => {
    const { location = topOf(file), message, notes } = finding;
    const include = notes.findLast(({ name }) => name === 'included-from')?.location;
    const elsewhere = `in ${path.basename(location.file)}: ${message}`;
    if (!isInFile(location)) return [{ ...finding, message: elsewhere, location: topOf(file) }];
    if (!include || !isInFile(include) || finding.severity !== 'error') return [{ ...finding, location }];
    const echo = { ...finding, message: elsewhere, location: include, notes: [{ ...finding, location }] };
    return [{ ...finding, location }, echo];
  });
}

/** @param {Unit[]} units @param {OpenFiles} files @returns {Map<string, lsp.Diagnostic[]>} by real path */
export function diagnosticsOf(units, files) {
  /** @type {Map<string, lsp.Diagnostic[]>} */
  const byFile = new Map();
  const seen = new Set();
  for (const { severity, name, message, location, notes } of units.flatMap(placedFindings)) {
    // Shaders that share a file find the same faults in it.
    if (seen.size === seen.add(JSON.stringify([location.file, location.from, message])).size) continue;
    const relatedInformation = notes.map((note) => ({
      message: note.message,
      location: files.locationOf(note.location && isInFile(note.location) ? note.location : location),
    }));
    if (!byFile.has(location.file)) byFile.set(location.file, []);
    byFile.get(location.file)?.push({
      source: 'glvet',
      severity: SEVERITIES[severity],
      code: name,
      message: withoutFlags(message),
      range: files.rangeOf(location),
      relatedInformation,
    });
  }
  return byFile;
}
