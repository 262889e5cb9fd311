// Stand-ins for what a page would give the shader.
/** @import { ProgramVariable, UniformBlock, Variable } from '../../package/index.js' */
/** @import { PictureCode } from './code.js' */
/** The values that change, by the names that shaders commonly have for them.
 * @typedef {Record<'time' | 'resolution' | 'mouse', number[]>} Scene */

/** `time`, `u_time`, `uTime`, `iTime` and `Block.time` all have the role `time`.
 * @param {Variable} variable */
export function roleOf({ name, type }) {
  const role = name.match(/(?:^|\.)(?:[ui]_?|iGlobal)?(time|resolution|mouse)$/i)?.[1].toLowerCase();
  return /^(float|[iu]?vec\d)$/.test(type) ? /** @type {keyof Scene | undefined} */ (role) : undefined;
}

/** @param {string} type */
function shapeOf(type) {
  const [first = 1, second = first] = type.match(/\d/g)?.map(Number) ?? [];
  const isMatrix = type.startsWith('mat');
  // The ending of WebGL's setter. Booleans are set as integers.
  const kind = type.startsWith('u') ? 'ui' : /^[ib]/.test(type) ? 'i' : 'f';
  return { isMatrix, kind, columns: isMatrix ? first : 1, rows: second };
}

/** Column by column. Floats with no role are spread between 0.25 and 1, so that they differ and none is zero.
 * @param {Variable & Partial<ProgramVariable>} variable @param {Scene} scene */
function valuesOf(variable, scene) {
  const { isMatrix, kind, columns, rows } = shapeOf(variable.type);
  const role = roleOf(variable);
  const seed = [...variable.name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return Array.from({ length: variable.size * columns * rows }, (_, index) => {
    if (role) return scene[role][index] ?? 0;
    if (variable.initial) return variable.initial[index];
    if (isMatrix) return Number(index % rows === Math.floor(index / rows) % columns);
    return kind === 'f' ? 0.25 + 0.75 * (((seed + index) * 0.618) % 1) : 1;
  });
}

/** @param {UniformBlock} block @param {Scene} scene */
function bytesOf(block, scene) {
  const bytes = new DataView(new ArrayBuffer(block.size));
  for (const member of block.members) {
    const { kind, columns, rows } = shapeOf(member.type);
    const [rowStride, columnStride] = member.rowMajor ? [member.matrixStride, 4] : [4, member.matrixStride];
    valuesOf(member, scene).forEach((value, index) => {
      const column = Math.floor(index / rows);
      const start = member.offset + Math.floor(column / columns) * member.arrayStride;
      const at = start + (column % columns) * columnStride + (index % rows) * rowStride;
      bytes[kind === 'f' ? 'setFloat32' : 'setInt32'](at, value, true);
    });
  }
  return bytes;
}

/** Binds a chequered colour ramp to unit 0.
 * @param {WebGL2RenderingContext} gl */
export function bindTestCard(gl) {
  const side = 256;
  const texels = Uint8Array.from({ length: side * side * 4 }, (_, index) => {
    const [x, y] = [(index >> 2) % side, Math.floor((index >> 2) / side)];
    return index % 4 === 3 ? 255 : (x ^ y) & 32 ? 230 : [x, y, 128][index % 4];
  });
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.generateMipmap(gl.TEXTURE_2D);
}

/** Desktop GLSL's 1D and rectangle samplers become 2D ones.
 * @param {Variable} uniform */
const typeInWebGl = ({ type }) => type.replace(/1D|2DRect/, '2D');

/** Gives the uniforms of the program in use their values.
 * @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {PictureCode} code
 * @param {WebGLBuffer[]} buffers one for each block, made as needed @param {Scene} scene
 * @param {boolean} isFirst later calls set only what has a role */
export function setUniforms(gl, program, { reflection, names }, buffers, scene, isFirst) {
  // Samplers of different types can't share a unit. Only the first unit has a texture.
  const samplerTypes = [...new Set(['sampler2D', ...reflection.uniforms.map(typeInWebGl)])].filter((type) =>
    type.includes('sampler'),
  );
  for (const uniform of reflection.uniforms.filter((uniform) => isFirst || roleOf(uniform))) {
    const location = gl.getUniformLocation(program, names.get(uniform.mappedName) ?? '');
    const unit = samplerTypes.indexOf(typeInWebGl(uniform));
    const { isMatrix, kind, columns, rows } = shapeOf(uniform.type);
    const setters = /** @type {any} */ (gl);
    const matrixSetter = `uniformMatrix${columns}${columns === rows ? '' : `x${rows}`}fv`;
    if (unit >= 0) gl.uniform1iv(location, Array(uniform.size).fill(unit));
    else if (isMatrix) setters[matrixSetter](location, false, valuesOf(uniform, scene));
    else setters[`uniform${rows}${kind}v`](location, valuesOf(uniform, scene));
  }
  reflection.uniformBlocks.forEach((block, binding) => {
    const index = gl.getUniformBlockIndex(program, names.get(block.mappedName) ?? '');
    if (index === gl.INVALID_INDEX || !(isFirst || block.members.some(roleOf))) return;
    gl.uniformBlockBinding(program, index, binding);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, (buffers[binding] ??= gl.createBuffer()));
    gl.bufferData(gl.UNIFORM_BUFFER, bytesOf(block, scene), gl.DYNAMIC_DRAW);
  });
}
