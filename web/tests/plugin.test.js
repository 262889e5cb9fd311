// A project outside the checkout, with the packed archives and the locked versions of Vite, esbuild and three.js.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { openMacros } from '../plugin/macros.js';
import { archiveOf, launchChromium, makeFolder, root, writeFiles } from './setup.js';

const folder = fs.realpathSync(makeFolder());
const {
  vite: viteVersion,
  esbuild: esbuildVersion,
  three,
} = JSON.parse(fs.readFileSync(path.join(root, 'web/package.json'), 'utf8')).devDependencies;
const manual = fs.readFileSync(path.join(root, 'docs/editors.md'), 'utf8');
const tint = (/** @type {string} */ red) =>
  `// The lamp's colour.\nvec3 lampTint() {\n  return vec3(${red}, 0.4, 0.0);\n}\n`;
writeFiles(folder, {
  'package.json': JSON.stringify({
    type: 'module',
    dependencies: { vite: viteVersion, esbuild: esbuildVersion, three },
  }),
  'package-lock.json': fs.readFileSync(path.join(root, 'web/package-lock.json'), 'utf8'),
  'vite.config.js': /```js\n([^`]*)/.exec(manual)?.[1] ?? '',
  'bundlers.js': `export * as vite from 'vite'; export * as esbuild from 'esbuild'; export { default as glvet } from 'unplugin-glvet';`,
  'glvet.json': '{ "overrides": [{ "files": "lamp.*", "prelude": "three" }] }',
  'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
  'lib/tint.glsl': tint('0.2'),
  'lamp.vert': 'void main() {\n  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);\n}\n',
  'lamp.frag': `#include <common>\n#include "lib/tint.glsl"\nvoid main() {\n  gl_FragColor = vec4(saturate(lampTint()), 1.0);\n}\n`,
  'raw.vert': 'attribute vec3 position;\nvoid main() { gl_Position = vec4(position, 1.0); }\n',
  'raw.frag': `precision mediump float;
#include "lib/tint.glsl"
void main() {
  vec3 finalColour = lampTint();
#ifdef BLUE
  finalColour.b = 1.0;
#endif
  gl_FragColor = vec4(finalColour, 1.0);
}`,
  'main.js': `import * as THREE from 'three';
import lampVertex from './lamp.vert';
import lampFragment from './lamp.frag';
import rawVertex from './raw.vert';
import rawFragment from './raw.frag';
const renderer = new THREE.WebGLRenderer({ antialias: false });
const gl = renderer.getContext();
const pixels = [
  new THREE.ShaderMaterial({ vertexShader: lampVertex, fragmentShader: lampFragment }),
  new THREE.RawShaderMaterial({ vertexShader: rawVertex, fragmentShader: rawFragment, defines: { BLUE: 1 } }),
].map((material) => {
  renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
  const pixel = new Uint8Array(4);
  gl.readPixels(5, 5, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel.join();
});
document.title = pixels.join(' ');`,
});
const archives = [archiveOf('package'), archiveOf('plugin')];
execFileSync('npm', ['install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--silent', ...archives], {
  cwd: folder,
});
/** @type {{ vite: typeof import('vite'), esbuild: typeof import('esbuild'), glvet: typeof import('../plugin/index.js').default }} */
const { vite, esbuild, glvet } = await import(path.join(folder, 'bundlers.js'));

// Vite sets this, and then it outlasts the build.
afterEach(() => delete process.env.NODE_ENV);

const browser = await launchChromium();
after(() => browser.close());
const page = await browser.newPage();
page.setDefaultTimeout(60_000);

/** @param {number} red */
const draws = (red) => page.waitForFunction((title) => document.title === title, `${red},102,0,255 ${red},102,255,255`);
const viteBuild = () => promisify(execFile)('node', ['node_modules/.bin/vite', 'build'], { cwd: folder });
/** @param {string} entry @param {Parameters<typeof glvet.esbuild>[0]} [options] */
const esbuildOptions = (entry, options) => ({
  ...{ absWorkingDir: folder, entryPoints: [entry], plugins: [glvet.esbuild(options)] },
  .../** @type {const} */ ({ bundle: true, write: false, format: 'esm', logLevel: 'silent' }),
});
/** @param {{ outputFiles: { text: string }[] }} result @returns {Promise<string>} */
const exportOf = async ({ outputFiles }) =>
  (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).default;

