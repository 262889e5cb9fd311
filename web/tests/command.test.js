// `npx glvet check` beside the native command.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EXAMPLES } from '../playground/examples.js';
import { installPackage, nativeCommand } from './setup.js';

const folder = installPackage();
const FILES = {
  'lit.vert': EXAMPLES['Skinned mesh'].vertex,
  'lit.frag': `\ufeff${EXAMPLES['Skinned mesh'].fragment}`,
  'plain.vert': EXAMPLES['An extension'].vertex,
  'grid.frag': EXAMPLES['An extension'].fragment,
  'big.frag': EXAMPLES['Too big for a phone'].fragment,
  'tree/sky_fs.glsl': EXAMPLES['Common mistakes'].fragment,
  'tree/common.glsl': 'float f();',
  'tree/more/\x1b[2J\u202e.VERT': 'void main() {\r\n\t/* é漢😀\u200b\x07 */\tbad; }\r\n',
  'tree/more/bytes.vs': Buffer.from('void main() { /* \xff\xc3 */ \xe9; }', 'latin1'),
  'tree/more/long.vs': `void main() { /*${'é'.repeat(99)}*/ bad; /*${'漢'.repeat(99)}*/ }`,
  'tree/more/short.vs': 'void main() {',
  'tree/more/void.vs': '',
  'tree/more/wide.vs': Buffer.from('\ufeffvoid main() {}', 'utf16le'),
  'none/notes.txt': '',
  'app/a.vert': '#include "é.glsl"\nvoid main() { gl_Position = vec4(position, f()); }',
  'app/é.glsl': 'float f() { return SIZE; }',
  'app/a.frag': 'void main() { gl_FragColor = vec4(1); }',
  'app/glvet.json': '{ "prelude": "three" }',
  'odd/\u{1f600}.vert': 'void main() { a; }',
  'odd/\uff5e.vert': 'void main() { b; }',
};
for (const [name, contents] of Object.entries(FILES)) {
  fs.mkdirSync(path.join(folder, path.dirname(name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), contents);
}

/** @param {string} name a byte for each character */
const inLatin1 = (name) => Buffer.concat([Buffer.from(folder + path.sep), Buffer.from(name, 'latin1')]);
fs.mkdirSync(inLatin1('latin/\xff'), { recursive: true });
fs.writeFileSync(inLatin1('latin/caf\xe9.vert'), 'void main() { oops; }');
fs.writeFileSync(inLatin1('latin/\xff/a.vert'), 'void main() {}');
const LINKS = { 'loop.vert': 'loop.vert', 'gone.frag': 'nowhere', 'gone.txt': 'nowhere', 'up.vert': '..' };
for (const [name, target] of Object.entries(LINKS)) fs.symlinkSync(target, path.join(folder, 'odd', name));
spawnSync('mkfifo', [path.join(folder, 'odd/pipe.vert')]);

/** @param {string} command @param {string[]} args */
function run(command, args) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd: folder,
    input: 'void main() { A; }',
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}
const packaged = path.join(folder, 'node_modules/.bin/glvet');

/** @type {[number, string][]} */
const CASES = [
  [0, 'lit.vert lit.frag grid.frag big.frag'],
  [0, '--link lit.frag lit.vert --json --bind-attribute bone=5 --feedback-varying light --feedback-mode separate'],
  [0, '--stage vertex -D A=1.0 -'],
  [1, '--link plain.vert lit.frag'],
  [1, '--extension none --preset minimum --spec webgl1 grid.frag big.frag lit.vert'],
  [1, '--link --limit MAX_FRAGMENT_UNIFORM_VECTORS=8 plain.vert big.frag'],
  [1, '--limit MAX_FRAGMENT_UNIFORM_VECTORS=8 big.frag'],
  [2, './tree'],
  [2, 'tree/ --json --stage fragment'],
  [2, 'missing.vert missing tree/common.glsl -'],
  [1, 'app'],
  [1, 'app --format sarif'],
  [1, 'app --format github --link'],
  [0, 'app --link -D SIZE=1.0 --json'],
  [2, 'none'],
  [2, 'none lit.vert'],
  [1, 'latin'],
  [1, 'latin --json'],
  [2, 'odd odd/loop.vert'],
  [2, 'odd --json'],
  [2, '--link tree lit.frag'],
  [2, '--feedback-varying light lit.vert'],
  [2, '--link lit.vert plain.vert'],
  [2, '--link lit.vert'],
  [2, '--extension GL_nothing lit.vert'],
  [2, '--limit MAX_DRAW_BUFFERS=0 lit.vert'],
  [2, '--limit MAX_DRAW_BUFFERS=x lit.vert'],
];
for (const [status, line] of CASES) {
  test(`check ${line}`, () => {
    const args = ['check', ...line.split(' ')];
    assert.deepEqual(run(packaged, args), { ...run(nativeCommand, args), status });
  });
}

for (const line of [
  'translate lit.frag lit.vert --to hlsl',
  'translate --ship -O lit.vert',
  'reflect lit.vert lit.frag',
]) {
  test(line, () =>
    assert.deepEqual(run(packaged, line.split(' ')), { ...run(nativeCommand, line.split(' ')), status: 0 }),
  );
}

test('translate writes files and folders', () => {
  const written = [packaged, nativeCommand].map((command, index) => {
    run(command, ['translate', '--ship', '-D', 'SIZE=1.0', 'app', '-o', `out${index}`]);
    run(command, ['translate', '--to', 'essl', 'lit.frag', 'lit.vert', '-o', `out${index}/f`, '-o', `out${index}/v`]);
    return ['a.vert', 'a.frag', 'f', 'v'].map((name) =>
      fs.readFileSync(path.join(folder, `out${index}`, name), 'utf8'),
    );
  });
  assert.deepEqual(written[0], written[1]);
  assert.match(written[0][3], /gl_Position/);
});

test('a folder that cannot be read costs one entry', () => {
  fs.mkdirSync(path.join(folder, 'locked/shut'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'locked/z.vert'), 'void main() {}');
  fs.chmodSync(path.join(folder, 'locked/shut'), 0);
  const command = [packaged, 'check', 'locked'];
  // Root may read any folder until it gives that up.
  if (process.getuid?.() === 0) command.unshift('setpriv', '--bounding-set=-dac_override,-dac_read_search');
  const { status, stderr } = run(command[0], command.slice(1));
  fs.chmodSync(path.join(folder, 'locked/shut'), 0o700);
  assert.equal(status, 2);
  assert.match(stderr, /'locked\/shut': Permission denied\nchecked 2 shaders: 1 valid, 1 unusable\n$/);
});

test('wrong usage exits with 2', () => {
  for (const args of [[], ['check'], ['check', '--nothing', 'lit.vert']]) assert.equal(run(packaged, args).status, 2);
});

test('npx finds the command', () => {
  const { status, stderr } = run('npx', ['--offline', 'glvet', 'check', 'tree/sky_fs.glsl']);
  assert.equal(status, 1);
  assert.match(stderr, /^tree\/sky_fs.glsl:7:16: error: .*\[undeclared-identifier\]$/m);
});
