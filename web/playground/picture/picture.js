// The pane that shows what the fragment shader draws: when to draw, and what to say.
/** @import { Compiler, Options } from '../../package/index.js' */
/** @import { Outcome } from '../judge.js' */
/** @import { PictureCode } from './code.js' */
import { byId, say } from '../dom.js';
import { optionsOf } from '../state.js';
import { LOOP_BUDGET, makePictureCode } from './code.js';
import { Painter } from './painter.js';
import { roleOf } from './uniforms.js';

const CONTEXT = { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true };
const NOTE = `Inputs run from 0 to 1, and uniforms have stand-in values. Loops stop after ${LOOP_BUDGET.toLocaleString('en')} turns.`;

/** @param {PictureCode} code */
function usesTime({ reflection }) {
  const uniforms = [...reflection.uniforms, ...reflection.uniformBlocks.flatMap(({ members }) => members)];
  return uniforms.some((uniform) => roleOf(uniform) === 'time');
}

export class Picture {
  #compiler;
  #canvas = /** @type {HTMLCanvasElement} */ (byId('canvas'));
  /** @type {Painter | undefined} */
  #painter;
  #job = new AbortController();
  // The source and the options that the job draws.
  #drawn = '';
  #isLost = false;
  #isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  #isOnScreen = true;
  #seconds = 0;
  #pointer = [0.5, 0.5];
  // Asks the job for one more frame.
  #redraw = () => {};

  /** @param {Compiler} compiler */
  constructor(compiler) {
    this.#compiler = compiler;
    const canvas = this.#canvas;
    canvas.addEventListener('webglcontextlost', () => {
      this.#isLost = true;
      this.#stop('The browser stopped the drawing, perhaps because it was too slow. Reload to draw again.');
    });
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      this.#pointer = [offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight];
      this.#redraw();
    };
    byId('play').onclick = () => {
      this.#isPlaying = !this.#isPlaying;
      this.#offerPlay(true);
      this.#redraw();
    };
    new ResizeObserver(() => this.#redraw()).observe(canvas);
    new IntersectionObserver((entries) => {
      this.#isOnScreen = Boolean(entries.at(-1)?.isIntersecting);
      if (this.#isPlaying) this.#redraw();
    }).observe(canvas);
  }

  /** Forgets another work's picture. */
  clear() {
    this.#drawn = '';
    this.#job.abort();
    this.#canvas.classList.add('blank');
    this.#seconds = 0;
  }

  /** @param {Outcome} outcome */
  show({ state, stages, shaders }) {
    if (this.#isLost) return;
    if (!stages.includes('fragment')) return this.#stop('There is no fragment shader to draw.');
    if (!shaders.fragment?.ok) return this.#stop('The picture is drawn once the fragment shader is valid.');
    const options = { ...optionsOf(state.settings), target: undefined, switches: undefined };
    const wanted = JSON.stringify([state.fragment, options]);
    if (wanted === this.#drawn) return;
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    this.#drawn = wanted;
    this.#canvas.ariaBusy = 'true';
    if (this.#canvas.matches('.blank, .stale')) say('picture-note', 'Drawing…');
    this.#run(state.fragment, options, signal).catch((error) => {
      if (!signal.aborted) this.#stop(`There is no picture: ${error.message}`);
    });
  }

  /** The last picture stays, dimmed.
   * @param {string} why */
  #stop(why) {
    this.#job.abort();
    this.#drawn = '';
    this.#settle(why, true);
    this.#offerPlay(false);
  }

  /** @param {string} note @param {boolean} isStale */
  #settle(note, isStale) {
    this.#canvas.ariaBusy = 'false';
    this.#canvas.classList.toggle('stale', isStale);
    if (!isStale) this.#canvas.classList.remove('blank');
    say('picture-note', note);
  }

  /** @param {boolean} isAnimated */
  #offerPlay(isAnimated) {
    say('play', !isAnimated ? '' : this.#isPlaying ? 'Pause' : 'Play');
  }

  #scene() {
    const resolution = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((side) => Math.max(side, 1));
    const mouse = this.#pointer.map((share, axis) => share * resolution[axis]);
    return { time: [this.#seconds], resolution: [...resolution, 1], mouse };
  }

  #startPainter() {
    const gl = /** @type {WebGL2RenderingContext | null} */ (this.#canvas.getContext('webgl2', CONTEXT));
    if (!gl) throw new Error('this browser has no WebGL 2');
    return new Painter(gl);
  }

  /** Draws until `signal` ends it.
   * @param {string} source @param {Options} options @param {AbortSignal} signal */
  async #run(source, options, signal) {
    const code = makePictureCode(this.#compiler, source, options);
    const draw = await (this.#painter ??= this.#startPainter()).prepare(code, [...(options.extensions ?? [])], signal);
    const isAnimated = usesTime(code);
    this.#offerPlay(isAnimated);
    for (let isFirst = true; ; isFirst = false) {
      const asked = new Promise((resolve) => (this.#redraw = () => resolve(undefined)));
      const start = performance.now();
      await draw(this.#scene());
      if (isFirst) this.#settle(NOTE, false);
      if (isAnimated && this.#isPlaying && this.#isOnScreen) this.#seconds += (performance.now() - start) / 1000;
      else await asked;
    }
  }
}
