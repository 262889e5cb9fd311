// `glvet lsp`: the Language Server Protocol on standard input and output.
/** @import * as lsp from 'vscode-languageserver' */
/** @import { Place } from './answers.js' */
import { UsageError } from '../errors.js';
import { load } from '../node.js';
import { Answers } from './answers.js';
import { diagnosticsOf } from './diagnostics.js';
import { OpenFiles, realPathOfUri } from './documents.js';
import * as protocol from './libraries.js';
import { Workspace } from './workspace.js';

/** @type {lsp.ServerCapabilities} */
const CAPABILITIES = {
  textDocumentSync: { openClose: true, change: protocol.TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  completionProvider: { triggerCharacters: ['.', '#'] },
  signatureHelpProvider: { triggerCharacters: ['(', ','] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  codeActionProvider: { codeActionKinds: [protocol.CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};
const WAIT_MS = 3;
const POLL_MS = 500;
const TOP = { line: 0, character: 0 };

/** @param {{ uri: string }[]} folders */
const pathsOf = (folders) => folders.filter(({ uri }) => uri.startsWith('file:')).map(({ uri }) => realPathOfUri(uri));

/** @param {string} version */
export async function serve(version) {
  const connection = protocol.createConnection(process.stdin, process.stdout);
  const documents = new protocol.TextDocuments(protocol.TextDocument);
  const files = new OpenFiles();
  const workspace = new Workspace(await load({ languages: true }));
  const answers = new Answers(workspace, files);
  /** @type {lsp.ClientCapabilities} */
  let client = {};

  // A check may wait for a module to load, and no text may change under it. So all work takes turns.
  let lastTurn = Promise.resolve();
  /** @template T @param {() => T | Promise<T>} work */
  function inTurn(work) {
    const result = lastTurn.then(work);
    lastTurn = result.then(
      () => {},
      (error) => void (error instanceof UsageError || connection.console.error(String(error?.stack))),
    );
    return result;
  }

  /** By file, the URIs that have diagnostics now or have changed since, and so must hear even if they have none.
   * @type {Map<string, string>} */
  let awaiting = new Map();
  /** @type {Map<string, number>} */
  const versions = new Map();
  async function publish() {
    const found = diagnosticsOf(await workspace.current(), files);
    const marked = new Map(Array.from(found.keys(), (file) => [file, files.uriOf(file)]));
    for (const file of new Set([...awaiting.keys(), ...marked.keys()])) {
      const uri = files.uriOf(file);
      connection.sendDiagnostics({ uri, version: versions.get(file), diagnostics: found.get(file) ?? [] });
      // A file that is opened through a link gets another URI.
      const old = awaiting.get(file);
      if (old && old !== uri) connection.sendDiagnostics({ uri: old, diagnostics: [] });
    }
    awaiting = marked;
  }

  // The wait lets a keystroke's request go first, and takes together the keystrokes that came during a check.
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  function publishSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      inTurn(publish);
    }, WAIT_MS);
  }

  // Not every editor tells a server of changes on the disk, and none of those outside its folders.
  setInterval(() => inTurn(() => workspace.forgetChanged() && publishSoon()), POLL_MS).unref();

  /** @param {() => void} change */
  const changing = (change) => void inTurn(change).then(publishSoon, () => {});

  documents.onDidChangeContent(({ document }) => {
    const [text, number] = [document.getText(), document.version];
    changing(() => {
      const file = files.open(document, workspace.folders[0] ?? process.cwd());
      workspace.setText(file, text);
      versions.set(file, number);
      if (!awaiting.has(file)) awaiting.set(file, document.uri);
    });
  });
  documents.onDidClose(({ document }) =>
    changing(() => {
      const file = files.close(document.uri) ?? '';
      workspace.setText(file, undefined);
      versions.delete(file);
    }),
  );
  documents.onDidOpen(() => changing(() => workspace.forgetAll()));
  documents.onDidSave(() => changing(() => workspace.forgetAll()));

  /** @template T @param {{ textDocument: { uri: string }, position?: lsp.Position }} request
   * @param {(place: Place) => Promise<T>} answer */
  const at = ({ textDocument, position = TOP }, answer) =>
    inTurn(async () => {
      const place = files.placeOf(textDocument.uri, position);
      const result = place ? await answer(place) : null;
      timer?.refresh(); // The answer is written after this turn, and a check must not hold it up.
      return result;
    }).catch((error) => {
      throw new protocol.ResponseError(protocol.LSPErrorCodes.RequestFailed, error.message);
    });

  const takesMarkdown = () => client.textDocument?.hover?.contentFormat?.includes('markdown') ?? false;
  connection.onHover((request) => at(request, (place) => answers.hover(place, takesMarkdown())));
  connection.onCompletion((request) => at(request, (place) => answers.completion(place)));
  connection.onSignatureHelp((request) => at(request, (place) => answers.signatureHelp(place)));
  connection.onDefinition((request) => at(request, (place) => answers.definition(place)));
  connection.onReferences((it) => at(it, (place) => answers.references(place, it.context.includeDeclaration)));
  connection.onPrepareRename((request) => at(request, (place) => answers.prepareRename(place)));
  connection.onRenameRequest((request) => at(request, (place) => answers.rename(place, request.newName)));
  connection.onCodeAction((request) => at(request, (place) => answers.quickFixes(place, request.context.diagnostics)));
  connection.onDocumentSymbol((request) => at(request, (place) => answers.outline(place)));

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    workspace.folders = pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return { capabilities: CAPABILITIES, serverInfo: { name: 'glvet', version } };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      changing(() => {
        const gone = pathsOf(removed);
        workspace.folders = [...workspace.folders.filter((folder) => !gone.includes(folder)), ...pathsOf(added)];
        workspace.forgetAll();
      }),
    );
  });
  documents.listen(connection);
  connection.listen();
}
