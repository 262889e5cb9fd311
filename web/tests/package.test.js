/** @import { CompileOptions } from '../package/index.js' */
/** @typedef {CompileOptions & { id?: string, vertex?: string, fragment?: string }} Request */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { EXAMPLES } from '../playground/examples.js';
import { importPackage, installPackage, nativeCommand, root } from './setup.js';

const folder = installPackage();
const glvet = await importPackage(folder);
const compiler = await glvet.load();
const wasm = fs.readFileSync(path.join(folder, 'node_modules/glvet/glvet.wasm'));
const EMPTY = 'void main() {}';
const SPIRV_IN_BASE64 = 'AwIjB';

/** @param {Request} request */
function reply({ id, vertex, fragment, ...options }) {
  if (vertex !== undefined && fragment !== undefined) return { id, ...compiler.link(vertex, fragment, options) };
  const stage = vertex === undefined ? 'fragment' : 'vertex';
  const { reflection, ...shader } = compiler.compile(stage, vertex ?? fragment ?? '', options);
  return { id, ok: (reflection ?? shader).ok, [stage]: shader, ...(reflection && { reflection }) };
}

/** Batch has base64 where the package has words.
 * @param {string} line */
function parseReply(line) {
  const parsed = JSON.parse(line);
  for (const step of [parsed.vertex, parsed.fragment]) {
    if (!step?.code?.startsWith(SPIRV_IN_BASE64)) continue;
    step.code = new Uint32Array(Uint8Array.from(Buffer.from(step.code, 'base64')).buffer);
  }
  return parsed;
}

/** Whole replies must be equal: verdicts, logs, diagnostics, code and lists.
 * @param {Request[]} given */
function assertAgreement(given) {
  const requests = given.map((request, index) => ({ id: String(index), ...request }));
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
  const lines = execFileSync(nativeCommand, ['batch'], { input, encoding: 'utf8', maxBuffer: 2 ** 29 })
    .trim()
    .split('\n');
  assert.equal(lines.length, requests.length);
  requests.forEach((request, index) => assert.deepEqual(reply(request), parseReply(lines[index])));
}

test('the module is at most 250 KB gzipped', (t) => {
  const size = gzipSync(wasm).length;
  t.diagnostic(`${wasm.length} bytes, ${size} gzipped`);
  assert.ok(size <= 250_000);
});

test('every target and switch agrees with the native build', () => {
  const { targets, switches, switchGroups } = compiler.catalog;
  /** @type {CompileOptions[]} */
  const variants = [
    ...targets.map((target) => ({ target })),
    ...[...switchGroups, ...Object.keys(switches)].flatMap((name) =>
      [true, false].map((on) => ({ target: 'essl', switches: { [name]: on } })),
    ),
    { target: 'essl', switches: { 'clamp-indices': true, safety: false } },
    { target: 'essl', loopBudget: 7, hashNames: true, attributeLocations: { position: 3 } },
    {
      target: 'essl',
      defines: { tnit: 'tint' },
      limits: { MAX_VERTEX_ATTRIBS: 1, NO_SUCH: 1 },
      extensions: ['no_such'],
    },
    { spec: 'webgl2', transformFeedback: { varyings: ['light'], mode: 'separate' } },
  ];
  const points = 'void main() { gl_PointSize = 9.0; }';
  assertAgreement([
    {
      spec: 'webgl1',
      vertex: points,
      target: 'essl',
      switches: { 'clamp-point-size': true },
      pointSizeRange: [2, 3.5],
    },
    ...Object.values(EXAMPLES).flatMap(({ vertex, fragment, settings }) => {
      const base = { spec: /** @type {const} */ ('webgl2'), ...settings };
      return [
        { ...base, fragment, reflect: true },
        ...variants.map((more) => ({ ...base, vertex, fragment, ...more })),
      ];
    }),
  ]);
});

