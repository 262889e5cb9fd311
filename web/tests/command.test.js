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
};
for (const [name, contents] of Object.entries(FILES)) {
  fs.mkdirSync(path.join(folder, path.dirname(name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), contents);
}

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
  [2, 'none'],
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

test('wrong usage exits with 2', () => {
  for (const args of [[], ['check'], ['check', '--nothing', 'lit.vert']]) assert.equal(run(packaged, args).status, 2);
});

test('npx finds the command', () => {
  const { status, stderr } = run('npx', ['--offline', 'glvet', 'check', 'tree/sky_fs.glsl']);
  assert.equal(status, 1);
  assert.match(stderr, /^tree\/sky_fs.glsl:7:16: error: .*\[undeclared-identifier\]$/m);
});
