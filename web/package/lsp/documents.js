// Between the protocol's URIs and positions, and real paths and offsets.
/** @import * as lsp from 'vscode-languageserver' */
/** @import { TextDocument } from 'vscode-languageserver-textdocument' */
/** @import { Location } from '../tools/index.js' */
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { realPathOf } from '../tools/disk.js';

/** @param {string} uri */
export const realPathOfUri = (uri) => realPathOf(fileURLToPath(uri)) || fileURLToPath(uri);

/** Locations count from after a byte order mark, and an editor that sends one counts it.
 * @param {TextDocument | undefined} document */
const markLength = (document) => (document?.getText().startsWith('\ufeff') ? 1 : 0);

export class OpenFiles {
  /** By URI. A file's path is fixed when it is opened, so that it outlasts the file or a link to it.
   * @type {Map<string, string>} */
  #paths = new Map();
  /** By real path. @type {Map<string, TextDocument>} */
  #documents = new Map();

  /** @param {TextDocument} document @param {string} folder where a text that has no file is taken to lie */
  open(document, folder) {
    const { uri } = document;
    const unsaved = path.join(folder, `${encodeURIComponent(uri)}.glsl`);
    const file = this.#paths.get(uri) ?? (uri.startsWith('file:') ? realPathOfUri(uri) : unsaved);
    this.#paths.set(uri, file);
    this.#documents.set(file, document);
    return file;
  }

  /** @param {string} uri */
  close(uri) {
    const file = this.#paths.get(uri);
    this.#paths.delete(uri);
    if (file) this.#documents.delete(file);
    return file;
  }

  /** None if the document is not open. @param {string} uri @param {lsp.Position} position */
  placeOf(uri, position) {
    const file = this.#paths.get(uri);
    const document = this.#documents.get(file ?? '');
    return file && document
      ? { file, offset: Math.max(0, document.offsetAt(position) - markLength(document)) }
      : undefined;
  }

  /** @param {string} file */
  uriOf(file) {
    return this.#documents.get(file)?.uri ?? pathToFileURL(file).href;
  }

  /** @param {Location} location @returns {lsp.Range} */
  rangeOf({ file, start, end }) {
    const shift = start.line === 0 ? markLength(this.#documents.get(file)) : 0;
    const shifted = (/** @type {lsp.Position} */ it) =>
      it.line > 0 ? it : { line: 0, character: it.character + shift };
    return { start: shifted(start), end: shifted(end) };
  }

  /** @param {Location} location @returns {lsp.Location} */
  locationOf(location) {
    return { uri: this.uriOf(location.file), range: this.rangeOf(location) };
  }
}
