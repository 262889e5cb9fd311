import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { chooseExample, clipboard, openState, page, sees, textOf, typeFragment } from './page.js';

/** @param {string} stage */
async function download(stage) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(`#${stage}-download`)]);
  return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
}

test('the toolbar optimises and minifies', async () => {
  await chooseExample('An extension');
  await typeFragment('void main() { mediump float x = 2.0; gl_FragColor = vec4(x * 4.0); }');
  await sees('#fragment-code', '* 4.0');
  await page.check('header [name=optimize]');
  await sees('#fragment-code', 'vec4(8.0');
  await page.check('header [name=minify]');
  await sees('#fragment-code', 'void main(){');
});

test('each translation can be copied and downloaded', async () => {
  await chooseExample('An extension');
  for (const [stage, name, part] of [
    ['vertex', 'shader.vert', 'gl_Position'],
    ['fragment', 'shader.frag', 'fwidth'],
  ]) {
    await page.click(`#${stage}-copy`);
    await sees('#notice', `The ${stage} code is copied`);
    const code = await clipboard();
    assert.ok(code.startsWith('#version 300 es\n') && code.includes(part), code);
    assert.deepEqual(await download(stage), { name, bytes: Buffer.from(code) });
  }
  const words = await textOf('fragment-code');
  await page.selectOption('#target', 'spirv');
  await page.locator('#fragment-code', { hasNotText: words.split('\n')[0] }).waitFor();
  const { name, bytes } = await download('fragment');
  assert.deepEqual([name, bytes.readUInt32LE(0)], ['shader.frag.spv', 0x07230203]);
});

test('a target that has bindings shows them', async () => {
  const fragment = 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); }';
  await openState({ vertex: 'void main() {}', fragment, settings: { spec: 'webgl1', target: 'wgsl' } });
  await sees('#fragment-code', 'texture_2d<f32>');
  await sees('#reflection', 'set 1, binding 64, samplerBinding 192');
  await page.selectOption('#target', 'spirv');
  await sees('#reflection', /set 1, binding \d+, stages fragment/);
  await page.selectOption('#target', 'hlsl');
  await sees('#reflection', 'Bindings of the fragment stage: textures');
});

test('a translation keeps its scroll position through edits, errors and another target', async () => {
  const lines = Array.from({ length: 150 }, (_, index) => `x += ${1000 + index}.0;`).join('\n');
  await openState({ vertex: `void main() { float x;\n${lines}\ngl_Position = vec4(x); }` });
  const topLine = () =>
    page.locator('#vertex-code').evaluate(async (host) => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      const { x, y } = host.getBoundingClientRect();
      return Number(
        host.shadowRoot
          ?.elementFromPoint(x + 60, y + 12)
          ?.closest('.cm-line')
          ?.textContent?.match(/\d{4}/),
      );
    });
  await topLine(); // Lets the editor lay itself out.
  await page.locator('#vertex-code .cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 1500));
  const start = await topLine();
  assert.ok(start > 1050, `${start}`);

  await page.locator('#vertex-source .cm-content').focus();
  await page.keyboard.insertText('uniform');
  await sees('#vertex-size', 'out of date');
  assert.ok(await page.isDisabled('#vertex-copy'));
  await page.keyboard.insertText(' float a, b, c;');
  await sees('#vertex-size', 'bytes');
  assert.equal(await topLine(), start);

  const size = await page.textContent('#vertex-size');
  await page.selectOption('#target', 'hlsl');
  await page.locator('#vertex-size', { hasNotText: String(size) }).waitFor();
  assert.ok(Math.abs((await topLine()) - start) < 30);

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('void main() { gl_Position = vec4(77); }');
  await sees('#vertex-code', '77.0');
});

test('the list of variables keeps its scroll position through an error', async () => {
  await chooseExample('Skinned mesh');
  await page.locator('#reflection').evaluate((pane) => pane.scrollTo(0, 120));
  await page.locator('#fragment-source .cm-content').press('ControlOrMeta+End');
  await page.keyboard.insertText('}');
  await sees('#reflection.stale', 'palette');
  await page.keyboard.press('Backspace');
  await sees('#link-verdict', /^linked$/);
  assert.equal(await page.locator('#reflection').evaluate((pane) => pane.scrollTop), 120);
});

test('ship is on the toolbar, and keeps the fallbacks for weaker devices', async () => {
  const fragment = `#ifdef GL_FRAGMENT_PRECISION_HIGH
    precision highp float;
    #else
    precision mediump float;
    #endif
    uniform vec4 tint; void main() { gl_FragColor = tint; }`;
  await openState({ fragment, settings: { spec: 'webgl1', target: 'glsl330' } });
  await page.check('header [name=ship]');
  await sees('#switch-note', 'ship only minifies for the target glsl330');
  await page.selectOption('#target', 'essl');
  await sees('#fragment-code', 'gl_FragColor=tint');
  await sees('#fragment-code', 'GL_FRAGMENT_PRECISION_HIGH');
  await sees('#switch-note', 'safety, workarounds and minify do nothing for the target essl with ship.');
});
