// From the C API's results to the steps of a batch reply, by the library's table of fields.
/** @import { Diagnostic, Program, Shader, Step } from './index.js' */
/** @import { Instance } from './instance.js' */
import { Failure } from './errors.js';

export const STAGES = /** @type {const} */ (['vertex', 'fragment']);

// The numbers are those of glvet.h, which never change.
const STATUS = { valid: 0, refused: 1 };
const RESULT = { codeIsBinary: 4, bindingModel: 5 };
const MODEL = { bySet: 1, byRegister: 2 };
const RECORD = {
  diagnostic: 0,
  place: 1,
  leaf: 3,
  block: 4,
  member: 5,
  constant: 6,
  registers: 7,
  binding: 16,
  hlsl: 24,
};
const TYPE = { text: 0, boolean: 1, integer: 2, word: 4, wordSet: 5 };
const LISTS = ['attributes', 'uniforms', 'uniformBlocks', 'varyings', 'outputs', 'transformFeedbackVaryings'];
const REGISTER_LIST = { constants: 6, registers: 7 };
const BINDING_LISTS = ['buffers', 'uniforms', 'constants', 'textures', 'inputs', 'outputs'];

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @typedef {{ name: string, key: number, type: number, isOptional: number, words: string[] }} Field */
/** @type {WeakMap<Instance, Field[][]>} */
const tables = new WeakMap();

/** @param {Instance} instance @param {number} record */
function fieldsOf(instance, record) {
  const { c } = instance;
  const known = tables.get(instance) ?? [];
  tables.set(instance, known);
  return (known[record] ??= instance.words(c.glvet_field_name, record).map((name, field) => {
    const [key, type, isOptional] = times(3, (column) => Number(c.glvet_field_number(record, field, column)));
    return { name, key, type, isOptional, words: instance.words(c.glvet_field_word, record, field) };
  }));
}

/** Undefined for a field that the entry lacks.
 * @param {Instance} instance @param {string} kind @param {number[]} handle @param {Field} field */
function readField(instance, kind, handle, { key, type, isOptional, words }) {
  const { c } = instance;
  if (type === TYPE.text) {
    const text = instance.text(c[`glvet_${kind}_text`], ...handle, key);
    return isOptional && !text ? undefined : text;
  }
  const number = Number(c[`glvet_${kind}_number`](...handle, key));
  if (type === TYPE.boolean) return number !== 0;
  if (type === TYPE.integer) return isOptional && number < 0 ? undefined : number;
  if (type === TYPE.word) return words[number] || undefined;
  if (type === TYPE.wordSet) return words.filter((_, bit) => (number >> bit) & 1);
  return number === 0 ? undefined : times(number, (index) => c.glvet_variable_element(...handle, key, index));
}

/** @param {Instance} instance @param {number} record @param {string} kind as in `glvet_KIND_text`
 * @param {number[]} handle the getters' arguments before the key @returns {any} */
