import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EXAMPLES } from '../../playground/examples.js';
import { chooseExample, openState, page, sees, textOf, typeFragment } from './page.js';

test('it opens with a translation and its reflection', async () => {
  await chooseExample('Skinned mesh');
  await sees('#link-verdict', /^linked$/);
  await sees('#vertex-code', '#version 330');
  await sees('#reflection', 'Block Scene, 80 bytes');
  await page.selectOption('#target', 'hlsl');
  await sees('#vertex-code', 'cbuffer');
  await page.selectOption('#spec', 'webgl1');
  await sees('#vertex-verdict', 'error');
});

test('only the examples that are meant to fail do', async () => {
  const refused = [];
  for (const name of Object.keys(EXAMPLES)) {
    await chooseExample(name);
    if ((await page.textContent('#link-verdict')) !== 'linked') refused.push(name);
  }
  assert.deepEqual(refused, ['Common mistakes', 'Too big for a phone']);
});

test('an error is underlined as it is typed, after characters of any width', async () => {
  await chooseExample('An extension');
  await typeFragment('// é漢😀\nvoid main() { /* 😀😀 */ tnit; }');
  await sees('#problems', "'tnit' is not declared");
  assert.deepEqual(await page.locator('#fragment-source .cm-lintRange-error').allTextContents(), ['tnit']);
  await page.click('#problems button');
  await page.keyboard.type('1.0');
  await sees('#link-verdict', /^linked$/);
  assert.equal(await page.locator('.cm-lintRange-error').count(), 0);
});

test('a shader is checked alone when the other is empty or left out', async () => {
  const fragment = 'uniform lowp vec4 tints[17]; varying lowp vec4 v; void main() { gl_FragColor = tints[16] + v; }';
  await openState({ vertex: ' \n', fragment, settings: { spec: 'webgl1' } });
  await sees('#link-verdict', 'fragment shader valid alone');
  await sees('#reflection', 'tints[0]');
  await sees('#fragment-code', '_utints');

  const vertex = 'void main() { gl_Position = vec4(1); }';
  await openState({ vertex, fragment, settings: { spec: 'webgl1', preset: 'minimum' } });
  await page.uncheck('#fragment-used');
  await sees('#link-verdict', 'vertex shader valid alone');
  assert.equal(await textOf('fragment-source'), fragment);
  await page.uncheck('#vertex-used');
  await sees('#problems', 'too-many-uniforms');
  await page.reload();
  await sees('#vertex-verdict', 'left out');
});

test('desktop GLSL is a context, and bytecode is not', async () => {
  const contexts = await page.locator('#spec option').allTextContents();
  assert.deepEqual(contexts, ['WebGL 1', 'WebGL 2', 'Desktop GLSL']);
  await openState({ fragment: 'void main() { gl_FragColor = gl_Color; }' });
  await sees('#fragment-verdict', 'error');
  await page.selectOption('#spec', 'desktop');
  await sees('#fragment-verdict', 'valid');
});
