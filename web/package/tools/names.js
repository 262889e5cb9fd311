// A file's name is bytes. Here it is a string in which each byte that is not UTF-8 is a lone surrogate, U+DC80 to
// U+DCFF, so that the file can still be opened and its name spelled out.
import { isUtf8 } from 'node:buffer';

const STRAY_BYTE = /([\udc80-\udcff])/u;

/** The length of the character that starts at `at`, unless that is not UTF-8.
 * @param {Buffer} bytes @param {number} at */
export const characterSize = (bytes, at) => [1, 2, 3, 4].find((count) => isUtf8(bytes.subarray(at, at + count)));

/** @param {Buffer} bytes */
export function nameOf(bytes) {
  if (isUtf8(bytes)) return bytes.toString();
  let name = '';
  for (let at = 0; at < bytes.length;) {
    const size = characterSize(bytes, at);
    name += size ? bytes.toString('utf8', at, at + size) : String.fromCharCode(0xdc00 + bytes[at]);
    at += size ?? 1;
  }
  return name;
}

/** @param {string} text a name, or a message that holds one */
export function bytesOf(text) {
  const parts = text.split(STRAY_BYTE);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - 0xdc00) : Buffer.from(part))));
}
