// The bundlers' hooks. index.d.ts describes the options.
/** @import { Project } from 'glvet/tools' */
/** @import { UnpluginFactory } from 'unplugin' */
/** @import { PluginOptions } from './index.js' */
/** @import { Complaint } from './shaders.js' */
import fs from 'node:fs';
import path from 'node:path';
import { openProject } from 'glvet/tools';
import { createUnplugin } from 'unplugin';
import { importScript, importShader } from './shaders.js';

const SHADER = /\.(glsl|essl|vert|frag|vs|fs|vsh|fsh)$/;
const SCRIPT = /^(?!.*[\\/]node_modules[\\/]).*\.([cm]?[jt]s|[jt]sx|vue|svelte)$/;

/** @param {Complaint} complaint */
function bundlerMessage({ message, location }) {
  if (!location) return { message };
  const { file, start } = location;
  return { message, id: file, loc: { file, line: start.line + 1, column: start.character } };
}

/** @type {UnpluginFactory<PluginOptions | undefined, false>} */
function plugin({ ship, keep, link = false, scripts = true, files = SHADER, ...options } = {}, { framework }) {
  let root = process.cwd();
  let isProduction = process.env.NODE_ENV === 'production';
  /** @type {Promise<Project> | undefined} */
  let opening;
  /** @type {import('vite').ViteDevServer | undefined} */
  let server;
  /** For Vite's server, which forgets the watched files of a module that failed: by module, what it depends on.
   * @type {Map<string, string[]>} */
  const inputs = new Map();

  /** @param {{ context: string, options: { mode?: string } }} compiler */
  function followWebpack({ context, options: { mode } }) {
    [root, isProduction] = [context, mode !== 'development' && mode !== 'none'];
  }

  return {
    name: 'glvet',
    enforce: 'pre',

    transform: {
      filter: { id: scripts ? [files, SCRIPT] : files },
      async handler(_, id) {
        // Another plugin's virtual module has no file.
        if (id.includes('\0') || !fs.existsSync(id)) return;
        const project = await (opening ??= openProject({ root, options }));
        const file = fs.realpathSync(id);
        const { text, error, warning, dependencies, missing } = await (id.search(files) >= 0
          ? importShader(project, file, { link, keep, ship: ship ?? isProduction })
          : importScript(project, file, { link }));

        // A missing file can matter only if the check complained of it.
        const watched = [...dependencies, ...(error || warning ? missing : [])].filter((other) => other !== file);
        if (server) {
          inputs.set(
            id,
            [file, ...watched].map((other) => other.replaceAll(path.sep, '/')),
          );
          server.watcher.add(watched.filter((other) => fs.existsSync(other)));
        } else {
          for (const other of watched) this.addWatchFile(other);
        }
        if (warning) this.warn(bundlerMessage(warning));
        // These stop at the first error, and Vite's own `this.error` would move the place into this module.
        if (error && /^(vite|rollup|rolldown)$/.test(framework)) {
          throw Object.assign(new Error(), bundlerMessage(error), { stack: '' });
        }
        if (error) this.error(bundlerMessage(error));
        if (id.search(files) < 0) return;
        return {
          code: `export default ${JSON.stringify(text ?? '')};\n`,
          map: framework === 'esbuild' ? null : { version: 3, sources: [], names: [], mappings: '' },
        };
      },
    },

    vite: {
      configResolved(config) {
        [root, isProduction] = [config.root, config.isProduction];
      },
      configureServer(started) {
        server = started;
      },
      hotUpdate({ file, modules }) {
        const readers = [...inputs].filter(([, watched]) => watched.includes(file));
        if (readers.length === 0) return;
        const stale = readers.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
        // Vite passes over a module that it has never analysed, as one that failed at its first load.
        for (const module of stale) module.isSelfAccepting ??= false;
        return [...new Set([...modules, ...stale])];
      },
    },
    esbuild: {
      config({ absWorkingDir = root, minify = false }) {
        [root, isProduction] = [absWorkingDir, isProduction || minify];
      },
    },
    webpack: followWebpack,
    rspack: followWebpack,
  };
}

export default createUnplugin(plugin);
