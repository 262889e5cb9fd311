import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from '../package/editor/index.js';
import { EXAMPLES } from '../playground/examples.js';
import { importPackage, installPackage } from './setup.js';

const compiler = await (await importPackage(installPackage())).load({ languages: true });
const ES3 = '#version 300 es\nprecision highp float;\n';

/** @param {string} marked with `|` for the cursor @param {import('../package/index.js').Stage} stage */
function at(marked, stage = 'vertex', options = {}) {
  const text = marked.replace('|', '');
  return { text, offset: marked.indexOf('|'), it: inspect(compiler, stage, text, options) };
}

/** @type {(...values: Parameters<typeof at>) => string[]} */
function offered(...values) {
  const { it, offset } = at(...values);
  return it.completions(offset)?.items.map(({ label }) => label) ?? [];
}

/** @param {string} marked @param {string} name */
function renamed(marked, name) {
  const { it, offset, text } = at(marked);
  return it
    .rename(offset, name)
    .reduceRight((all, edit) => all.slice(0, edit.from) + edit.text + all.slice(edit.to), text);
}

test('hover gives the declaration, its comment and the chosen overload', () => {
  const hover = (/** @type {string} */ body) => {
    const { it, offset, text } = at(
      `// 😀 \udc80\r\n\r\n/** The sun's\r\n * tint. */\r\nuniform vec3 tint;\r\nconst int n = 2 + 1; // é\r\nvoid main() { ${body}; }`,
    );
    const found = it.hover(offset);
    return found && [text.slice(found.from, found.to), found.code, found.about];
  };
  assert.deepEqual(hover('ti|nt'), ['tint', 'uniform highp vec3 tint', "The sun's\ntint."]);
  assert.deepEqual(hover('n|'), ['n', 'const highp int n = 3', 'é']);
  assert.deepEqual(hover('tint.|xy'), ['xy', 'vec2 xy', '']);
  assert.equal(hover('m|ix(tint, tint, 0.5)')?.[1], 'vec3 mix(vec3, vec3, float)');
  assert.equal(hover('1.|0'), undefined);
});

test('completion knows the version, the stage and the extensions', () => {
  const body = 'void main() { | }';
  /** @param {string[]} labels */
  const some = (labels) =>
    ['texture2D', 'texture', 'dFdx', 'gl_Position', 'gl_FragColor'].filter((it) => labels.includes(it));
  assert.deepEqual(some(offered(body)), ['texture2D', 'gl_Position']);
  assert.deepEqual(some(offered(body, 'fragment')), ['texture2D', 'gl_FragColor']);
  assert.deepEqual(some(offered(ES3 + body, 'fragment')), ['texture', 'dFdx']);
  const page = { extensions: ['OES_standard_derivatives'] };
  assert.ok(!offered(body, 'fragment', page).includes('dFdx'));
  assert.ok(offered(`#extension GL_OES_standard_derivatives : enable\n${body}`, 'fragment', page).includes('dFdx'));
  assert.deepEqual(offered('#extension |\n', 'fragment', page), ['GL_OES_standard_derivatives']);
});

test('completion knows scopes, fields, swizzles, and where no name can stand', () => {
  const names = offered('float far; void f() { float gone; } void main() { float near; | float later; }');
  assert.deepEqual(
    names.filter((it) => /^(far|gone|near|later)$/.test(it)),
    ['near', 'far'],
  );
  const light = 'struct Light { vec2 at; float size; };\nuniform Light all[2];\nvoid main() {\n  float x = ';
  assert.deepEqual(offered(`${light}all[0].|\n}`), ['at', 'size']);
  assert.deepEqual(offered(`${light}all[0].si|\n}`), ['at', 'size']);
  assert.deepEqual(offered(`${light}all[0].at.|\n}`), ['x', 'y', 'xy', 'r', 'g', 'rg', 's', 't', 'st']);
  assert.deepEqual(offered(`${ES3}${light}all.|\n}`), ['length']);
  for (const place of ['1.|', '1|', '// a|', '/* a| */', '\n#include "a|'])
    assert.deepEqual(offered(light + place), []);
  assert.ok(offered(`${light}/* a */|`).includes('all'));
});

test('a call shows its overloads and the argument at the cursor', () => {
  const { it, offset } = at(
    'float f(float a) { return a; }\nfloat f(vec2 a, int n) { return a.x; }\nvoid main() { f(vec2(1, 2), (|',
  );
  const { overloads, overload, argument } = it.signatures(offset) ?? assert.fail();
  const { code, parameters } = overloads[overload];
  assert.deepEqual([overloads.length, code.slice(parameters[argument].from, parameters[argument].to)], [2, 'int n']);
});

test('a rename reaches overloads, macros and inactive branches, and leaves namesakes', () => {
  const source = `#define TWICE(x) (x + x)
#define UNUSED @
#ifdef FOG
float @ = 2.0; // x
#else
float @ = 1.0;
#endif
float f(float x) { return x; }
void main() {
#if 0
  gl_Position.x = @;
#endif
  gl_PointSize = TWICE(|@);
}`;
  assert.equal(renamed(source.replaceAll('@', 'x'), 'size'), source.replace('|', '').replaceAll('@', 'size'));
  const overloads = 'void |f(int a) {} void f(bool a) {} void main() { f(1); f(true); }';
  assert.equal(renamed(overloads, 'g'), overloads.replace('|', '').replaceAll(/\bf\b/g, 'g'));
});

test('a rename that would change or break the shader is refused', () => {
  const source = 'float |a; void main() { float b = 1.0; gl_PointSize = a + sin(b); }';
  for (const name of ['b', 'sin', 'main', 'float', 'gl_a', '2a', 'a b']) {
    assert.throws(() => renamed(source, name), { name: 'UsageError' }, name);
  }
  assert.throws(() => renamed('void main() { |gl_PointSize = 1.0; }', 'a'), /built in/);
  assert.throws(() => renamed('void |main() {}', 'a'), /main/);
});

test('the fixes mend the text, with its own line breaks', () => {
  let text = '// 😀\r\nvoid main() {\r\n  float a = 1\r\n  gl_FragColor = vec4(frac(a));\r\n}\r\n';
  for (
    let round = 0, fix;
    round < 9 && ([fix] = inspect(compiler, 'fragment', text).problems.flatMap((it) => it.fixes))[0];
    ++round
  ) {
    text = text.slice(0, fix.from) + fix.text + text.slice(fix.to);
  }
  assert.ok(compiler.compile('fragment', text).ok, text);
  assert.doesNotMatch(text, /[^\r]\n/);
});

test('a half-typed shader gets the verdict of a compile, and an answer to each question', () => {
  let seed = 1;
  const random = (/** @type {number} */ limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const verdicts = new Set();
  for (const { fragment } of Object.values(EXAMPLES)) {
    for (let round = 0; round < 40; ++round) {
      const offset = random(fragment.length);
      const text = fragment.slice(0, offset) + fragment.slice(offset + random(round % 2 ? 3 : fragment.length));
      const it = inspect(compiler, 'fragment', text);
      verdicts.add(it.ok);
      assert.equal(it.ok, compiler.compile('fragment', text).ok, text);
      assert.equal(it.ok, !it.problems.some(({ severity }) => severity === 'error'), text);
      it.signatures(offset);
      for (const span of [it.hover(offset), it.completions(offset), it.definition(offset), ...it.references(offset)]) {
        if (span) assert.match(text.slice(span.from, span.to), /^\w*$/);
      }
    }
  }
  assert.equal(verdicts.size, 2);
});
