// The program that draws a fragment shader. Both of its stages are glvet's output: no source reaches the GPU.
/** @import { Compiler, Options, Program, Step, Variable } from '../../package/index.js' */
/** `names` gives the code's name for the mapped name of one of `reflection`'s uniforms or blocks.
 * @typedef {{ vertex: string, fragment: string, reflection: Program, names: Map<string, string> }} PictureCode */

export const LOOP_BUDGET = 10_000;
const FLOATS = /^(float|vec\d)$/;

/** @param {Variable} varying */
function feed({ mappedName, type, size }) {
  if (!FLOATS.test(type)) return [];
  const element = (/** @type {number} */ index) => mappedName.replace(/\[0\]$/, `[${index}]`);
  return Array.from({ length: size }, (_, index) => `${element(index)} = ${type}(vec4(corner, 0.5, 1.0));`);
}

/** A vertex shader that covers the canvas, and has an output for each input of the translated fragment shader.
 * @param {string} fragment in the printer's plain form, with one declaration on a line @param {Variable[]} varyings */
function coveringShader(fragment, varyings) {
  const structs = fragment.match(/^struct [^}]*\};$/gm) ?? [];
  const inputs = fragment.match(/^(?:\w+ )*in [^(\n]*;$/gm) ?? [];
  const declared = new Set(inputs.map((line) => line.match(/(\w+)(\[\d+\])?;$/)?.[1]));
  const qualifierExtensions = fragment.match(/^#extension \w+_interpolation .*$/gm) ?? [];
  return `#version 300 es
    ${[...qualifierExtensions, ...structs, ...inputs.map((line) => line.replace(/\bin /, 'out '))].join('\n')}
    void main() {
      vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
      gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
      ${varyings.flatMap((varying) => (declared.has(varying.mappedName.split(/\W/)[0]) ? feed(varying) : [])).join('\n')}
    }`;
}

/** The first translation turns any language into plain ESSL 3.00, whose inputs are easy to match. The second links that
 * with the covering shader, and adds the safety passes and the loop budget whatever the page's switches say.
 * @param {Compiler} compiler @param {string} source @param {Options} options @returns {PictureCode} */
export function makePictureCode(compiler, source, options) {
  const target = 'essl300';
  const plain = compiler.compile('fragment', source, {
    ...options,
    target,
    switches: { safety: false },
    reflect: true,
  });
  const { code, reflection } = plain;
  if (!code || !reflection?.ok) throw new Error(firstError(plain.ok ? reflection : plain));

  const safe = { spec: /** @type {const} */ ('webgl2'), target, extensions: ['any'], loopBudget: LOOP_BUDGET };
  const { vertex, fragment, link } = compiler.link(coveringShader(code, reflection.varyings), code, safe);
  if (!link?.ok || !vertex.code || !fragment.code) throw new Error(firstError(link ?? (vertex.ok ? fragment : vertex)));
  if (!link.outputs.some(({ type, location }) => location === 0 && FLOATS.test(type))) {
    throw new Error('the shader has no float output at location 0');
  }
  const names = new Map([...link.uniforms, ...link.uniformBlocks].map(({ name, mappedName }) => [name, mappedName]));
  return { vertex: vertex.code, fragment: fragment.code, reflection, names };
}

/** @param {Step | undefined} step */
const firstError = (step) => step?.diagnostics.find(({ severity }) => severity === 'error')?.message;
