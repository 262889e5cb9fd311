/** @import { Catalog, CompileOptions, Linked, Options, Shader, Source, Stage } from './index.js' */
/** @import * as api from './index.js' */
import { readAnalysis } from './analysis.js';
import { choose, Failure, UsageError } from './errors.js';
import { Instance, MOST_KEPT_MIB } from './instance.js';
import { describeOptions, makeOptions, readCatalog } from './options.js';
import { readListing, readProgram, readShader, STAGES } from './results.js';

/** @param {Options} options */
const isBytecode = (options) => options?.spec === 'd3d9';

/** @param {Options} options @param {Source[]} sources */
function checkSources(options, ...sources) {
  if (isBytecode(options) && !sources.every((source) => source instanceof Uint8Array)) {
    throw new UsageError('bytecode must be a Uint8Array');
  }
  if (sources.every((source) => typeof source === 'string' || source instanceof Uint8Array)) return sources;
  throw new UsageError('a source must be a string or a Uint8Array');
}

/** @param {Instance} instance @param {string} name of a function that gives a result @param {number[]} values */
function call(instance, name, ...values) {
  return instance.own(instance.c[name](instance.compiler, ...values), instance.c.glvet_result_destroy);
}

/** The calls of one module. */
export class Compiler {
  #start;
  /** @type {Instance | undefined} */
  #instance;

  /** @param {WebAssembly.Module} module @param {number} memoryMiB */
  constructor(module, memoryMiB) {
    this.#start = () => new Instance(module, memoryMiB);
    /** @type {Catalog} */
    this.catalog = this.#run(readCatalog);
  }

  /** @param {Stage} stage @param {Source} source @param {CompileOptions} options @returns {Shader<any>} */
  compile(stage, source, options = {}) {
    const index = choose('stage', stage, STAGES);
    const sources = checkSources(options, source);
    return this.#run((instance) => {
      const settings = makeOptions(instance, this.catalog, options, sources);
      const result = call(instance, 'glvet_compile', settings, index, ...instance.put(source));
      const shader = readShader(instance, index, result, result, isBytecode(options));
      if (!shader.ok || !options.reflect) return shader;
      return {
        ...shader,
        reflection: readProgram(instance, call(instance, 'glvet_reflect', settings, result), isBytecode(options)),
      };
    });
  }

  /** @param {Source} vertex @param {Source} fragment @param {Options} options @returns {Linked<any>} */
  link(vertex, fragment, options = {}) {
    const sources = checkSources(options, vertex, fragment);
    return this.#run((instance) => {
      const settings = makeOptions(instance, this.catalog, options, sources);
      const shaders = sources.map((text, stage) =>
        call(instance, 'glvet_compile', settings, stage, ...instance.put(text)),
      );
      const compiled = shaders.every((shader) => instance.c.glvet_result_status(shader) === 0);
      const program = compiled ? call(instance, 'glvet_link', settings, ...shaders) : 0;
      const link = compiled ? readProgram(instance, program, isBytecode(options)) : undefined;
      const steps = shaders.map((shader, stage) =>
        readShader(instance, stage, shader, link?.ok ? program : shader, isBytecode(options)),
      );
      return { ok: link?.ok ?? false, vertex: steps[0], fragment: steps[1], ...(link && { link }) };
    });
  }

  /** @param {Uint8Array} bytes */
  disassemble(bytes) {
    const { step, text } = this.#list('glvet_disassemble', bytes);
    return { ...step, ...(text !== undefined && { assembly: text }) };
  }

  /** @param {Uint8Array} bytes @returns {api.Effect} */
  describeEffect(bytes) {
    const { step, text } = this.#list('glvet_describe_effect', bytes);
    return { ...step, ...JSON.parse(text ?? '{}') };
  }

  /** @param {Options} options */
  describeOptions(options = {}) {
    return this.#run((instance) => describeOptions(instance, this.catalog, options));
  }

  /** @param {string} name @param {Uint8Array} bytes */
  #list(name, bytes) {
    checkSources({ spec: 'd3d9' }, bytes);
    return this.#run((instance) => readListing(instance, call(instance, name, ...instance.put(bytes))));
  }

  /** @param {Stage} stage @param {Source} source @param {Options} options @returns {api.Analysis} */
  analyze(stage, source, options = {}) {
    return this.#ask('glvet_analyze', stage, source, options);
  }

  /** @param {Stage} stage @param {Source} source @param {Options} options @returns {api.ShaderSymbol[]} */
  builtins(stage, source, options = {}) {
    return this.#ask('glvet_list_builtins', stage, source, options).symbols;
  }

  /** @param {string} name of a call for editors @param {Stage} stage @param {Source} source @param {Options} options */
  #ask(name, stage, source, options) {
    const index = choose('stage', stage, STAGES);
    const sources = checkSources(options, source);
    return this.#run((instance) => {
      const settings = makeOptions(instance, this.catalog, options, sources);
      return readAnalysis(instance, call(instance, name, settings, index, ...instance.put(source)));
    });
  }

  /** An instance is kept only by work that ends well: after a trap, its stack and its heap are in any state.
   * @template T @param {(instance: Instance) => T} work */
  #run(work) {
    const kept = this.#instance;
    this.#instance = undefined;
    try {
      const instance = kept ?? this.#start();
      const result = work(instance);
      instance.release();
      if (instance.memoryMiB <= MOST_KEPT_MIB) this.#instance = instance;
      return result;
    } catch (cause) {
      if (cause instanceof UsageError || cause instanceof Failure) throw cause;
      throw new Failure(`the module stopped, perhaps for lack of memory or stack: ${cause}`, { cause });
    }
  }
}
