/** @import { Diagnostic, Location, Range } from 'vscode-languageserver' */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Editor } from './lsp-client.js';
import { built, installPackage, writeFiles } from './setup.js';

const folder = fs.realpathSync(installPackage());
const command = [path.join(folder, 'node_modules/.bin/glvet'), 'lsp'];
const editor = await new Editor(command, folder).start();
after(async () => assert.equal(await editor.stop(), 0));

const FLOATS = 'precision mediump float;\n';
const MAIN = 'void main() { gl_FragColor = vec4(wave(1.0)); }\n';
const WAVE = '// Rises and falls.\nfloat wave(float t) { return sin(t); }\n';

/** Writes the files, and opens those that are named.
 * @param {import('node:test').TestContext} context @param {Record<string, string>} files @param {string[]} opened */
function start(context, files, ...opened) {
  writeFiles(folder, files);
  for (const name of opened) editor.open(name, files[name]);
  context.after(() => {
    for (const name of opened) editor.close(name);
    for (const name of Object.keys(files)) fs.rmSync(path.join(folder, name), { force: true });
  });
}

/** @param {string} name @param {Range} range */
const textAt = (name, range) => editor.document(name).getText(range);
/** @param {Location} location */
const brief = ({ uri, range }) =>
  `${path.relative(folder, fileURLToPath(uri))}:${range.start.line + 1}:${range.start.character + 1}`;
/** @param {Diagnostic[]} diagnostics */
const codesAndLines = (diagnostics) => diagnostics.map(({ code, range }) => `${code} ${range.start.line + 1}`);

test('Neovim shows an error in the included file, and loses it when the text is mended', async () => {
  const project = path.join(folder, 'neovim');
  writeFiles(project, {
    'glvet.json': '{}',
    'sky.frag': `${FLOATS}#include "lib/wave.glsl"\n${MAIN}`,
    'lib/wave.glsl': '// Rises and falls.\r\nfloat wave(float t) {\r\n  /* 😀 */ return sin(t) * 2;\r\n}\r\n',
  });
  const manual = fs.readFileSync(path.join(import.meta.dirname, '../../docs/editors.md'), 'utf8');
  writeFiles(project, { 'init.lua': /```lua\n([^`]*)/.exec(manual)?.[1] ?? '' });
  const env = { ...process.env, XDG_STATE_HOME: path.join(folder, 'state'), npm_config_offline: 'true' };
  const args = ['--headless', '--clean', '-n', '-u', 'init.lua', '-l', path.join(import.meta.dirname, 'neovim.lua')];
  const { stdout } = await promisify(execFile)('nvim', args, { cwd: project, env });
  assert.deepEqual(JSON.parse(stdout), {
    atInclude: '#include "lib/wave.glsl"',
    marked: '*',
    line: 3,
    mended: '  /* 😀 */ return sin(t) * 2.0;',
    hover: '```glsl\nfloat wave(float t)\n```\nRises and falls.',
    renamed: ['void main() { gl_FragColor = vec4(swell(1.0)); }', 'float swell(float t) {'],
  });
});

test('several syntax errors come at once, in the right places with CRLF, a BOM and emoji', async (t) => {
  const text =
    '\ufeff/* 😀 */ float a = 1.0\r\nvoid main() {\r\n  /* 𝄞é */ float b = (a;\r\n  /* 😀😀 */ a = oops;\r\n}';
  start(t, { 'é 😀.vert': text }, 'é 😀.vert');
  const found = await editor.diagnostics('é 😀.vert');
  const starts = ['1.0|', '(a|;', '|oops'].map((near) => editor.position('é 😀.vert', near));
  assert.deepEqual(
    found.map(({ range }) => range.start),
    starts,
  );
  assert.equal(textAt('é 😀.vert', found[2].range), 'oops');
  assert.equal(brief((await editor.ask('definition', 'é 😀.vert', '|a = oops'))[0]), 'é 😀.vert:1:17');
});

test('each error that stops a compile is followed by the later ones', async (t) => {
  start(t, { 'stops.vert': '' }, 'stops.vert');
  for (const first of ['float a = ;', 'float class;', 'float switch;', 'varying float a;', 'void f() { 1.0(); }']) {
    const version = first.startsWith('varying') ? '#version 300 es' : '';
    editor.replace(
      'stops.vert',
      editor.document('stops.vert').getText(),
      `${version}\n${first}\nvoid main() { oops; }`,
    );
    assert.equal(codesAndLines(await editor.diagnostics('stops.vert')).at(-1), 'undeclared-identifier 3', first);
  }
});

