import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { after, afterEach, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { EXAMPLES } from '../playground/examples.js';
import { built, launchChromium } from './setup.js';

/** @param {string} folder @returns {Promise<string>} its address */
async function serve(folder) {
  const script = path.join(import.meta.dirname, '../serve.js');
  const server = spawn('node', [script, path.join(built, folder), '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  after(() => server.kill());
  process.on('exit', () => server.kill());
  return String((await once(server.stdout, 'data'))[0]).trim();
}

const [address, packageAddress] = await Promise.all([serve('playground'), serve('package')]);
const browser = await launchChromium();
after(() => browser.close());
const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
const page = await context.newPage();

// The console also hears of whatever the page's policy blocks.
/** @type {string[]} */
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));

/** @param {string} selector @param {string | RegExp} hasText */
const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
/** @param {string} name */
const chooseExample = (name) => page.selectOption('#example', name);
/** @param {string} text */
async function typeFragment(text) {
  await page.click('#fragment-source .cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}
/** @param {string} hash */
async function visit(hash) {
  await page.goto('about:blank');
  await page.goto(`${address}#${hash}`);
}
/** @param {unknown} state */
const packed = (state) => deflateSync(JSON.stringify(state)).toString('base64url');

test('it opens with a translation and its reflection', async () => {
  await page.goto(address);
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

test('extensions, limits and switches take effect', async () => {
  await chooseExample('An extension');
  await page.click('#open-settings');
  await page.uncheck('[name=OES_standard_derivatives]');
  await sees('#fragment-verdict', 'error');
  await chooseExample('Too big for a phone');
  await page.fill('[name=MAX_FRAGMENT_UNIFORM_VECTORS]', '-1');
  await sees('#problems', 'out of range');
  await page.fill('[name=MAX_FRAGMENT_UNIFORM_VECTORS]', '32');
  await sees('#link-verdict', /^linked$/);
  await chooseExample('Skinned mesh');
  await page.selectOption('[name=clamp-indices]', 'off');
  await sees('#vertex-code', '_ubones[int(_ubone)]');
  await page.keyboard.press('Escape');
});

test('the toolbar optimises and minifies', async () => {
  await chooseExample('An extension');
  await typeFragment('void main() { mediump float x = 2.0; gl_FragColor = vec4(x * 4.0); }');
  await sees('#fragment-code', '* 4.0');
  await page.check('header [name=optimize]');
  await sees('#fragment-code', 'vec4(8.0');
  await page.check('header [name=minify]');
  await sees('#fragment-code', 'void main(){');
});

test('a link carries the state, and shader text stays text', async () => {
  const markup = '<img src=x onerror=alert(1)></script>é😀';
  await chooseExample('Too big for a phone');
  await typeFragment(`#error ${markup}`);
  await page.click('#share');
  await sees('#notice', 'copied');
  await visit(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash.slice(1));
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

test('the server gives nothing outside its folder', async () => {
  for (const name of ['..%2fbuild.ninja', '/etc/passwd', 'missing.js']) {
    assert.equal((await fetch(address + name)).status, 404);
  }
});

test('the package works in a browser with no bundler, and after a trap', async () => {
  const plain = await context.newPage();
  await plain.goto(`${packageAddress}README.md`);
  const outcome = await plain.evaluate(async (script) => {
    /** @type {typeof import('../package/index.js')} */
    const { load } = await import(script);
    const compiler = await load({ memoryMiB: 8 });
    try {
      return compiler.compile('vertex', `void main() { float x; ${'x++;'.repeat(300_000)} }`).log;
    } catch (error) {
      const trapped = /** @type {Error} */ (error).cause instanceof WebAssembly.RuntimeError;
      return [trapped, compiler.link('void main() {}', 'void main() {}').ok];
    }
  }, `${packageAddress}browser.js`);
  assert.deepEqual(outcome, [true, true]);
});
