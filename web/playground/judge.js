// From what the page holds to what glvet says of it.
/** @import { Code, Compiler, Diagnostic, Program, Shader, Stage } from '../package/index.js' */
/** @import { State } from './state.js' */
/** @typedef {{ shaders: Partial<Record<Stage, Shader<Code>>>, program?: Program }} Steps */
/** `stages` are those in use. `program` is the link, or a lone shader's reflection.
 * @typedef {Steps & { state: State, stages: Stage[], diagnostics: Diagnostic[] }} Outcome */
import { STAGES } from '../package/results.js';
import { optionsOf } from './state.js';

/** @param {Compiler} compiler @param {State} state @param {Stage[]} stages @returns {Steps} */
function runSteps(compiler, state, stages) {
  const options = optionsOf(state.settings);
  if (stages.length === 0) return { shaders: {} };
  if (stages.length === 1) {
    const shader = compiler.compile(stages[0], state[stages[0]], { ...options, reflect: true });
    return { shaders: { [stages[0]]: shader }, program: shader.reflection };
  }
  const { vertex, fragment, link } = compiler.link(state.vertex, state.fragment, options);
  return { shaders: { vertex, fragment }, program: link };
}

/** @param {Compiler} compiler @param {State} state @returns {Outcome} */
export function judge(compiler, state) {
  const stages = STAGES.filter((stage) => stage !== state.omitted && state[stage].trim());
  try {
    const { shaders, program } = runSteps(compiler, state, stages);
    const diagnostics = [shaders.vertex, shaders.fragment, program].flatMap((step) => step?.diagnostics ?? []);
    return { state, stages, shaders, program, diagnostics };
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    return { state, stages, shaders: {}, diagnostics: [{ severity: 'error', name: 'not judged', message }] };
  }
}
