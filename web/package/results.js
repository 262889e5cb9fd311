// From the C API's results to the steps of a batch reply. The numbers are those of glvet.h, which never change.
/** @import { Diagnostic, HlslBinding, Program, Shader, Step, UniformBlock, Variable } from './index.js' */
/** @import { Instance } from './instance.js' */
import { Failure } from './errors.js';

export const STAGES = /** @type {const} */ (['vertex', 'fragment']);
const SEVERITIES = /** @type {const} */ (['error', 'warning', 'note']);
const PRECISIONS = /** @type {const} */ ([undefined, 'lowp', 'mediump', 'highp']);

const STATUS = { valid: 0, refused: 1 };
const LIST = { attributes: 0, uniforms: 1, uniformBlocks: 2, varyings: 3, outputs: 4, feedbackVaryings: 5 };
const DIAGNOSTIC = { name: 0, message: 1, severity: 3, stage: 4 };
const PLACE = { line: 7, column: 8, endLine: 9, endColumn: 10, offset: 5, length: 6 };
const VARIABLE = {
  name: 0,
  mappedName: 1,
  type: 2,
  size: 5,
  location: 6,
  index: 7,
  precision: 8,
  rowMajor: 9,
  active: 10,
};
const MEMBER_LAYOUT = { offset: 18, arrayStride: 19, matrixStride: 20 };
const HLSL_LIST = { buffers: 0, uniforms: 1, constants: 2, textures: 3, inputs: 4, outputs: 5 };
const HLSL = { name: 0, type: 1, semantic: 2, register: 3, samplerRegister: 4, size: 5, flat: 11 };
const HLSL_LAYOUT = { offset: 6, arrayStride: 7, matrixStride: 8 };
const HLSL_PORT = { semanticIndex: 9, component: 10 };

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @template {string} Key @template T @param {Record<Key, number>} keys @param {(key: number) => T} read */
function readAll(keys, read) {
  const pairs = Object.entries(keys).map(([name, key]) => [name, read(Number(key))]);
  return /** @type {Record<Key, T>} */ (Object.fromEntries(pairs));
}

/** Leaves out those that are -1.
 * @param {Record<string, number>} numbers */
const present = (numbers) => Object.fromEntries(Object.entries(numbers).filter(([, value]) => value >= 0));

/** The getters of one kind of thing, such as `glvet_variable_text` and `glvet_variable_number`.
 * @param {Instance} instance @param {string} kind @param {number[]} handle */
function getters(instance, kind, ...handle) {
  return {
    text: (/** @type {number} */ key) => instance.text(instance.c[`glvet_${kind}_text`], ...handle, key),
    number: (/** @type {number} */ key) => Number(instance.c[`glvet_${kind}_number`](...handle, key)),
  };
}

/** @param {ReturnType<typeof getters>} diagnostic @returns {Diagnostic} */
function readDiagnostic({ text, number }) {
  const severity = SEVERITIES[number(DIAGNOSTIC.severity)];
  const item = { severity, name: text(DIAGNOSTIC.name), message: text(DIAGNOSTIC.message) };
  return number(PLACE.line) === 0
    ? item
    : { ...item, stage: STAGES[number(DIAGNOSTIC.stage)], ...readAll(PLACE, number) };
}

/** @param {Instance} instance @param {number} result @returns {Step} */
function readStep(instance, result) {
  const { c } = instance;
  const status = c.glvet_result_status(result);
  const log = instance.text(c.glvet_result_log, result);
  if (status > STATUS.refused) throw new Failure(log.trimEnd());
  /** @type {Diagnostic[]} */
  const diagnostics = [];
  for (let index = 0; index < c.glvet_result_diagnostic_count(result); ++index) {
    const diagnostic = readDiagnostic(getters(instance, 'diagnostic', c.glvet_result_diagnostic(result, index)));
    const last = diagnostics.at(-1);
    (last && diagnostic.severity === 'note' ? (last.notes ??= []) : diagnostics).push(diagnostic);
  }
  return { ok: status === STATUS.valid, log, diagnostics };
}

/** @param {ReturnType<typeof getters>} binding @param {number} list @returns {HlslBinding} */
function readBinding({ text, number }, list) {
  return {
    name: text(HLSL.name),
    ...(list !== HLSL_LIST.buffers && { type: text(HLSL.type) }),
    ...present({ register: number(HLSL.register), samplerRegister: number(HLSL.samplerRegister) }),
    ...(list <= HLSL_LIST.constants && { size: number(HLSL.size) }),
    ...((list === HLSL_LIST.uniforms || list === HLSL_LIST.constants) && readAll(HLSL_LAYOUT, number)),
    ...(list >= HLSL_LIST.inputs && {
      semantic: text(HLSL.semantic),
      ...readAll(HLSL_PORT, number),
      flat: number(HLSL.flat) !== 0,
    }),
  };
}

/** @param {Instance} instance @param {number} stage @param {number} result
 * @param {number} withCode the shader again, or its program @returns {Shader} */
export function readShader(instance, stage, result, withCode) {
  const { c } = instance;
  const code = instance.optionalText(c.glvet_result_code, withCode, stage);
  const hlsl = readAll(HLSL_LIST, (list) =>
    times(c.glvet_hlsl_count(withCode, stage, list), (index) =>
      readBinding(getters(instance, 'hlsl', withCode, stage, list, index), list),
    ),
  );
  const isHlsl = hlsl.inputs.length + hlsl.outputs.length > 0; // Each stage's HLSL has one or the other.
  return { ...readStep(instance, result), ...(code !== undefined && { code }), ...(isHlsl && { hlsl }) };
}

/** @param {ReturnType<typeof getters>} variable @returns {Variable} */
function readVariable({ text, number }) {
  const precision = PRECISIONS[number(VARIABLE.precision)];
  return {
    name: text(VARIABLE.name),
    mappedName: text(VARIABLE.mappedName),
    type: text(VARIABLE.type),
    size: number(VARIABLE.size),
    ...present({ location: number(VARIABLE.location), index: number(VARIABLE.index) }),
    ...(precision && { precision }),
  };
}

/** @param {Instance} instance @param {number} block @returns {UniformBlock} */
function readBlock(instance, block) {
  const { name, mappedName, size } = readVariable(getters(instance, 'variable', block));
  const members = times(instance.c.glvet_variable_field_count(block), (index) => {
    const member = getters(instance, 'variable', instance.c.glvet_variable_field(block, index));
    const rowMajor = member.number(VARIABLE.rowMajor) !== 0;
    return { ...readVariable(member), ...readAll(MEMBER_LAYOUT, member.number), rowMajor };
  });
  return { name, mappedName, size, members };
}

/** @param {Instance} instance @param {number} result @returns {Program} */
export function readProgram(instance, result) {
  const { c } = instance;
  const handles = (/** @type {number} */ list) =>
    times(c.glvet_result_variable_count(result, list), (index) => c.glvet_result_variable(result, list, index));
  const leaves = (/** @type {number} */ list) =>
    handles(list).map((handle) => {
      const variable = getters(instance, 'variable', handle);
      return { ...readVariable(variable), active: variable.number(VARIABLE.active) !== 0 };
    });
  return {
    ...readStep(instance, result),
    attributes: leaves(LIST.attributes),
    uniforms: leaves(LIST.uniforms),
    uniformBlocks: handles(LIST.uniformBlocks).map((block) => readBlock(instance, block)),
    varyings: leaves(LIST.varyings),
    outputs: leaves(LIST.outputs),
    transformFeedbackVaryings: leaves(LIST.feedbackVaryings),
  };
}
