// glvet/tools, and shaders in scripts and pages.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { importPackage, installPackage, makeFolder, writeFiles } from './setup.js';

const folder = fs.realpathSync(installPackage());
fs.writeFileSync(path.join(folder, 'tools.mjs'), "export * from 'glvet/tools';");
/** @type {typeof import('../package/tools/index.js')} */
const { openProject, UsageError } = await import(path.join(folder, 'tools.mjs'));
const project = await openProject({ root: folder });
const command = path.join(folder, 'node_modules/.bin/glvet');

const GOOD = 'void main() { gl_Position = vec4(1); }';
const BAD = 'void main() { gl_Position = oops; }';
const MATERIAL = 'void main() { gl_Position = projectionMatrix * vec4(position, 1); }';

/** Each verdict, or the text at which it was refused.
 * @param {Record<string, string>} files of which the first is checked */
async function verdicts(files, link = false) {
  project.overlay.clear();
  for (const [name, text] of Object.entries(files)) project.overlay.set(name, text);
  const { checked, problem } = await project.check(Object.keys(files)[0], { link });
  assert.equal(problem, undefined);
  return checked.map(({ status, diagnostics }) => {
    const place = diagnostics.find(({ severity }) => severity === 'error')?.location;
    return place ? files[path.relative(folder, place.file)].slice(place.from, place.to) : status;
  });
}

/** @type {[string, string, string[]][]} */
const SCRIPTS = [
  [
    'marks.js',
    `/* é😀 */ a = glsl\`${BAD}\`; b = /* glsl */ \`${GOOD}\`; c = \`${BAD}\`; // glsl\`${BAD}\``,
    ['oops', 'valid'],
  ],
  [
    'regl.js',
    `regl({ vert: '\\t\\u0020${BAD}', frag: ['void main() {', '}'].join('\\n') }); a = { vert: 'a.vert', frag: 2 }`,
    ['oops', 'valid'],
  ],
  [
    'constants.ts',
    "const N = 2 * 2, T = { v: 'vec' } as const; f({ vert: `void main() { gl_Position = ${T.v}${N}(1); }` })",
    ['valid'],
  ],
  ['inside.js', "const part = 'oops'; f({ vert: 'void main() {\\n' + `gl_Position = ${part}; }` })", ['oops']],
  [
    'shadowed.js',
    "const n = 'x'; (n) => f({ vert: `void main() { ${n}; }` }); let m = '1'; m += 2; glsl`void main() { ${m} }`",
    ['skipped', 'skipped'],
  ],
  [
    'parts.js',
    `const a = glsl\`float f(\`; const b = glsl\`${BAD}\`; use(b.replace('oops', x))`,
    ['skipped', 'skipped'],
  ],
  [
    'three.js',
    `new THREE.ShaderMaterial({ vertexShader: \`${MATERIAL}\` }); new RawShaderMaterial({ vertexShader: \`${MATERIAL}\` })`,
    ['valid', 'projectionMatrix'],
  ],
  [
    'defines.js',
    "new ShaderMaterial({ defines: { N: 2, M: m }, vertexShader: 'float a[N]; void main() {}', fragmentShader: 'float a[M]; void main() {}' })",
    ['valid', 'skipped'],
  ],
  [
    'versions.js',
    "const s = 'void main() { gl_FragColor = vec4(1); }'; new ShaderMaterial({ fragmentShader: s }); new ShaderMaterial({ glslVersion: GLSL3, fragmentShader: s })",
    ['valid', 'gl_FragColor'],
  ],
  [
    'element.tsx',
    `const a = <shaderMaterial vertexShader={\`${MATERIAL}\`} fragmentShader={b as string} />`,
    ['valid', 'skipped'],
  ],
  [
    'twgl.js',
    `const vs = \`\n#version 300 es\n${GOOD}\`; twgl.createProgramInfo(gl, [vs, \`void main() { oops; }\`])`,
    ['valid', 'oops'],
  ],
  [
    'page.html',
    `<!-- <script type="x-shader/x-vertex">${BAD}</script> -->\r\n<script type="x-shader/x-vertex">\r\n#version 300 es\r\n${BAD}</script><script id="fs" type="notjs">void main() {}</script>`,
    ['oops', 'valid'],
  ],
  [
    'material.html',
    `<script id="v" type="x-shader/x-vertex">${MATERIAL}</script><script type="module">new ShaderMaterial({ vertexShader: document.getElementById('v').textContent }); glsl\`${BAD}\`</script>`,
    ['valid', 'oops'],
  ],
  [
    'helper.js',
    `function load(gl, kind, text) { gl.shaderSource(gl.createShader(kind), text); }
     load(gl, gl.VERTEX_SHADER, 'attribute vec4 p; void main() {}'); load(gl, gl.VERTEX_SHADER, '${BAD}'); other('${BAD}');
     this.vertexShader = gl.createShader(gl.VERTEX_SHADER)`,
    ['valid', 'oops'],
  ],
  [
    'programs.js',
    `twgl.createProgramInfos(gl, { a: ['${GOOD}', 'void main() {}'], b: { shaders: ['${BAD}', 'id'] } })`,
    ['valid', 'valid', 'oops'],
  ],
  [
    'computed.js',
    `function text() { return '${BAD}'; } f({ vert: text() }); f({ vert: \`void main() { gl_PointSize = \${Math.PI}; }\` });
     (Math) => f({ vert: \`void main() { \${Math.PI}; }\` })`,
    ['oops', 'valid', 'skipped'],
  ],
  [
    'header.js',
    `const load = (text) => gl.shaderSource(s, \`#define N \${n}\\n\${text}\`);
     load(glsl\`float a[N]; ${GOOD}\`); createProgram(gl, ['float a[N]; ${GOOD}'])`,
    ['skipped', 'skipped', 'skipped'],
  ],
  ['drei.js', `shaderMaterial({}, '${MATERIAL}', 'void main() { oops; }')`, ['valid', 'oops']],
  [
    'ogl.js',
    `const vertex = '${BAD}'; new Program(gl, { vertex, fragment: 'void main() {}' }); f({ vertex })`,
    ['oops', 'valid'],
  ],
  [
    'pixi.js',
    `import { GlProgram } from 'pixi.js';
     const vertex = /* glsl */ \`in vec2 p; out vec2 v; void main() { v = p; }\`;
     GlProgram.from({ vertex, fragment: 'in vec2 v; out vec4 finalColor; void main() { finalColor = v.xyxy; }' });
     Shader.from({ gl: { vertex, fragment: '#version 300 es\\nout vec4 c; void main() { c = oops; }' } });
     use(glsl\`varying vec2 v; void main() { gl_FragColor = v.xyxy; }\`)`,
    ['valid', 'valid', 'valid', 'oops', 'skipped'],
  ],
];
for (const [name, text, expected] of SCRIPTS) {
  test(`the shaders of ${name}`, async () => assert.deepEqual(await verdicts({ [name]: text }), expected));
}

