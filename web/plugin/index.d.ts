import type { ProjectOptions } from 'glvet/tools';
import type { UnpluginInstance } from 'unplugin';

/** These, and the keys of glvet.json, which they overrule. */
export interface PluginOptions extends ProjectOptions {
  /** Minify. By default, in a production build. */
  ship?: boolean;
  /** The macros that the page may prepend. By default, all that a shader tests and does not itself define. */
  keep?: readonly string[];
  /** Link a shader with those of the other stage that share its name, and the pairs in a script. */
  link?: boolean;
  /** Check the shaders that are written in the project's scripts. It is on by default. */
  scripts?: boolean;
  /** The paths to import as shaders. */
  files?: RegExp;
}

/** `glvet.vite()`, `glvet.esbuild()`, `glvet.rollup()` and so on. */
declare const glvet: UnpluginInstance<PluginOptions | undefined, false>;
export default glvet;
