import assert from 'node:assert/strict';
import { test } from 'node:test';
import { address, chooseExample, context, openState, page, sees, textOf, typeFragment, visit } from './page.js';

/** @param {string} mark */
const shader = (mark) => `void main() {} // ${mark}`;
/** @param {string} mark */
const shows = (mark, tab = page) => sees('#fragment-source', `// ${mark}`, tab);
const drafts = () => page.locator('#example [label="Your drafts"] option');

async function startClean() {
  await page.evaluate(() => localStorage.clear());
  await chooseExample('An extension');
}

test('a reload at once, and a later visit, keep the typing and the settings', async () => {
  await startClean();
  await page.selectOption('#target', 'glsl450');
  await page.check('[name=optimize]');
  await typeFragment(shader('typed'));
  for (const comeBack of [() => page.reload(), visit]) {
    await comeBack();
    await shows('typed');
    assert.deepEqual([await page.inputValue('#target'), await page.isChecked('[name=optimize]')], ['glsl450', true]);
  }
  assert.equal(await drafts().count(), 1);
});

test('an older link never comes back over newer work', async () => {
  await openState({ fragment: shader('linked') });
  await typeFragment(shader('edited'));
  await page.click('#share');
  await sees('#notice', 'copied');
  await typeFragment(shader('edited again'));
  await page.waitForURL(address);
  await openState({ fragment: shader('another link') });
  await page.goBack();
  await shows('edited again');
  await page.goto('about:blank');
  await page.goBack();
  await shows('edited again');
});

test('picking an example, even by an arrow key, keeps the work and its undo history', async () => {
  await startClean();
  await typeFragment(shader('mine'));
  await page.press('#example', 'ArrowDown');
  await sees('#fragment-source', 'resolution');
  await page.press('#example', 'ArrowUp');
  await shows('mine');
  for (const _ of [1, 2]) await page.press('#example', 'ArrowDown');
  await sees('#fragment-source', 'palette');
  await page.goBack();
  await shows('mine');

  await chooseExample('Ripples');
  await typeFragment(shader('second'));
  await page.selectOption('#example', { index: 1 });
  await shows('mine');
  await page.press('#fragment-source .cm-content', 'ControlOrMeta+z');
  await sees('#fragment-source', 'fwidth');
  assert.equal(await drafts().count(), 2);
});

test("two tabs don't overwrite each other, and only Delete removes a draft", async () => {
  await startClean();
  await typeFragment(shader('both'));
  const other = await context.newPage();
  await other.goto(address);
  await shows('both', other);
  await typeFragment(shader('second tab'), other);
  await page.waitForFunction(() => Object.values(localStorage).join().includes('second tab'), null, { polling: 50 });
  await other.close();
  await typeFragment(shader('first tab'));
  assert.equal(await drafts().count(), 2);

  page.once('dialog', (dialog) => dialog.dismiss());
  await page.click('#delete-draft');
  assert.equal(await textOf('fragment-source'), shader('first tab'));
  page.once('dialog', (dialog) => dialog.accept());
  await page.click('#delete-draft');
  await shows('second tab');
  assert.equal(await drafts().count(), 1);
});

test('with storage full, the page says so, keeps the draft and asks before it closes', async () => {
  await startClean();
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {} // A smaller piece may fit.
    }
  });
  await typeFragment(shader('unsaved'));
  await sees('#notice', 'no room');
  await chooseExample('Ripples');
  await page.goBack();
  await shows('unsaved');
  const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  assert.ok(await asks());
  await page.evaluate(() => localStorage.clear());
  await typeFragment(shader('saved'));
  assert.ok(!(await asks()));
});