function readEntry(instance, record, kind, ...handle) {
  const pairs = fieldsOf(instance, record).map((field) => [field.name, readField(instance, kind, handle, field)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {Instance} instance @param {number} handle @returns {Diagnostic} */
function readDiagnostic(instance, handle) {
  const place = readEntry(instance, RECORD.place, 'diagnostic', handle);
  const hasPlace = place.line !== 0 || place.offset !== 0 || place.length !== 0;
  return { ...readEntry(instance, RECORD.diagnostic, 'diagnostic', handle), ...(hasPlace && place) };
}

/** @param {Instance} instance @param {number} result @returns {Step} */
export function readStep(instance, result) {
  const { c } = instance;
  const status = c.glvet_result_status(result);
  const log = instance.text(c.glvet_result_log, result);
  if (status > STATUS.refused) throw new Failure(log.trimEnd());
  /** @type {Diagnostic[]} */
  const diagnostics = [];
  for (let index = 0; index < c.glvet_result_diagnostic_count(result); ++index) {
    const diagnostic = readDiagnostic(instance, c.glvet_result_diagnostic(result, index));
    const last = diagnostics.at(-1);
    (last && diagnostic.severity === 'note' ? (last.notes ??= []) : diagnostics).push(diagnostic);
  }
  return { ok: status === STATUS.valid, log, diagnostics };
}

/** @param {Instance} instance @param {'binding' | 'hlsl'} kind @param {number[]} owner @returns {any} */
function readBindings(instance, kind, ...owner) {
  const read = (/** @type {number} */ list) =>
    times(instance.c[`glvet_${kind}_count`](...owner, list), (index) =>
      readEntry(instance, RECORD[kind] + list, kind, ...owner, list, index),
    );
  return Object.fromEntries(BINDING_LISTS.map((name, list) => [name, read(list)]));
}

/** @param {Instance} instance @param {number} result @param {number} key */
const resultNumber = (instance, result, key) => Number(instance.c.glvet_result_number(result, key));

/** @param {Instance} instance @param {number} result @param {number} stage */
function readCode(instance, result, stage) {
  const getter = instance.c.glvet_result_code;
  if (!resultNumber(instance, result, RESULT.codeIsBinary)) return instance.optionalText(getter, result, stage);
  const bytes = instance.optionalBytes(getter, result, stage);
  return bytes && new Uint32Array(bytes.slice().buffer);
}

/** @param {Instance} instance @param {number} result @param {keyof typeof REGISTER_LIST} name */
function readRegisters(instance, result, name) {
  const { c } = instance;
  const record = name === 'constants' ? RECORD.constant : RECORD.registers;
  return times(c.glvet_result_variable_count(result, REGISTER_LIST[name]), (index) =>
    readEntry(instance, record, 'variable', c.glvet_result_variable(result, REGISTER_LIST[name], index)),
  );
}

/** A disassembly, or an effect's description.
 * @param {Instance} instance @param {number} result */
export function readListing(instance, result) {
  return { step: readStep(instance, result), text: instance.optionalText(instance.c.glvet_result_code, result, 0) };
}

/** @param {Instance} instance @param {number} stage @param {number} result
 * @param {number} withCode the shader again, or its program @param {boolean} isBytecode @returns {Shader<any>} */
export function readShader(instance, stage, result, withCode, isBytecode) {
  const step = readStep(instance, result);
  const code = readCode(instance, withCode, stage);
  const hasRegisters = resultNumber(instance, withCode, RESULT.bindingModel) === MODEL.byRegister;
  return {
    ...step,
    ...(isBytecode &&
      step.ok && {
        constants: readRegisters(instance, result, 'constants'),
        registers: readRegisters(instance, result, 'registers'),
      }),
    ...(code !== undefined && { code }),
    ...(hasRegisters && { hlsl: readBindings(instance, 'hlsl', withCode, stage) }),
  };
}

/** @param {Instance} instance @param {number} block */
function readBlock(instance, block) {
  const { c } = instance;
  const members = times(c.glvet_variable_field_count(block), (index) =>
    readEntry(instance, RECORD.member, 'variable', c.glvet_variable_field(block, index)),
  );
  return { ...readEntry(instance, RECORD.block, 'variable', block), members };
}

/** @param {Instance} instance @param {number} result @param {boolean} isBytecode @returns {Program} */
export function readProgram(instance, result, isBytecode) {
  const { c } = instance;
  const lists = LISTS.map((name, list) => [
    name,
    times(c.glvet_result_variable_count(result, list), (index) => {
      const handle = c.glvet_result_variable(result, list, index);
      return name === 'uniformBlocks'
        ? readBlock(instance, handle)
        : readEntry(instance, RECORD.leaf, 'variable', handle);
    }),
  ]);
  const hasSets = resultNumber(instance, result, RESULT.bindingModel) === MODEL.bySet;
  return {
    ...readStep(instance, result),
    ...Object.fromEntries(lists),
    ...(isBytecode && { registers: readRegisters(instance, result, 'registers') }),
    ...(hasSets && { bindings: readBindings(instance, 'binding', result) }),
  };
}
