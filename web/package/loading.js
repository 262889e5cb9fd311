// glvet.wasm has WebGL to GLSL alone. languages.wasm has everything, and is loaded when a call first needs it.
/** @import * as api from './index.js' */
/** @typedef {{ read(url: URL): Promise<BufferSource>, readNow(url: URL): BufferSource }} Reader */
import { Compiler } from './compiler.js';
import { UsageError } from './errors.js';
import { LEAST_MIB, MOST_MIB } from './instance.js';

// Bundlers know this form, and copy the files.
const webglUrl = () => new URL('./glvet.wasm', import.meta.url);
const languagesUrl = () => new URL('./languages.wasm', import.meta.url);

/** Whether the options name a target, a spec or a switch that the module lacks.
 * @param {api.Catalog} catalog @param {any} options */
function goBeyond(catalog, options) {
  return catalog.options.some(({ key, shape, choices, names, ignoresUnknown }) => {
    const given = options?.[key];
    if (given == null || ignoresUnknown) return false;
    if (shape === 'map') return names.length > 0 && Object.keys(given).some((name) => !names.includes(name));
    return shape === 'one' && choices.length > 0 && !choices.includes(given);
  });
}

class GrowingCompiler {
  #own;
  #isWhole;
  #loadWhole;

  /** @param {Compiler} own @param {boolean} isWhole @param {() => Compiler} loadWhole */
  constructor(own, isWhole, loadWhole) {
    this.#own = own;
    this.#isWhole = isWhole;
    this.#loadWhole = loadWhole;
  }

  /** @param {api.Options} [options] */
  lacks(options) {
    return !this.#isWhole && goBeyond(this.#own.catalog, options);
  }

  #whole() {
    if (!this.#isWhole) [this.#own, this.#isWhole] = [this.#loadWhole(), true];
    return this.#own;
  }

  /** @param {api.Options} [options] */
  #for(options) {
    return this.lacks(options) ? this.#whole() : this.#own;
  }

  get catalog() {
    try {
      return this.#whole().catalog;
    } catch {
      return this.#own.catalog; // A site that serves only glvet.wasm has only its names.
    }
  }

  /** @type {api.Compiler['compile']} */
  compile = (stage, source, options) => this.#for(options).compile(stage, source, options);
  /** @type {api.Compiler['link']} */
  link = (vertex, fragment, options) => this.#for(options).link(vertex, fragment, options);
  /** @type {api.Compiler['analyze']} */
  analyze = (...values) => this.#whole().analyze(...values);
  /** @type {api.Compiler['builtins']} */
  builtins = (...values) => this.#whole().builtins(...values);
  /** @type {api.Compiler['disassemble']} */
  disassemble = (bytes) => this.#whole().disassemble(bytes);
  /** @type {api.Compiler['describeEffect']} */
  describeEffect = (bytes) => this.#whole().describeEffect(bytes);
  /** @type {api.Compiler['describeOptions']} */
  describeOptions = (options) => this.#for(options).describeOptions(options);
}

/** @param {Reader} reader @returns {Pick<typeof api, 'compile' | 'link' | 'load'>} */
export function entryPoints({ read, readNow }) {
  /** @param {api.LoadOptions} settings */
  async function load({ wasm, memoryMiB = MOST_MIB, languages = false } = {}) {
    if (!Number.isInteger(memoryMiB) || memoryMiB < LEAST_MIB || memoryMiB > MOST_MIB) {
      throw new UsageError(`'memoryMiB' must be an integer from ${LEAST_MIB} to ${MOST_MIB}`);
    }
    const given = wasm ?? (await read(languages ? languagesUrl() : webglUrl()));
    const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
    const loadWhole = () => new Compiler(new WebAssembly.Module(readNow(languagesUrl())), memoryMiB);
    return new GrowingCompiler(new Compiler(module, memoryMiB), languages, loadWhole);
  }

  /** @type {Map<boolean, Promise<GrowingCompiler>>} */
  const loading = new Map();
  /** @param {boolean} languages */
  function shared(languages) {
    const compiler = loading.get(languages) ?? load({ languages });
    loading.set(languages, compiler);
    compiler.catch(() => loading.delete(languages)); // A fetch may work the next time.
    return compiler;
  }
  /** @param {api.Options} [options] */
  async function sharedFor(options) {
    const compiler = await shared(false);
    return compiler.lacks(options) ? shared(true) : compiler;
  }

  return {
    load,
    compile: async (stage, source, options) => (await sharedFor(options)).compile(stage, source, options),
    link: async (vertex, fragment, options) => (await sharedFor(options)).link(vertex, fragment, options),
  };
}
