// Starts the copy of `glvet lsp` that the extension holds. It never runs a workspace's own, so it needs no trust.
/** @import { ExtensionContext } from 'vscode' */
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';

const SCRIPTS = ['javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'html', 'vue', 'svelte'];

/** @param {ExtensionContext} context */
export async function activate(context) {
  const module = context.asAbsolutePath('server/command/main.js');
  const documentSelector = [
    { language: 'glsl', scheme: 'untitled' },
    ...['glsl', ...SCRIPTS].map((language) => ({ language, scheme: 'file' })),
  ];
  const server = { module, args: ['lsp'], transport: TransportKind.stdio };
  const client = new LanguageClient('glvet', server, { documentSelector });
  context.subscriptions.push(client);
  await client.start();
}
