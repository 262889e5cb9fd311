// From a batch request's keys to the C API's setters, by the library's table of options.
/** @import { Catalog, OptionRow, Options, OptionsInEffect, Source } from './index.js' */
/** @import { Instance } from './instance.js' */
import { quoted, unknown, UsageError } from './errors.js';

// The numbers are those of glvet.h, which never change.
const SCOPES = /** @type {const} */ (['preprocess', 'compile', 'link', 'code']);
const SHAPES = /** @type {const} */ (['one', 'list', 'map']);
const TYPES = /** @type {const} */ (['text', 'boolean', 'integer', 'range']);

/** @param {Instance} instance @param {number} index @returns {OptionRow} */
function readOptionRow(instance, index) {
  const { c } = instance;
  const [key, flag, offFlag, syntax, implied, noun, rule, help] = [0, 1, 2, 3, 4, 5, 6, 7].map((column) =>
    instance.text(c.glvet_option_text, index, column),
  );
  const [scope, shape, type, lenient] = [8, 9, 10, 11].map((column) => Number(c.glvet_option_number(index, column)));
  const [names, choices] = [12, 13].map((column) => instance.words(c.glvet_option_word, index, column));
  const kind = { scope: SCOPES[scope], shape: SHAPES[shape], type: TYPES[type], ignoresUnknown: lenient !== 0 };
  return { key, flag, offFlag, syntax, implied, noun, rule, help, ...kind, names, choices };
}

/** @param {Instance} instance @returns {Catalog} */
export function readCatalog(instance) {
  const { c } = instance;
  const [extensions, limits, presets, targets, switches, summaries, switchGroups] = [0, 1, 2, 3, 4, 5, 6].map((which) =>
    instance.words(c.glvet_catalog_entry, which),
  );
  return {
    version: instance.textAt(c.glvet_version()),
    extensions,
    limits,
    presets,
    targets,
    switches: Object.fromEntries(switches.map((name, index) => [name, summaries[index]])),
    switchGroups,
    options: Array.from({ length: c.glvet_option_count() }, (_, index) => readOptionRow(instance, index)),
  };
}

/** @param {string} text @param {number} at @returns {number} the next place that is no blank and in no comment */
function skipBlanks(text, at) {
  const blank = /[ \t-\r]+|\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)/y;
  for (blank.lastIndex = at; blank.test(text);) at = blank.lastIndex;
  return at;
}

/** Lenient on purpose: WebGL 2 is the spec that can say what is wrong with a misplaced or unknown 3.x version.
 * @param {Source} source */
function asksForEs3(source) {
  const text = typeof source === 'string' ? source : new TextDecoder('utf-8', { ignoreBOM: true }).decode(source);
  let at = 0;
  return ['#', 'version', '3'].every((part) => {
    at = skipBlanks(text, at) + part.length;
    return text.startsWith(part, at - part.length);
  });
}

/** @param {string} what @param {(value: unknown) => boolean} holds */
function checker(what, holds) {
  /** @template T @param {string} key @param {T} value */
  return (key, value) => {
    if (!holds(value)) throw new UsageError(`${quoted(key)} must be ${what}`);
    return value;
  };
}
const object = checker('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));
const list = checker('a list', Array.isArray);
const VALUES = {
  text: checker('a string', (value) => typeof value === 'string'),
  boolean: checker('true or false', (value) => typeof value === 'boolean'),
  integer: checker('an integer', Number.isSafeInteger),
  range: checker('two numbers', (ends) => Array.isArray(ends) && ends.length === 2 && ends.every(Number.isFinite)),
};

/** Gives a map's entries in the order of the option's names, where a group comes before its switches.
 * @param {OptionRow} row @param {any} given @returns {[name: string, value: any][]} */
function valuesOf({ key, shape, names, ignoresUnknown }, given) {
  if (shape === 'one') return [['', given]];
  if (shape === 'list') return Array.from(list(key, given), (value) => ['', value]);
  return Object.entries(object(key, given))
    .filter(([name]) => !ignoresUnknown || names.includes(name))
    .sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

/** Why the library refused a value.
 * @param {OptionRow} row @param {string} name @param {any} value */
function complaint({ noun, shape, type, rule, names, choices }, name, value) {
  if (names.length > 0 && !names.includes(name)) return unknown(noun, name, names);
  if (choices.length > 0 && !choices.includes(value)) return unknown(noun, value, choices);
  const subject = `the ${noun}${shape === 'map' ? ` ${quoted(name)}` : ''}`;
  const isOutOfRange = type === 'integer' && !rule;
  return new UsageError(isOutOfRange ? `${value} is out of range for ${subject}` : `cannot set ${subject}: ${rule}`);
}

/** @param {Instance} instance @param {number} handle @param {OptionRow} row @param {string} name @param {any} value */
function setValue(instance, handle, row, name, value) {
  const { c } = instance;
  VALUES[row.type](name || row.key, value);
  const place = [handle, ...instance.put(row.key), ...instance.put(name)];
  if (row.type === 'text') return c.glvet_options_set_text(...place, ...instance.put(value)) !== 0;
  const numbers = Float64Array.from([value].flat(), Number);
  return c.glvet_options_set_numbers(...place, instance.put(new Uint8Array(numbers.buffer))[0], numbers.length) !== 0;
}

/** @param {Instance} instance @param {Catalog} catalog @param {Options} options @param {Source[]} sources */
export function makeOptions(instance, catalog, options, sources) {
  const { c } = instance;
  const handle = instance.own(c.glvet_options_create(), c.glvet_options_destroy);
  if (object('options', options).spec == null) c.glvet_options_set_spec(handle, Number(sources.some(asksForEs3)));
  for (const row of catalog.options) {
    /** @type {any} */
    let given = options;
    let parent = 'options';
    for (const part of row.key.split('.')) [given, parent] = [object(parent, given ?? {})[part], part];
    if (given == null) continue;
    for (const [name, value] of valuesOf(row, given)) {
      if (setValue(instance, handle, row, name, value) || (row.ignoresUnknown && row.shape === 'list')) continue;
      throw complaint(row, name, value);
    }
  }
  return handle;
}

/** @param {Instance} instance @param {Catalog} catalog @param {Options} options @returns {OptionsInEffect} */
export function describeOptions(instance, catalog, options) {
  const { c } = instance;
  const handle = makeOptions(instance, catalog, options, []);
  const limits = catalog.limits.map((name) => {
    const [value, least, most] = [0, 1, 2].map((key) => c.glvet_options_limit(handle, ...instance.put(name), key));
    return [name, { value: Number(value), least: Number(least), most: Number(most) }];
  });
  const switches = [...catalog.switchGroups, ...Object.keys(catalog.switches)];
  return {
    limits: Object.fromEntries(limits),
    idleSwitches: switches.filter((name) => !c.glvet_options_heeds_switch(handle, ...instance.put(name))),
  };
}