test('a pair gets its link errors, and a rename of a varying reaches both stages', async (t) => {
  const files = {
    'pair.vert': 'varying vec2 vUv;\nvoid main() { vUv = vec2(0); gl_Position = vec4(0); }\n',
    'pair.frag': `${FLOATS}varying vec3 vUv;\nvoid main() { gl_FragColor = vUv.xyxy; }\n`,
  };
  start(t, files, 'pair.frag');
  const [mismatch] = await editor.diagnostics('pair.frag', 1);
  assert.match(String(mismatch.message), /vUv/);
  editor.replace('pair.frag', 'vec3', 'vec2');
  await editor.diagnostics('pair.frag', 0);
  const { changes } = await editor.ask('rename', 'pair.frag', 'v|Uv.', { newName: 'vPlace' });
  assert.deepEqual(
    Object.keys(files).map((name) => changes[editor.uri(name)].length),
    [2, 2],
  );
});

test("a rename of a uniform's field reaches both stages", async (t) => {
  const shader = 'struct Fog { lowp float far; };\nuniform Fog fog;\nvoid main() { fog.far; }\n';
  start(t, { 'fog.vert': shader, 'fog.frag': shader }, 'fog.vert');
  const { changes } = await editor.ask('rename', 'fog.vert', '.|far', { newName: 'depth' });
  assert.deepEqual(
    Object.values(changes).map((edits) => edits.length),
    [2, 2],
  );
});

test('completion is the same before and after the check of a keystroke', async (t) => {
  const files = { 'typed.frag': `${FLOATS}#include "typed.glsl"\nvoid main() { /* 😀 */ \n}`, 'typed.glsl': WAVE };
  start(t, files, 'typed.frag');
  await editor.diagnostics('typed.frag');
  let line = '😀 */ ';
  for (const keys of ['vec2 a', '; a', '.', 'x = wa', '// ', 'b']) {
    editor.replace('typed.frag', line, (line += keys));
    const early = await editor.ask('completion', 'typed.frag', `${line}|`);
    await editor.diagnostics('typed.frag');
    assert.deepEqual(early, await editor.ask('completion', 'typed.frag', `${line}|`), line);
    assert.equal(early === null, line.includes('//'));
  }
});

test('names are followed across includes, and into files that are not open', async (t) => {
  const files = {
    'lib/wave.glsl': WAVE,
    'lib/all.glsl': '#include "wave.glsl"\n',
    'a.frag': `${FLOATS}#include "lib/wave.glsl"\n${MAIN}`,
    'b.frag': `${FLOATS}#include "lib/all.glsl"\n${MAIN}`,
    'own.frag': FLOATS + WAVE + MAIN,
  };
  start(t, files, 'a.frag');
  assert.deepEqual((await editor.ask('definition', 'a.frag', 'wa|ve(')).map(brief), ['lib/wave.glsl:2:7']);
  assert.deepEqual((await editor.ask('definition', 'a.frag', 'lib|/')).map(brief), ['lib/wave.glsl:1:1']);
  const references = await editor.ask('references', 'a.frag', '|wave(', { context: { includeDeclaration: false } });
  assert.deepEqual(references.map(brief), ['a.frag:3:35', 'b.frag:3:35']);
  const { changes } = await editor.ask('rename', 'a.frag', '|wave(', { newName: 'swell' });
  assert.deepEqual(
    Object.keys(changes),
    ['a.frag', 'b.frag', 'lib/wave.glsl'].map((name) => editor.uri(name)),
  );
  await assert.rejects(editor.ask('rename', 'a.frag', '|wave(', { newName: 'main' }), /'main'/);
  assert.deepEqual(
    (await editor.ask('documentSymbol', 'a.frag', '|')).map((/** @type {any} */ it) => it.name),
    ['main'],
  );
});

test('a file with no main is checked as its includer has it, or else as a library', async (t) => {
  const files = {
    'part.glsl': 'float wave(float t) { return t * speed; }\n',
    'whole.frag': `${FLOATS}uniform float speed;\n#include "part.glsl"\n${MAIN}`,
    'alone.glsl': 'float wave(float t) { return t * speed; }\n',
    'plain.glsl': 'attribute vec4 at;\nvoid main() { gl_Position = at; }\n',
  };
  start(t, files, 'part.glsl', 'alone.glsl', 'plain.glsl');
  assert.deepEqual(codesAndLines(await editor.diagnostics('alone.glsl')), ['undeclared-identifier 1']);
  assert.deepEqual([await editor.diagnostics('part.glsl'), await editor.diagnostics('plain.glsl')], [[], []]);
  editor.replace('part.glsl', 'speed', 'sped');
  const diagnostics = await editor.diagnostics('part.glsl', 1);
  assert.deepEqual(codesAndLines(await editor.diagnostics('whole.frag', 1)), ['undeclared-identifier 3']);
  const [fix] = await editor.ask('codeAction', 'part.glsl', '|', { context: { diagnostics } });
  editor.apply('part.glsl', fix.edit.changes[editor.uri('part.glsl')]);
  await editor.diagnostics('whole.frag', 0);
});

