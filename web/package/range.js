/** A range that starts or ends inside a character takes all of it.
 * @type {typeof import('./index.js').stringRange} */
export function stringRange(source, { offset, length }) {
  let bytes = 0;
  let from = 0;
  let to = 0;
  while (to < source.length && bytes < offset + length) {
    // A lone surrogate is encoded as U+FFFD, which also takes three bytes.
    const code = source.codePointAt(to) ?? 0;
    bytes += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    to += code < 0x10000 ? 1 : 2;
    if (bytes <= offset) from = to;
  }
  return { from, to };
}
