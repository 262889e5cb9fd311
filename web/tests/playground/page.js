// The one browser and page of the playground's tests.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { after, afterEach } from 'node:test';
import { deflateSync } from 'node:zlib';
import { built, launchChromium } from '../setup.js';

/** @param {string} folder @returns {Promise<string>} its address */
async function serve(folder) {
  const script = path.join(import.meta.dirname, '../../serve.js');
  const server = spawn('node', [script, path.join(built, folder), '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  after(() => server.kill());
  process.on('exit', () => server.kill());
  return String((await once(server.stdout, 'data'))[0]).trim();
}

export const DESKTOP = { width: 1400, height: 830 };
export const [address, packageAddress] = await Promise.all([serve('playground'), serve('package')]);
const browser = await launchChromium();
after(() => browser.close());
export const context = await browser.newContext({
  permissions: ['clipboard-read', 'clipboard-write'],
  viewport: DESKTOP,
  reducedMotion: 'reduce', // The picture then stands still, which spares the processor.
});
export const page = await context.newPage();

page.setDefaultTimeout(60_000); // Software rendering is slow on a busy machine.

// The console also hears of whatever the page's policy blocks.
/** @type {string[]} */
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
page.on('request', (request) => request.url().replace('blob:', '').startsWith(address) || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));

/** @param {string} selector @param {string | RegExp} hasText */
export const sees = (selector, hasText, tab = page) => tab.locator(selector, { hasText }).first().waitFor();

/** @param {string} label */
export const chooseExample = (label) => page.selectOption('#example', { label });

export const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

/** The text of an editor that is short enough to be shown whole.
 * @param {string} id */
export async function textOf(id) {
  return (await page.locator(`#${id} .cm-line:not(:has(.cm-placeholder))`).allTextContents()).join('\n');
}

/** @param {string} text */
export async function typeFragment(text, tab = page) {
  await tab.locator('#fragment-source .cm-content').focus();
  await tab.keyboard.press('ControlOrMeta+a');
  await tab.keyboard.insertText(text);
}

/** Loads the page afresh, and waits for its first verdict. */
export async function visit(hash = '') {
  await page.goto('about:blank');
  await page.goto(hash ? `${address}#${hash}` : address);
  await sees('#link-verdict', /^(?!loading)/);
}

/** @param {unknown} state */
export const packed = (state) => deflateSync(JSON.stringify(state)).toString('base64url');

/** Opens a link in the page that is already loaded.
 * @param {{ vertex?: string, fragment?: string, settings?: object }} state */
export async function openState(state) {
  const lastVerdict = await page.evaluateHandle(
    (hash) => {
      location.hash = hash;
      return document.getElementById('link-verdict')?.firstChild;
    },
    packed({ vertex: '', fragment: '', ...state }),
  );
  await page.waitForFunction((text) => !text?.isConnected, lastVerdict);
}

await visit();