test("a script's shader has diagnostics and completion, and a prelude's names can't be renamed", async (t) => {
  const script = `import { ShaderMaterial } from 'three';
new ShaderMaterial({ name: '😀', vertexShader: \`void main() { gl_Position = projectionMatrix * position; }\` });`;
  start(t, { 'scene.js': script }, 'scene.js');
  assert.equal(textAt('scene.js', (await editor.diagnostics('scene.js', 1))[0].range), '*');
  const { items } = await editor.ask('completion', 'scene.js', '* |position');
  assert.ok(items.some((/** @type {any} */ { label }) => label === 'modelViewMatrix'));
  assert.equal(await editor.ask('completion', 'scene.js', 'na|me'), null);
  await assert.rejects(editor.ask('rename', 'scene.js', '|position;', { newName: 'at' }), /not the project's/);
  editor.replace('scene.js', '});', '');
  await editor.diagnostics('scene.js', 0);
});

test('changes on the disk are followed: glvet.json, and a file that vanishes and comes back', async (t) => {
  const files = { 'disk/wave.glsl': WAVE, 'disk/glvet.json': '{', 'disk/a.frag': `#include "wave.glsl"\n${MAIN}` };
  start(t, files, 'disk/a.frag');
  assert.match(String((await editor.diagnostics('disk/a.frag', 1))[0].message), /glvet\.json/);
  writeFiles(folder, { 'disk/glvet.json': '{ "prelude": "three" }' });
  await editor.diagnostics('disk/a.frag', 0);
  fs.rmSync(path.join(folder, 'disk/wave.glsl'));
  assert.deepEqual(codesAndLines(await editor.diagnostics('disk/a.frag', 1)), ['include-not-found 1']);
  writeFiles(folder, { 'disk/wave.glsl': WAVE });
  await editor.diagnostics('disk/a.frag', 0);
  fs.rmSync(path.join(folder, 'disk'), { recursive: true });
  editor.replace('disk/a.frag', '#include "wave.glsl"\n', FLOATS + WAVE);
  await editor.diagnostics('disk/a.frag', 0);
});

test('the server outlives each half-typed text, and requests that it does not know', async () => {
  const name = 'untitled:Untitled-1';
  editor.open(name, '');
  for (const piece of `#version 300 es\n${FLOATS}struct A { vec2 b; };\nout vec4 c; /* é */\nvoid main() { A a = A(vec2(1)); c = a.b.xyxy; }`.split(
    /\b/,
  )) {
    const end = editor.document(name).positionAt(Infinity);
    editor.apply(name, [{ range: { start: end, end }, newText: piece }]);
    const all = `${editor.document(name).getText()}|`;
    await Promise.all(['hover', 'completion', 'signatureHelp', 'definition'].map((it) => editor.ask(it, name, all)));
  }
  await assert.rejects(editor.connection.sendRequest('textDocument/unheardOf', {}), { code: -32601 });
  await assert.rejects(editor.connection.sendRequest('textDocument/hover', {}));
  await editor.connection.sendNotification('unheardOf');
  assert.equal(await editor.ask('hover', name, '|', { textDocument: { uri: editor.uri('closed.frag') } }), null);
  assert.deepEqual(await editor.diagnostics(name), []);
  editor.close(name);
});

test("the extension's copy of the server outlives a module that traps", async () => {
  const server = [path.join(built, 'vscode/server/command/main.js'), 'lsp', '--stdio'];
  const other = await new Editor(['--import', path.join(import.meta.dirname, 'trap.js'), ...server], folder).start();
  other.open('trap.vert', 'void main() { trap_the_module; }');
  assert.match(String((await other.diagnostics('trap.vert'))[0].message), /glvet itself failed.*unreachable/);
  other.replace('trap.vert', 'trap_the_module', 'other');
  assert.deepEqual(codesAndLines(await other.diagnostics('trap.vert')), ['undeclared-identifier 1']);
  assert.equal(await other.stop(), 0);
});
