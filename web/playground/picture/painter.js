// Draws on the canvas without ever blocking the page, or giving the GPU a long job.
/** @import { PictureCode } from './code.js' */
/** @import { Scene } from './uniforms.js' */
import { bindTestCard, setUniforms } from './uniforms.js';

// A frame is drawn in bands, whose height follows the shader's speed.
const LEAST_BAND_ROWS = 8;
const QUICK_BAND_MS = 100;
const SLOW_BAND_MS = 400;

const nextFrame = () => new Promise(requestAnimationFrame);

export class Painter {
  #gl;
  #parallelCompile;
  /** @type {WebGLBuffer[]} */
  #buffers = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#parallelCompile = gl.getExtension('KHR_parallel_shader_compile');
    gl.enable(gl.SCISSOR_TEST);
    bindTestCard(gl);
  }

  /** @param {() => unknown} isDone @param {AbortSignal} signal */
  async #until(isDone, signal) {
    do {
      await nextFrame();
      signal.throwIfAborted();
    } while (!isDone());
  }

  /** @param {PictureCode} code @param {string[]} extensions @param {AbortSignal} signal deletes the program
   * @returns {Promise<(scene: Scene) => Promise<void>>} what draws a frame */
  async prepare(code, extensions, signal) {
    const gl = this.#gl;
    for (const name of extensions) gl.getExtension(name);
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, stage === gl.VERTEX_SHADER ? code.vertex : code.fragment);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    signal.addEventListener('abort', () => {
      for (const shader of shaders) gl.deleteShader(shader);
      gl.deleteProgram(program);
    });
    gl.linkProgram(program);
    const completion = this.#parallelCompile?.COMPLETION_STATUS_KHR;
    await (completion ? this.#until(() => gl.getProgramParameter(program, completion), signal) : this.#finish(signal));
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const log = shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(program);
      throw new Error(`this browser's WebGL refused it: ${log}`);
    }
    gl.useProgram(program);

    // A busy machine delays even an empty job, and smaller bands would not help with that.
    const delay = await this.#finish(signal);
    let rows = LEAST_BAND_ROWS;
    let isFirst = true;
    return async (scene) => {
      signal.throwIfAborted();
      const [width, height] = scene.resolution;
      if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
      gl.viewport(0, 0, width, height);
      setUniforms(gl, program, code, this.#buffers, scene, isFirst);
      for (let top = height; top > 0;) {
        top -= rows;
        gl.scissor(0, top, width, rows);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        const spent = await this.#finish(signal);
        if (spent < QUICK_BAND_MS + 2 * delay) rows = Math.min(rows * 4, height);
        if (spent > SLOW_BAND_MS + 4 * delay) rows = Math.max(rows >> 1, LEAST_BAND_ROWS);
      }
      if (isFirst && gl.getError() !== gl.NO_ERROR) throw new Error("this browser's WebGL refused to draw it");
      isFirst = false;
    };
  }

  /** @param {AbortSignal} signal @returns {Promise<number>} the milliseconds until the GPU had done its work */
  async #finish(signal) {
    const start = performance.now();
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await this.#until(() => fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED, signal).finally(() =>
      gl.deleteSync(fence),
    );
    return performance.now() - start;
  }
}