test('a script takes text from its imports and includes', async () => {
  const script =
    "import { a } from './a'; import b from './b.glsl?raw'; f({ vert: `${a}${b}\n#include \"c.glsl\"\nvoid main() {}` })";
  const good = { 's.js': script, 'a.ts': 'export const a = `float a;`', 'b.glsl': 'float b;', 'c.glsl': 'float c;' };
  assert.deepEqual(await verdicts(good), ['valid']);
  for (const name of /** @type {const} */ (['a.ts', 'b.glsl', 'c.glsl'])) {
    assert.deepEqual(await verdicts({ ...good, [name]: good[name].replace(';', ' = oops;') }), ['oops']);
  }
});

const THREE = {
  'node_modules/three/package.json': '{ "version": "0.170.0" }',
  'node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js': 'export default `float own;`',
};
const USES_CHUNK = '#include <mine>\nvoid main() { gl_PointSize = size; }';
const material = (text = USES_CHUNK) => `new ShaderMaterial({ vertexShader: ${JSON.stringify(text)} });`;

/** @type {[string, string][]} */
const REGISTRATIONS = [
  ["THREE.ShaderChunk.mine = 'float size; // end'", 'valid'],
  ["ShaderChunk['mine'] = 'float size = oops;'", 'oops'],
  ["import { ShaderChunk as C } from 'three'; const key = 'mine'; C[key] = 'float size;'", 'valid'],
  ["Object.assign(THREE.ShaderChunk, { mine: '#include <more>', more: 'float size;' })", 'valid'],
  ["ShaderChunk.mine = ShaderChunk.common; ShaderChunk.common = ShaderChunk.common + 'float size;'", 'valid'],
  ['ShaderChunk.mine = await load()', 'skipped'],
  ["ShaderChunk.mine = 'float size;'; ShaderChunk.mine += more", 'skipped'],
  ['for (const key in all) ShaderChunk[key] = all[key]', 'skipped'],
  ['Object.assign(ShaderChunk, { ...all })', 'skipped'],
  ["ShaderChunk.other = 'float size;'; table.mine = 'float size;'", '#include <mine>'],
];
for (const [script, expected] of REGISTRATIONS) {
  test(`a chunk after ${script}`, async () => {
    assert.deepEqual(await verdicts({ 'one.js': `${script};\n${material()}`, ...THREE }), [expected]);
    assert.deepEqual(await verdicts({ 'user.js': material(), 'chunks.js': script, ...THREE }), [expected]);
    const file = await verdicts({ 'user.vert': USES_CHUNK, 'chunks.js': script, ...THREE });
    assert.deepEqual(file, [expected]);
  });
}