test('deep, odd and empty text agrees with the native build', () => {
  const bodies = [120, 250, 999, 4900, 12_000].flatMap((depth) => [
    `x = ${'('.repeat(depth)}x${')'.repeat(depth)};`,
    `x = ${'sin('.repeat(depth)}x${')'.repeat(depth)};`,
    `x = x${' + x'.repeat(depth)};`,
    `${'{'.repeat(depth)}${'}'.repeat(depth)}`,
    `${'if (x > 0.0) x++; else '.repeat(depth)};`,
    `\n#if ${'('.repeat(depth)}1${')'.repeat(depth)}\n#endif\n`,
    `\n#define F(a) a\nx = ${'F('.repeat(depth)}x${')'.repeat(depth)};`,
  ]);
  bodies.push(
    'x = 1e-45; x = 3.4028235e38; x = acos(-1.0); x = pow(2.0, 0.3); x = atan(0.7, 3.0);',
    '/* é😀 */ é',
    '\0',
  );
  const sources = [
    '',
    `\ufeff${EMPTY}`,
    ...bodies.map((body) => `void main() { float x; ${body} gl_Position = vec4(x); }`),
  ];
  assertAgreement(
    sources.flatMap((vertex) => ['glsl330', 'hlsl'].map((target) => ({ spec: 'webgl1', vertex, target }))),
  );
});

