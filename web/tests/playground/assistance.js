import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openState, page, sees, textOf } from './page.js';

const OFFERED = '.cm-tooltip-autocomplete .cm-completionLabel';

test('hovering over a name shows its declaration, and its comment as text', async () => {
  await openState({
    fragment: '/* 😀 */ uniform lowp vec4 tint; // <img src=x> red\nvoid main() { gl_FragColor =\ntint; }',
  });
  await page.hover('#fragment-source .cm-line:last-child', { position: { x: 28, y: 8 } });
  await sees('.cm-tooltip code', 'uniform lowp vec4 tint');
  await sees('.cm-tooltip small', '<img src=x> red');
});

test('completion knows the names in scope, their fields, the stage and the version', async () => {
  const start = 'struct Lamp { lowp vec4 glow; }; uniform Lamp lantern;\nvoid main() { ';
  await openState({ fragment: start, settings: { spec: 'webgl1' } });
  await page.press('#fragment-source .cm-content', 'ControlOrMeta+End');
  await page.keyboard.insertText('gl_');
  await sees(OFFERED, 'gl_FragColor');
  const offered = await page.locator(OFFERED).allTextContents();
  assert.deepEqual(
    offered.filter((name) => ['gl_Position', 'gl_FragDepth'].includes(name)),
    [],
  );
  for (const [typed, chosen] of [
    ['FragCol', 'gl_FragColor'],
    [' = lant', 'lantern'],
    ['.', 'glow'],
  ]) {
    await page.keyboard.insertText(typed);
    await page
      .locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li', { hasText: chosen })
      .first()
      .click();
  }
  await page.keyboard.insertText('; }');
  await sees('#fragment-verdict', 'valid');
  assert.equal(await textOf('fragment-source'), `${start}gl_FragColor = lantern.glow; }`);
});