test('a registered chunk stays an include in what is bundled, and within its page', async () => {
  const script = "ShaderChunk.mine = 'float size;'";
  await verdicts({ 'user.vert': USES_CHUNK, 'chunks.js': script, ...THREE });
  assert.equal((await project.check('user.vert')).checked[0].shaders[0].bundled, USES_CHUNK);
  assert.equal((await project.check('user.vert', { ship: true })).checked[0].shaders[0].code, USES_CHUNK);
  const pages = { 'a.html': `<script>${material()}</script>`, 'b.html': `<script>${script}</script>` };
  assert.deepEqual(await verdicts({ ...pages, ...THREE }), ['#include <mine>']);
  const nested = { 'user.vert': '#include "inner.glsl"', 'inner.glsl': USES_CHUNK, 'chunks.js': script };
  assert.deepEqual(await verdicts({ ...nested, ...THREE }), ['skipped']);
  assert.deepEqual(await verdicts({ 'a.js': material(`/*\n#include <mine>\n*/${GOOD}`) + 'ShaderChunk.mine = f()' }), [
    'valid',
  ]);
});

test('the command follows a chunk of three.js that another file replaces', () => {
  const app = makeFolder();
  const user = material(USES_CHUNK.replace('mine', 'common'));
  writeFiles(app, { ...THREE, 'package.json': '{}', 'a.js': user, 'b.js': "ShaderChunk.common = 'float size;'" });
  const statusOf = (/** @type {string} */ name) => spawnSync(command, ['check', name], { cwd: app }).status;
  assert.deepEqual(['.', 'a.js'].map(statusOf), [0, 1]);
});

test('an old three.js has other names', async () => {
  const script = "new ShaderMaterial({ fragmentShader: 'uniform float luminance; void main() {}' })";
  assert.deepEqual(await verdicts({ 'a.js': script, ...THREE }), ['luminance']);
  const old = { ...THREE, 'node_modules/three/package.json': '{ "version": "0.130.0" }' };
  assert.deepEqual(await verdicts({ 'a.js': script, ...old }), ['skipped']);
  assert.deepEqual(await verdicts({ 'a.js': material(BAD), ...old }), ['oops']);
  const page = `<script src="lib/three.js/r128/three.min.js"></script><script>${script}</script>`;
  assert.deepEqual(await verdicts({ 'a.html': page }), ['skipped']);
});

test('another engine may complete a marked shader, until a prelude stands for it', async () => {
  const files = {
    'app/a.js': `export default glsl\`${BAD}\`; regl({ vert: '${BAD}' })`,
    'app/package.json': '{ "dependencies": { "@deck.gl/core": "9" } }',
  };
  fs.mkdirSync(path.join(folder, 'app'));
  assert.deepEqual(await verdicts(files), ['skipped', 'oops']);
  const prelude = { 'app/glvet.json': '{ "prelude": "p.glsl" }', 'app/p.glsl': 'float other;' };
  assert.deepEqual(await verdicts({ ...files, ...prelude }), ['oops', 'oops']);
});

