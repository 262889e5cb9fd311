import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importPackage, installPackage } from './setup.js';

const compiler = await (await importPackage(installPackage())).load();

test('an analysis of half-typed text has its errors, its symbols and the type before a dot', () => {
  const source = 'struct Light { vec3 tint; };\nuniform Light sun\nvoid main() {\n  float size = sun.\n}\n';
  const { ok, diagnostics, symbols, mentions, selections } = compiler.analyze('vertex', source);
  assert.equal(ok, false);
  assert.deepEqual(
    diagnostics.map(({ line, replacement }) => [line, replacement]),
    [
      [2, ';'],
      [5, undefined],
    ],
  );
  const use = mentions.find(({ offset }) => offset === source.indexOf('sun.'));
  assert.deepEqual(use && symbols[use.symbol].place, { offset: source.indexOf('sun'), length: 3 });
  const fields = symbols.filter(({ parent }) => parent !== undefined && parent === selections[0].struct);
  assert.deepEqual(
    fields.map(({ detail }) => detail),
    ['highp vec3 tint'],
  );
});

test('the built-ins follow the version', () => {
  const offers = (/** @type {string} */ source) =>
    compiler.builtins('fragment', source).some(({ name }) => name === 'texelFetch');
  assert.deepEqual([offers(''), offers('#version 300 es\n')], [false, true]);
});
