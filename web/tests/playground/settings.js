import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chooseExample, DESKTOP, openState, page, sees } from './page.js';

const PHONE = { width: 375, height: 667 };

/** Whether all of the element is on the screen, and nothing lies over its middle.
 * @param {string} selector */
const isInSight = (selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((node) => {
      const { top, bottom, left, right } = node.getBoundingClientRect();
      const isInside = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
      return isInside && node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });

/** @param {string} name */
const labelOf = (name) => `label:has([name=${name}])`;

test('extensions, limits and switches take effect', async () => {
  await chooseExample('An extension');
  await page.click('#open-settings');
  await page.click('summary:text("Extensions")');
  await page.uncheck('[name=OES_standard_derivatives]');
  await sees('#fragment-verdict', 'error');
  await chooseExample('Too big for a phone');
  await page.fill('[name=MAX_FRAGMENT_UNIFORM_VECTORS]', '-1');
  await sees('#problems', 'out of range');
  await page.fill('[name=MAX_FRAGMENT_UNIFORM_VECTORS]', '32');
  await sees('#link-verdict', /^linked$/);
  await chooseExample('Skinned mesh');
  await page.click('summary:text("Switches")');
  await page.selectOption('[name=clamp-indices]', 'off');
  await sees('#vertex-code', '_ubones[int(_ubone)]');
  await page.click('summary:text("Extensions")');
  await page.click('#open-settings');
});

test('switches that do nothing for the target say so', async () => {
  await chooseExample('Blur, in HLSL');
  await page.click('#open-settings');
  await sees('#switch-note', 'minify and ship do nothing for the target hlsl.');
  await sees(labelOf('emulate-isnan'), 'Does nothing for the target hlsl.');
  assert.doesNotMatch(await page.innerText(labelOf('clamp-indices')), /nothing/);
  await page.selectOption('#target', 'glsl330');
  await page.locator('#switch-note').waitFor({ state: 'hidden' });
  assert.equal(await page.locator('.idle').count(), 0);
  await page.click('summary:text("Switches")');
  await page.click('#open-settings');
});

test("limits show the device's values and their ranges", async () => {
  await chooseExample('Too big for a phone');
  await page.click('#open-settings');
  const name = 'MAX_FRAGMENT_UNIFORM_VECTORS';
  await sees(labelOf(name), 'The device has 16. From 0 to 65536.');
  await page.selectOption('#spec', 'webgl2');
  await sees(labelOf(name), 'The device has 224.');
  await page.selectOption('#preset', 'desktop');
  await sees(labelOf(name), 'The device has 4096.');
  assert.equal(await page.getAttribute(`[name=${name}]`, 'placeholder'), '4096');
  await page.fill('[name=MAX_DRAW_BUFFERS]', '257');
  await sees('label:has(:invalid)', 'From 1 to 256.');
  await page.click('#open-settings');
});

test('the limits on components do what the page says of them', async () => {
  await openState({
    vertex: '#version 300 es\nout vec4 v[8]; void main() { v[7] = vec4(gl_MaxVertexOutputVectors); }',
    fragment: `#version 300 es
      precision highp float; in vec4 v[8]; out vec4 c; void main() { c = v[7] * float(gl_MaxFragmentInputVectors); }`,
    settings: { limits: { MAX_VERTEX_OUTPUT_COMPONENTS: 8, MAX_FRAGMENT_INPUT_COMPONENTS: 12 } },
  });
  await page.click('#open-settings');
  for (const name of ['MAX_VERTEX_OUTPUT_COMPONENTS', 'MAX_FRAGMENT_INPUT_COMPONENTS']) {
    await sees(labelOf(name), 'Does not limit the link, which counts MAX_VARYING_VECTORS.');
  }
  await sees('#link-verdict', /^linked$/);
  await sees('#vertex-code', '= vec4(2.0');
  await sees('#fragment-code', '* 3.0');
  await page.fill('[name=MAX_VARYING_VECTORS]', '7');
  await sees('#problems', 'too-many-varyings');
  await page.click('#open-settings');
});

test('at any width the verdict and the first problem are on the first screen, with settings open or shut', async () => {
  await chooseExample('Common mistakes');
  for (const size of [PHONE, { width: 1024, height: 768 }, DESKTOP]) {
    await page.setViewportSize(size);
    for (const isOpen of [true, false]) {
      await page.click('#open-settings');
      const seen = [await isInSight('#link-verdict'), await isInSight('#problems li'), await isInSight('#preset')];
      assert.deepEqual(seen, [true, true, isOpen], `at ${size.width}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
    }
  }
});

/** Runs in the page. Records each element that takes the focus, and whether it or its editor has a ring. */
function watchFocus() {
  /** @type {Record<string, boolean>} */
  const rings = {};
  document.onkeyup = () => {
    const node = /** @type {HTMLElement} */ (document.activeElement);
    const { outlineStyle, outlineWidth } = getComputedStyle(node);
    const name = node.id || node.getAttribute('name') || node.tagName;
    if (node !== document.body) rings[name] = outlineStyle === 'solid' && parseFloat(outlineWidth) >= 2;
  };
  return rings;
}

test('Tab reaches every kind of control, and each shows the focus', async () => {
  await chooseExample('Common mistakes');
  const watched = await page.evaluateHandle(watchFocus);
  await page.focus('#example');
  for (let stop = 0; stop < 26; ++stop) await page.keyboard.press('Tab');
  await page.focus('#open-settings');
  for (const key of ['Enter', ...Array(6).fill('Tab')]) await page.keyboard.press(key);
  await page.click('#open-settings');
  const rings = await watched.jsonValue();
  const panes = ['vertex-source', 'fragment-source', 'vertex-code', 'fragment-code'];
  for (const name of ['ship', 'share', 'preset', 'MAX_VERTEX_ATTRIBS', 'BUTTON', 'SUMMARY', 'vertex-copy', ...panes]) {
    assert.ok(name in rings, name);
  }
  assert.deepEqual(
    Object.keys(rings).filter((name) => !rings[name]),
    [],
  );
});
