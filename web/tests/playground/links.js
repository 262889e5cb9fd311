import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { address, chooseExample, clipboard, packed, page, sees, textOf, typeFragment, visit } from './page.js';

test('a link carries the state, and shader text stays text', async () => {
  const markup = '<img src=x onerror=alert(1)></script>é😀';
  await chooseExample('Too big for a phone');
  await typeFragment(`#error ${markup}`);
  await page.click('#share');
  await sees('#notice', 'copied');
  await visit(new URL(await clipboard()).hash.slice(1));
  await sees('#fragment-source', markup);
  await sees('#problems', '<img');
  await page.hover('#fragment-source .cm-lintRange-error');
  await sees('.cm-tooltip', '<img');
  assert.equal(await page.locator('main img[src]').count(), 0);
  assert.deepEqual([await page.inputValue('#spec'), await page.inputValue('#preset')], ['webgl1', 'minimum']);
});

test('a damaged link leaves a working page', async () => {
  const good = { vertex: 'void main() {}', fragment: 'void main() {} // shared' };
  const huge = packed({ ...good, vertex: ' '.repeat(2 ** 24) });
  await page.evaluate(() => localStorage.clear());
  for (const hash of ['%%%', packed(good).slice(0, -9), packed(null), packed({ vertex: 1 }), huge]) {
    await visit(hash);
    await sees('#notice', 'damaged');
    await sees('#link-verdict', /^linked$/);
  }
  const settings = { spec: 3, target: 'metal', extensions: 7, limits: { MAX_DRAW_BUFFERS: 'x' }, switches: null };
  await page.goto(`${address}#${packed({ ...good, settings })}`);
  await sees('#fragment-source', '// shared');
  await sees('#fragment-code', '#version 330');
  assert.ok(await page.isChecked('[name=safety]'));
});

/** Made by `encodeState` of that release, the second with every extension, limit and switch that it had.
 * @type {{ name: string, link: string }[]} */
const OLD_LINKS = JSON.parse(fs.readFileSync(new URL('links-7c3c060.json', import.meta.url), 'utf8'));

/** Runs in the page. */
function readControls() {
  /** @param {string} selector */
  const all = (selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(selector))];
  const filled = (/** @type {string} */ selector) => all(selector).filter(({ value }) => value);
  return {
    ...Object.fromEntries(all('#spec, #target, #preset').map(({ id, value }) => [id, value])),
    extensions: all('#extensions :checked').map(({ name }) => name),
    limits: Object.fromEntries(filled('#limits input').map(({ name, value }) => [name, Number(value)])),
    switches: Object.fromEntries([
      ...all('#groups input').map(({ name, checked }) => [name, checked]),
      ...filled('#switches select').map(({ name, value }) => [name, value === 'on']),
    ]),
  };
}

for (const { name, link } of OLD_LINKS) {
  test(`a link of release 7c3c060 opens whole: ${name}`, async () => {
    const { vertex, fragment, settings } = JSON.parse(String(inflateSync(Buffer.from(link, 'base64url'))));
    await visit(link);
    assert.deepEqual([await textOf('vertex-source'), await textOf('fragment-source')], [vertex, fragment]);
    const shown = await page.evaluate(readControls);
    assert.deepEqual(
      { ...shown, extensions: shown.extensions.sort() },
      { ...settings, extensions: settings.extensions.sort(), switches: { ship: false, ...settings.switches } },
    );
  });
}
