// An editor's side of the protocol, for the tests and the benchmark.
/** @import { Diagnostic, Position, TextEdit } from 'vscode-languageserver' */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

export class Editor {
  /** @type {Map<string, TextDocument>} */
  #documents = new Map();
  /** @type {Map<string, { diagnostics: Diagnostic[], version?: number }>} */
  #published = new Map();
  #events = new EventEmitter();
  #folder;

  /** @param {string[]} args for Node @param {string} folder */
  constructor(args, folder) {
    this.#folder = folder;
    this.process = spawn('node', args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    this.connection.onNotification('textDocument/publishDiagnostics', (report) => {
      this.#published.set(report.uri, report);
      this.#events.emit('published');
    });
    this.connection.listen();
  }

  async start() {
    const capabilities = { textDocument: { hover: { contentFormat: ['markdown'] } } };
    await this.connection.sendRequest('initialize', { processId: null, rootUri: this.uri('.'), capabilities });
    await this.connection.sendNotification('initialized', {});
    return this;
  }

  async stop() {
    await this.connection.sendRequest('shutdown');
    this.connection.sendNotification('exit');
    return (await once(this.process, 'exit'))[0];
  }

  /** @param {string} name */
  uri(name) {
    return name.includes(':') ? name : pathToFileURL(path.resolve(this.#folder, name)).href;
  }

  /** @param {string} name */
  document(name) {
    return /** @type {TextDocument} */ (this.#documents.get(name));
  }

  /** @param {string} name @param {string} text */
  open(name, text) {
    const textDocument = { uri: this.uri(name), languageId: 'glsl', version: 1, text };
    this.#documents.set(name, TextDocument.create(textDocument.uri, 'glsl', 1, text));
    this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  /** @param {string} name */
  close(name) {
    this.#documents.delete(name);
    this.connection.sendNotification('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  /** @param {string} name @param {TextEdit[]} edits */
  apply(name, edits) {
    const document = this.document(name);
    const contentChanges = edits.toReversed().map(({ range, newText }) => ({ range, text: newText }));
    const { uri, version } = TextDocument.update(document, contentChanges, document.version + 1);
    this.connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
  }

  /** @param {string} name @param {string} old its first occurrence @param {string} newText */
  replace(name, old, newText) {
    const range = { start: this.position(name, `|${old}`), end: this.position(name, `${old}|`) };
    this.apply(name, [{ range, newText }]);
  }

  /** @param {string} name @param {string} near some of the text, with `|` for the cursor @returns {Position} */
  position(name, near) {
    const at = this.document(name).getText().indexOf(near.replace('|', ''));
    if (at < 0) throw new Error(`${name} has no ${near}`);
    return this.document(name).positionAt(at + near.indexOf('|'));
  }

  /** @param {string} method @param {string} name @param {string} near @returns {Promise<any>} */
  ask(method, name, near, more = {}) {
    const place = { textDocument: { uri: this.uri(name) }, position: this.position(name, near) };
    return this.connection.sendRequest(`textDocument/${method}`, { ...place, ...more });
  }

  /** Waits for those of the text as it stands, and for their number if one is given.
   * @param {string} name @param {number} [count] */
  async diagnostics(name, count) {
    for (;;) {
      const { diagnostics, version } = this.#published.get(this.uri(name)) ?? {};
      const isCurrent = version === this.#documents.get(name)?.version;
      if (diagnostics && isCurrent && diagnostics.length === (count ?? diagnostics.length)) return diagnostics;
      await once(this.#events, 'published', { signal: AbortSignal.timeout(60_000) }).catch(() => {
        throw new Error(`${name} still has ${JSON.stringify(diagnostics)}`);
      });
    }
  }
}
