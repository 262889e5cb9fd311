// Diagnostics for a terminal. Nothing from a file or its name may act as a control there.
/** @import { Diagnostic, Place, Step } from '../index.js' */
/** @import { SourceFile } from './files.js' */
import { bytesOf, characterSize } from './names.js';

// How many bytes of a long line are shown on each side of the caret.
const CONTEXT = 100;
const TAB_STOP = 4;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cn}\p{Mn}\p{Me}\p{Zl}\p{Zp}]/u;
const WIDE = /[\p{Script=Han}\p{Emoji_Presentation}\u3000-\u33ff\uac00-\ud7a3\uff01-\uff60]/u;

const STYLES = { strong: '1', error: '1;31', warning: '1;35', note: '1;36', caret: '1;32' };
const COLOUR = process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.NO_COLOR;

/** @param {keyof typeof STYLES} style @param {string} text */
const styled = (style, text) => (COLOUR ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text);
/** @param {number} value @param {number} digits */
const hex = (value, digits) => value.toString(16).toUpperCase().padStart(digits, '0');

class Line {
  text = '';
  width = 0;

  /** @param {string} text */
  add(text, width = text.length) {
    this.text += text;
    this.width += width;
  }

  /** @param {Buffer} bytes */
  show(bytes) {
    for (let at = 0; at < bytes.length;) {
      const size = characterSize(bytes, at);
      const character = bytes.toString('utf8', at, at + (size ?? 0));
      if (!size) this.add(`<${hex(bytes[at], 2)}>`);
      else if (character === '\t') this.add(' '.repeat(TAB_STOP - (this.width % TAB_STOP)));
      else if (INVISIBLE.test(character)) this.add(`<U+${hex(character.codePointAt(0) ?? 0, 4)}>`);
      else this.add(character, WIDE.test(character) ? 2 : 1);
      at += size ?? 1;
    }
    return this;
  }
}

/** @param {string} text */
const strong = (text) => styled('strong', new Line().show(bytesOf(text)).text);

/** @param {string} place @param {Diagnostic['severity']} severity @param {string} message */
export function headline(place, severity, message) {
  return `${strong(`${place}:`)} ${styled(severity, `${severity}:`)} ${strong(message)}`;
}

/** Moves forward by no more than a character's length, whatever the bytes are.
 * @param {Buffer} bytes @param {number} at */
function characterStart(bytes, at) {
  for (let step = 0; step < 3 && (bytes[at] & 0xc0) === 0x80; ++step) ++at;
  return at;
}

/** The source line, and under it a caret with the rest of the range underlined.
 * @param {Buffer} source @param {Place} place */
function excerpt(source, { line: number, column, offset, length }) {
  const endsLine = (/** @type {number} */ at) => at >= source.length || source[at] === 0x0a || source[at] === 0x0d;
  const cut = column - 1 > CONTEXT;
  const start = cut ? characterStart(source, offset - CONTEXT) : offset - (column - 1);
  let end = offset;
  for (const last = characterStart(source, offset + CONTEXT); end < last && !endsLine(end);) ++end;
  const marked = Math.min(characterStart(source, offset + length), end);

  const line = new Line();
  if (cut) line.add('...');
  const caret = line.show(source.subarray(start, offset)).width;
  const underline = '^'.padEnd(line.show(source.subarray(offset, marked)).width - caret, '~');
  line.show(source.subarray(marked, end));
  if (!endsLine(end)) line.add('...');
  const margin = String(number).padStart(5);
  return `${margin} | ${line.text}\n${' '.repeat(margin.length)} | ${' '.repeat(caret)}${styled('caret', underline)}\n`;
}

/** @param {Step} step @param {SourceFile[]} files that it is about */
export function describe(step, files) {
  const texts = step.diagnostics
    .flatMap((first) => [first, ...(first.notes ?? [])])
    .map((diagnostic) => {
      const { severity, message } = diagnostic;
      const name = severity === 'note' ? '' : ` [${diagnostic.name}]`;
      if (!diagnostic.line)
        return `${headline(files.map((file) => file.name).join(', '), severity, message)}${name}\n`;
      const file = files.find(({ stage }) => stage === diagnostic.stage) ?? files[0];
      const place = `${file.name}:${diagnostic.line}:${diagnostic.column}`;
      return `${headline(place, severity, message)}${name}\n${excerpt(file.bytes, diagnostic)}`;
    });
  return texts.join('');
}

/** In ASCII, with U+FFFD for what is not UTF-8 in a name.
 * @param {object} reply */
export function jsonLine(reply) {
  const json = JSON.stringify(reply, (_, value) => (typeof value === 'string' ? bytesOf(value).toString() : value));
  return `${json.replace(/[^ -~]/g, (unit) => `\\u${hex(unit.charCodeAt(0), 4).toLowerCase()}`)}\n`;
}
