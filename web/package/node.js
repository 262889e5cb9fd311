import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { entryPoints } from './loading.js';

export { Failure, UsageError } from './errors.js';
export { stringRange } from './range.js';
export const { compile, link, load } = entryPoints({ read: readFile, readNow: readFileSync });