test('Vite builds and ships a three.js material with an include, and Chromium draws it', async (t) => {
  await viteBuild();
  const assets = path.join(folder, 'dist/assets');
  const bundle = fs.readFileSync(path.join(assets, fs.readdirSync(assets)[0]), 'utf8');
  assert.deepEqual(
    ['vec3 lampTint(){', "lamp's colour", 'finalColour'].map((it) => bundle.includes(it)),
    [true, false, false],
  );
  const server = await vite.preview({ root: folder, logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  await draws(51);
});

test("an error in an include fails Vite's and esbuild's builds at the author's line", async (t) => {
  writeFiles(folder, { 'lib/tint.glsl': tint('oops'), 'one.js': "export { default } from './raw.frag';" });
  t.after(() => writeFiles(folder, { 'lib/tint.glsl': tint('0.2') }));
  await assert.rejects(
    vite.build({ root: folder, logLevel: 'silent', build: { lib: { entry: 'one.js', formats: ['es'] } } }),
    /lib\/tint\.glsl:3:15: error: 'oops'/,
  );
  const { errors } = await esbuild.build(esbuildOptions('one.js')).catch((failure) => failure);
  const { file, line, column } = errors[0].location;
  assert.deepEqual([file, line, column], ['lib/tint.glsl', 3, 14]);
});

test("Vite's server reloads when an include is edited, broken and mended", async (t) => {
  const server = await vite.createServer({ root: folder, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  writeFiles(folder, { 'lib/tint.glsl': tint('oops') });
  await page.goto((await server.listen()).resolvedUrls?.local[0] ?? '');
  await page.locator('vite-error-overlay .file', { hasText: 'lib/tint.glsl:3:14' }).waitFor();
  writeFiles(folder, { 'lib/tint.glsl': tint('0.6') });
  await draws(153);
  writeFiles(folder, { 'lib/tint.glsl': tint('0.2') });
  await draws(51);
  await page.goto('about:blank');
});

test('esbuild ships when it minifies, and watches includes', async (t) => {
  assert.match(await exportOf(await esbuild.build(esbuildOptions('raw.frag'))), /lamp's colour[^]*finalColour/);
  const shipped = await exportOf(await esbuild.build({ ...esbuildOptions('raw.frag'), minify: true }));
  assert.deepEqual([shipped.includes('BLUE'), shipped.includes('finalColour')], [true, false]);
  assert.doesNotMatch(
    await exportOf(await esbuild.build(esbuildOptions('raw.frag', { ship: true, keep: [] }))),
    /BLUE/,
  );

  writeFiles(folder, { 'late.vert': '#include "late.glsl"\nvoid main() {}\n' });
  const outfile = path.join(folder, 'late.out.js');
  const context = await esbuild.context({ ...esbuildOptions('late.vert'), write: true, outfile });
  t.after(() => context.dispose());
  await context.watch();
  await assert.rejects(context.rebuild(), /include-not-found/);
  for (const word of ['first', 'second']) {
    writeFiles(folder, { 'late.glsl': `float ${word};\n` });
    while (!fs.existsSync(outfile) || !fs.readFileSync(outfile, 'utf8').includes(word))
      await setTimeout(50, 0, { signal: t.signal });
  }
});

test("a part of a shader is imported, a script's shader is checked, and a pair is linked on request", async () => {
  writeFiles(folder, {
    'part.glsl': 'transformed.y += 1.0;\n',
    'script.js': 'export default {\n  vert: `void main() { gl_PointSize = 1; }`,\n};',
    'typo.vert': 'void mian() {}',
    'pair.vert': 'void main() {}',
    'pair.frag': 'varying lowp vec4 tint; void main() { gl_FragColor = tint; }',
  });
  const part = await esbuild.build(esbuildOptions('part.glsl', { ship: true }));
  assert.deepEqual([await exportOf(part), part.warnings.length], ['transformed.y += 1.0;\n', 1]);
  assert.match(
    await exportOf(await esbuild.build(esbuildOptions('lib/tint.glsl', { ship: true }))),
    /^vec3 lampTint\(\)\{/,
  );
  await assert.rejects(esbuild.build(esbuildOptions('script.js')), /script\.js:2:/);
  await esbuild.build(esbuildOptions('script.js', { scripts: false }));
  await assert.rejects(esbuild.build(esbuildOptions('typo.vert')), /in glvet.json, set "library"/);
  await esbuild.build(esbuildOptions('pair.frag'));
  await assert.rejects(esbuild.build(esbuildOptions('pair.frag', { link: true })), /'tint'/);
});

test('the macros that a page could prepend are those tested before they are surely defined', () => {
  const text = `#ifndef GUARD\n#define GUARD\n#define OWN 1\n#endif
#ifndef STEPS\r\n#define STEPS 8\r\n#endif
#if OWN > 0x1F && defined(FOG) || \\\n GL_ES // NOT\n#elif MORE\n#endif\n/*\n#ifdef NOR\n*/ int n = GIVEN;`;
  assert.deepEqual(openMacros(text, ['GIVEN', 'UNUSED']), ['GIVEN', 'STEPS', 'FOG', 'MORE']);
});