test('a script that imports a shader may complete it', async () => {
  const shaders = { 'texts.js': `export const a = glsl\`${BAD}\`, b = glsl\`${BAD}\`, c = { d: glsl\`${BAD}\` };` };
  const user = "import { a, b, c } from './texts.js'; use(header + a, b, c.d.replace('oops', value))";
  assert.deepEqual(await verdicts(shaders), ['oops', 'oops', 'oops']);
  assert.deepEqual(await verdicts({ ...shaders, 'user.js': user, 'half.js': "import a from './texts'; (" }), [
    'skipped',
    'oops',
    'skipped',
  ]);
});

test('pairs link, in files and in scripts', async () => {
  const reads = 'varying lowp vec4 v; void main() { gl_FragColor = v; }';
  for (const files of [{ 'p.vert': GOOD, 'p.frag': reads }, { 'p.js': `f({ frag: '${reads}', vert: '${GOOD}' })` }]) {
    const given = /** @type {any} */ (files);
    assert.ok((await verdicts(given)).every((verdict) => verdict === 'valid'));
    assert.deepEqual(await verdicts(given, true), ['v']);
  }
});

test('a pair is tried with one engine at a time', async () => {
  const vertexShader = 'attribute vec4 position; void main() { gl_Position = position; }';
  const pair = JSON.stringify({ vertexShader, fragmentShader: 'void main() { gl_FragColor = vec4(1); }' });
  assert.deepEqual(await verdicts({ 'p.js': `THREE.use(${pair})` }, true), ['valid']);
});

test('places map both ways, and the text compiles alike', async () => {
  const files = {
    'm.vert': '// 😀\r\n#include "é.glsl"\r\nvoid main() { gl_Position = vec4(f()); }',
    'é.glsl': '/* 漢😀 */ float f() { return uv.x; }',
  };
  await verdicts(files);
  const { checked, dependencies } = await project.check('m.vert', { ship: true, options: { prelude: 'three' } });
  const [shader] = checked[0].shaders;
  assert.deepEqual(
    dependencies,
    Object.keys(files).map((name) => path.join(folder, name)),
  );
  assert.equal(shader.code, 'float f(){return uv.x;}void main(){gl_Position=vec4(f());}');
  for (const [name, text] of Object.entries(files)) {
    const from = text.indexOf('f()');
    const [at] = shader.fromSource(name, from);
    assert.equal(shader.text.slice(at, at + 3), 'f()');
    const { file, to } = shader.toSource(at, at + 3);
    assert.deepEqual([file, to], [path.join(folder, name), from + 3]);
  }
  assert.deepEqual(shader.toSource(shader.text.indexOf('gl_Position')).start, { line: 2, character: 14 });
  assert.ok((await (await importPackage(folder)).compile(shader.stage, shader.text, shader.options)).ok);
});

test('what cannot be judged is a problem, and the next call works', async () => {
  await verdicts({ 'a.vert': '#include "soon.glsl"', 'half.js': 'glsl`void main' });
  assert.ok((await project.check('a.vert')).missing.includes(path.join(folder, 'soon.glsl')));
  assert.match((await project.check('half.js')).problem?.message ?? '', /cannot parse/);
  assert.match((await project.check('gone.vert')).problem?.message ?? '', /No such file/);
  project.overlay.set('glvet.json', '{');
  assert.equal((await project.check('a.vert')).problem?.file, path.join(folder, 'glvet.json'));
  await assert.rejects(project.check('a.vert', { options: { preset: 'no' } }), UsageError);
  assert.deepEqual(await verdicts({ 'a.vert': GOOD }), ['valid']);
});

test('the command counts what it skips, and watches', async (t) => {
  fs.mkdirSync(path.join(folder, 'src'));
  const script = path.join(folder, 'src/a.js');
  fs.writeFileSync(script, `\nf({ vert: \`${BAD}\`, frag: \`void main() { \${x} }\` })`);
  const { status, stderr } = spawnSync(command, ['check', 'src'], { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stderr, /^src\/a.js:2:40: error: [^]*checked 1 shader: 1 refused; skipped 1 that/);

  const watcher = spawn(command, ['check', '--watch', 'src'], { cwd: folder });
  t.after(() => watcher.kill());
  for await (const line of createInterface(watcher.stderr)) {
    if (line.endsWith('1 refused; skipped 1 that only the running page can complete'))
      fs.writeFileSync(script, `glsl\`${GOOD}\``);
    if (line.endsWith('1 valid')) return;
  }
  assert.fail('the command ended');
});
