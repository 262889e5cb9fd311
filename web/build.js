// Makes the npm package and the playground around FOLDER/sandbox/wasm/glvet.wasm: node build.js FOLDER
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';

const here = import.meta.dirname;
const output = path.resolve(process.argv[2]);

/** @param {string} file */
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** @param {string} name */
function startFolder(name) {
  const folder = path.join(output, name);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'glvet.wasm'), fs.readFileSync(path.join(output, 'sandbox/wasm/glvet.wasm')));
  fs.copyFileSync(path.join(here, '../LICENSE'), path.join(folder, 'LICENSE'));
  return folder;
}

function makePackage() {
  const folder = startFolder('package');
  fs.cpSync(path.join(here, 'package'), folder, { recursive: true });
  const { version } = readJson(path.join(output, 'meson-info/intro-projectinfo.json'));
  const manifest = path.join(folder, 'package.json');
  fs.writeFileSync(manifest, `${JSON.stringify({ ...readJson(manifest), version }, null, 2)}\n`);
  execFileSync('npm', ['pack', '--silent', '--pack-destination', output], { cwd: folder });
  return path.join(output, `glvet-${version}.tgz`);
}

async function makePlayground() {
  const folder = startFolder('playground');
  for (const name of ['index.html', 'style.css', 'icon.svg']) {
    fs.copyFileSync(path.join(here, 'playground', name), path.join(folder, name));
  }
  const { metafile } = await esbuild.build({
    absWorkingDir: here,
    entryPoints: ['playground/main.js'],
    outdir: folder,
    bundle: true,
    format: 'esm',
    minify: true,
    metafile: true,
  });
  // What the bundle holds asks that its licence go with it.
  const bundled = Object.keys(metafile.inputs).flatMap((file) => file.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  for (const library of new Set(bundled)) {
    const licence = fs.readFileSync(path.join(here, library, 'LICENSE'), 'utf8');
    fs.appendFileSync(
      path.join(folder, 'LICENSE'),
      `\n---- ${path.relative('node_modules', library)} ----\n${licence}`,
    );
  }
  return folder;
}

console.log(`package:    ${makePackage()}\nplayground: ${await makePlayground()}`);
