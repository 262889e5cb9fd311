// The module counts UTF-8 bytes, and strings and editors count UTF-16 units.

/** The index of the last item that is at most `value`, in a list that rises.
 * @param {number} length @param {(index: number) => number} item @param {number} value */
export function lastAtMost(length, item, value) {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (item(middle) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Offsets {
  /** Where each character that is not ASCII ends, after a first entry of 0. */
  #units = [0];
  #bytes = [0];
  /** @type {number[] | undefined} */
  #lineStarts;
  #text;

  /** @param {string} text in which a byte that is not UTF-8 is a lone surrogate, as names.js makes it */
  constructor(text) {
    this.#text = text;
    let extra = 0;
    for (const { 0: character, index } of text.matchAll(/[^\0-\x7f\udc80-\udcff]/gu)) {
      extra += character.length === 1 && character < '\u0800' ? 1 : 2;
      this.#units.push(index + character.length);
      this.#bytes.push(index + character.length + extra);
    }
  }

  /** @param {number} unit */
  byteOf(unit) {
    const index = lastAtMost(this.#units.length, (at) => this.#units[at], unit);
    return this.#bytes[index] + unit - this.#units[index];
  }

  /** @param {number} byte */
  unitOf(byte) {
    const index = lastAtMost(this.#bytes.length, (at) => this.#bytes[at], byte);
    return Math.min(this.#units[index] + byte - this.#bytes[index], this.#units[index + 1] ?? Infinity);
  }

  /** @param {number} unit */
  positionOf(unit) {
    const starts = (this.#lineStarts ??= [
      0,
      ...Array.from(this.#text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ]);
    const line = lastAtMost(starts.length, (at) => starts[at], unit);
    return { line, character: unit - starts[line] };
  }
}