const corpus = path.join(root, '../shared/corpus');
test('the engines corpus agrees with the native build', { skip: !fs.existsSync(corpus) && 'no ../shared' }, (t) => {
  const limits = JSON.parse(fs.readFileSync(path.join(corpus, 'limits.json'), 'utf8'));
  const lines = gunzipSync(fs.readFileSync(path.join(corpus, 'engines.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  const targets = ['essl', 'glsl330', 'spirv', 'hlsl'];
  const requests = lines.map((line, index) => {
    const { expect, active, values, ...request } = JSON.parse(line);
    const switches = { optimize: index % 4 === 0, minify: index % 5 === 0 };
    return { ...request, limits: { ...limits, ...request.limits }, target: targets[index % targets.length], switches };
  });
  assertAgreement(requests);
  t.diagnostic(`${requests.length} cases`);
});

test('SPIR-V is words that outlive the next call', () => {
  /** @type {unknown} */
  const code = compiler.compile('vertex', EMPTY, { target: 'spirv' }).code;
  compiler.compile('fragment', EMPTY, { target: 'essl' });
  assert.ok(code instanceof Uint32Array);
  assert.deepEqual([code[0], code[1], code.buffer.byteLength], [0x07230203, 0x00010000, code.byteLength]);
});

test('a compiler works again after a trap', async () => {
  const small = await glvet.load({ wasm, memoryMiB: 8 });
  const expected = small.compile('vertex', EMPTY, { target: 'essl' });
  const large = `void main() { float x; ${'x++;'.repeat(300_000)} }`;
  for (let round = 0; round < 2; ++round) {
    assert.throws(
      () => small.compile('vertex', large),
      (error) => error instanceof glvet.Failure && error.cause instanceof WebAssembly.RuntimeError,
    );
    assert.deepEqual(small.compile('vertex', EMPTY, { target: 'essl' }), expected);
  }
  assert.throws(() => small.compile('vertex', new Uint8Array(2 ** 24)), glvet.Failure);
  assert.ok(small.link(EMPTY, EMPTY).ok);
});

test('calls give their memory back', async () => {
  const small = await glvet.load({ memoryMiB: 8 });
  const padded = `${EMPTY}/*${' '.repeat(200_000)}*/`;
  for (let round = 0; round < 100; ++round) assert.ok(small.link(padded, padded, { target: 'essl' }).ok);
});

test('wrong arguments are usage errors', async () => {
  /** @type {any[]} */
  const wrong = [
    null,
    { spec: 'webgl3' },
    { target: 'metal' },
    { target: 1 },
    { preset: 'x' },
    { extensions: 'EXT_frag_depth' },
    { limits: { MAX_DRAW_BUFFERS: -1 } },
    { limits: { MAX_DRAW_BUFFERS: 1.5 } },
    { limits: [] },
    { defines: { 1: '' } },
    { defines: { A: 1 } },
    { switches: { x: true } },
    { switches: { safety: 0 } },
    { loopBudget: 2 ** 40 },
    { pointSizeRange: [2, 1] },
    { pointSizeRange: [1] },
    { attributeLocations: { a: -1 } },
    { transformFeedback: { mode: 'x' } },
    { hashNames: 1 },
  ];
  for (const options of wrong) await assert.rejects(glvet.link(EMPTY, EMPTY, options), glvet.UsageError);
  await assert.rejects(glvet.compile(wrong[1], EMPTY), glvet.UsageError);
  await assert.rejects(glvet.compile('vertex', wrong[0]), glvet.UsageError);
  await assert.rejects(glvet.load({ memoryMiB: 1 }), glvet.UsageError);
  assert.ok((await glvet.compile('vertex', `#version 300 es\n${EMPTY}`)).ok);
});

test('stringRange counts UTF-16 units', () => {
  for (const comment of ['', 'é', '漢', '😀', '\ud800', 'é漢😀\udc00\r\n']) {
    for (const wrong of ['tnit', '😀']) {
      const source = `/*${comment}*/ void main() { ${wrong}; }`;
      const [diagnostic] = compiler.compile('vertex', source).diagnostics;
      assert.ok(diagnostic.stage);
      const { from, to } = glvet.stringRange(source, diagnostic);
      assert.deepEqual([from, to], [source.lastIndexOf(wrong), source.lastIndexOf(';')]);
    }
  }
  assert.deepEqual(glvet.stringRange('é', { offset: 2, length: 0 }), { from: 1, to: 1 });
});

test("the manual's examples run, and pass a TypeScript user's check", () => {
  const files = ['docs/web.md', 'web/package/README.md'].map((page, index) => {
    const blocks = Array.from(
      fs.readFileSync(path.join(root, page), 'utf8').matchAll(/```js\n([^]*?)```/g),
      ([, js]) => js,
    );
    const file = path.join(folder, `example${index}.mts`);
    fs.writeFileSync(file, blocks.join(''));
    assert.match(
      execFileSync('node', ['--input-type=module'], { cwd: folder, input: blocks.join('') }).toString(),
      /#version 330/,
    );
    return file;
  });
  const tsc = path.join(import.meta.dirname, '../node_modules/.bin/tsc');
  const options = ['--strict', '--noEmit', '--skipDefaultLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  execFileSync(tsc, [...options, ...files], { cwd: folder, stdio: ['ignore', 2, 2] });
});

test('Direct3D 9 bytecode gives what the native command gives', () => {
  // ps_2_0: mov oC0, c3
  const shader = new Uint8Array(new Uint32Array([0xffff0200, 0x02000001, 0x800f0800, 0xa0e40003, 0xffff]).buffer);
  const effect = new Uint8Array(fs.readFileSync(path.join(root, 'fuzz/seeds/d3d9/effect')));
  /** @param {string} key @param {Uint8Array} bytes @param {object} options */
  const native = (key, bytes, options) => {
    const input = JSON.stringify({ ...options, spec: 'd3d9', [key]: Buffer.from(bytes).toString('base64') });
    return JSON.parse(execFileSync(nativeCommand, ['batch'], { input, encoding: 'utf8' }))[key];
  };
  const options = /** @type {const} */ ({ spec: 'd3d9', target: 'glsl120', compactConstants: true, pass: 'Computed' });
  for (const bytes of [shader, shader.subarray(0, 12), effect]) {
    assert.deepEqual(compiler.compile('fragment', bytes, options), native('fragment', bytes, options));
  }
  assert.deepEqual(compiler.describeEffect(effect), native('effect', effect, {}));
  assert.match(compiler.disassemble(shader).assembly ?? '', /4 {2}mov oC0, c3/);
  assert.throws(() => compiler.compile('fragment', 'text', options), glvet.UsageError);
});
