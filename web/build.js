// Makes the npm package and the playground around the modules that `./dev wasm` has built: node build.js FOLDER
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';

const here = import.meta.dirname;
const output = path.resolve(process.argv[2]);

/** @param {string} file */
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

const MODULES = {
  'glvet.wasm': 'webgl/glvet.wasm',
  'languages.wasm': 'sandbox/wasm/glvet.wasm',
  'tools.wasm': 'sandbox/wasm/tools.wasm',
};

/** @param {string} name @param {(keyof typeof MODULES)[]} modules */
function startFolder(name, modules) {
  const folder = path.join(output, name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  for (const module of modules)
    fs.writeFileSync(path.join(folder, module), fs.readFileSync(path.join(output, MODULES[module])));
  fs.copyFileSync(path.join(here, '../LICENSE'), path.join(folder, 'LICENSE'));
  return folder;
}

/** What a bundle holds asks that its licence go with it.
 * @param {string} folder @param {esbuild.BuildOptions} options */
async function bundle(folder, options) {
  const settings = { absWorkingDir: here, bundle: true, minify: true, ...options };
  const { metafile } = await esbuild.build({ format: 'esm', ...settings, metafile: true });
  const bundled = Object.keys(metafile.inputs).flatMap((file) => file.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  for (const library of new Set(bundled)) {
    const file = fs.readdirSync(path.join(here, library)).find((name) => /^licen[cs]e/i.test(name)) ?? 'LICENSE';
    const licence = fs.readFileSync(path.join(here, library, file), 'utf8');
    fs.appendFileSync(
      path.join(folder, 'LICENSE'),
      `\n---- ${path.relative('node_modules', library)} ----\n${licence}`,
    );
  }
}

async function makePackage() {
  const folder = startFolder('package', ['glvet.wasm', 'languages.wasm', 'tools.wasm']);
  fs.cpSync(path.join(here, 'package'), folder, { recursive: true });
  await bundle(folder, {
    entryPoints: ['package/tools/embedded/parsers.js'],
    outdir: path.join(folder, 'tools/embedded'),
    platform: 'node',
    // The libraries require Node's own modules.
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  });
  const { version } = readJson(path.join(output, 'meson-info/intro-projectinfo.json'));
  const manifest = path.join(folder, 'package.json');
  fs.writeFileSync(manifest, `${JSON.stringify({ ...readJson(manifest), version }, null, 2)}\n`);
  execFileSync('npm', ['pack', '--silent', '--pack-destination', output], { cwd: folder });
  return path.join(output, `glvet-${version}.tgz`);
}

async function makePlayground() {
  const folder = startFolder('playground', ['languages.wasm']);
  for (const name of ['index.html', 'style.css', 'icon.svg']) {
    fs.copyFileSync(path.join(here, 'playground', name), path.join(folder, name));
  }
  await bundle(folder, { entryPoints: ['playground/main.js'], outdir: folder });
  return folder;
}

console.log(`package:    ${await makePackage()}\nplayground: ${await makePlayground()}`);
