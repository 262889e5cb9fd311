/** @import { Tools } from '../tools/module.js' */
import { UsageError } from '../errors.js';
import { bytesOf } from '../tools/names.js';

export const EXIT = { valid: 0, refused: 1, usage: 2, failed: 3 };

/** @param {unknown} error */
export const exitOf = (error) => (error instanceof UsageError ? EXIT.usage : EXIT.failed);
/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {NodeJS.WriteStream} stream @param {string} text from the module, which has made it safe to show */
export function print(stream, text) {
  if (text) stream.write(bytesOf(text));
}

/** @param {Tools} tools @param {unknown} error */
export function complain(tools, error) {
  print(process.stderr, tools.ask(undefined, { ask: 'error', why: messageOf(error) }));
  return exitOf(error);
}
