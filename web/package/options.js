// From a batch request's keys to the C API's setters.
/** @import { Catalog, Options, Source } from './index.js' */
/** @import { Instance } from './instance.js' */
import { choose, quoted, unknown, UsageError } from './errors.js';

const SPECS = ['webgl1', 'webgl2'];
const FEEDBACK_MODES = ['interleaved', 'separate'];

/** @param {Instance} instance @returns {Catalog} */
export function readCatalog(instance) {
  const { c } = instance;
  const [extensions, limits, presets, targets, switches, summaries, switchGroups] = [0, 1, 2, 3, 4, 5, 6].map(
    (which) => {
      const names = [];
      for (let name; (name = instance.text(c.glvet_catalog_entry, which, names.length));) names.push(name);
      return names;
    },
  );
  return {
    version: instance.textAt(c.glvet_version()),
    extensions,
    limits,
    presets,
    targets,
    switches: Object.fromEntries(switches.map((name, index) => [name, summaries[index]])),
    switchGroups,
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

/** @param {Options} options @param {Source[]} sources */
export function chooseSpec(options, sources) {
  const { spec } = object('options', options);
  return choose('spec', spec ?? (sources.some(asksForEs3) ? 'webgl2' : 'webgl1'), SPECS);
}

/** @param {string} what @param {(value: unknown) => boolean} holds */
function checker(what, holds) {
  /** @template T @param {string} key @param {T} value */
  return (key, value) => {
    if (!holds(value)) throw new UsageError(`${quoted(key)} must be ${what}`);
    return value;
  };
}
const string = checker('a string', (value) => typeof value === 'string');
const boolean = checker('true or false', (value) => typeof value === 'boolean');
const integer = checker('an integer', Number.isSafeInteger);
const object = checker('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));
const strings = checker('a list of strings', (list) => Array.isArray(list) && list.every((s) => typeof s === 'string'));
const pair = checker('two numbers', (list) => Array.isArray(list) && list.length === 2 && list.every(Number.isFinite));

/** @template T @param {string} key @param {Record<string, T> | undefined} value */
const entries = (key, value) => Object.entries(object(key, value ?? {}));

/** @param {string} what @param {number} value */
const outOfRange = (what, value) => new UsageError(`${value} is out of range for ${what}`);

/** Calls `glvet_options_` + `name`. Text is passed as a pointer and a length.
 * @typedef {(name: string, ...values: (string | number | bigint)[]) => boolean} Setter */

/** @param {Setter} set @param {Catalog} catalog @param {Options} options */
function setEnvironment(set, catalog, { extensions, preset, limits, defines }) {
  for (const name of strings('extensions', extensions ?? [])) set('set_extension', name, 1);
  if (!set('set_preset', string('preset', preset ?? 'desktop'))) throw unknown('preset', preset, catalog.presets);
  for (const [name, value] of entries('limits', limits)) {
    if (!catalog.limits.includes(name)) continue;
    if (!set('set_limit', name, BigInt(integer(name, value)))) throw outOfRange(name, value);
  }
  for (const [name, value] of entries('defines', defines)) {
    if (set('set_macro', name, string(name, value))) continue;
    throw new UsageError(`cannot define ${quoted(name)}: the name must be an identifier, and the value one line`);
  }
}

/** @param {Setter} set @param {Catalog} catalog @param {Options} options */
function setTranslation(set, catalog, { target, switches, loopBudget, pointSizeRange }) {
  if (!set('set_target', string('target', target ?? 'none'))) throw unknown('target', target, catalog.targets);
  // Groups go first, so that a switch overrides its group.
  const rank = (/** @type {string} */ name) => (catalog.switchGroups.includes(name) ? 0 : 1);
  for (const [name, on] of entries('switches', switches).sort(([a], [b]) => rank(a) - rank(b))) {
    if (set('set_switch', name, Number(boolean(name, on)))) continue;
    throw unknown('switch', name, [...catalog.switchGroups, ...Object.keys(catalog.switches)]);
  }
  const budget = integer('loopBudget', loopBudget ?? 0);
  if (!set('set_loop_budget', BigInt(budget))) throw outOfRange('the loop budget', budget);
  if (pointSizeRange != null && !set('set_point_size_range', ...pair('pointSizeRange', pointSizeRange))) {
    throw new UsageError('the point size range must be two finite sizes, the lesser first');
  }
}

/** @param {Setter} set @param {Options} options */
function setLink(set, { attributeLocations, transformFeedback }) {
  for (const [name, location] of entries('attributeLocations', attributeLocations)) {
    if (set('bind_attribute', name, BigInt(integer(name, location)))) continue;
    throw outOfRange(`the location of ${quoted(name)}`, location);
  }
  const { varyings, mode } = object('transformFeedback', transformFeedback ?? {});
  for (const name of strings('varyings', varyings ?? [])) set('add_feedback_varying', name);
  set('set_feedback_mode', choose('transform feedback mode', mode ?? 'interleaved', FEEDBACK_MODES));
}

/** @param {Instance} instance @param {Catalog} catalog @param {number} spec @param {Options} options */
export function makeOptions(instance, catalog, spec, options) {
  const { c } = instance;
  const handle = instance.own(c.glvet_options_create(), c.glvet_options_destroy);
  /** @type {Setter} */
  const set = (name, ...values) => {
    const passed = values.flatMap((value) => (typeof value === 'string' ? instance.put(value) : value));
    return c[`glvet_options_${name}`](handle, ...passed) !== 0;
  };
  set('set_spec', spec);
  setEnvironment(set, catalog, options);
  setTranslation(set, catalog, options);
  setLink(set, options);
  if (boolean('hashNames', options.hashNames ?? false)) c.glvet_wasm_hash_names(handle);
  return handle;
}
