import { readFile } from 'node:fs/promises';
import { entryPoints } from './compiler.js';

export { Failure, UsageError } from './errors.js';
export { stringRange } from './range.js';
export const { compile, link, load } = entryPoints(() => readFile(new URL('./glvet.wasm', import.meta.url)));
