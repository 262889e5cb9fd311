import assert from 'node:assert/strict';
import { test } from 'node:test';
import { address, context, packageAddress } from './page.js';

test('the server gives nothing outside its folder', async () => {
  for (const name of ['..%2fbuild.ninja', '/etc/passwd', 'missing.js']) {
    assert.equal((await fetch(address + name)).status, 404);
  }
});

test('the package works in a browser with no bundler, and after a trap', async () => {
  const plain = await context.newPage();
  await plain.goto(`${packageAddress}README.md`);
  const outcome = await plain.evaluate(async (script) => {
    /** @type {typeof import('../../package/index.js')} */
    const { load } = await import(script);
    const compiler = await load({ memoryMiB: 8 });
    try {
      return compiler.compile('vertex', `void main() { float x; ${'x++;'.repeat(300_000)} }`).log;
    } catch (error) {
      const trapped = /** @type {Error} */ (error).cause instanceof WebAssembly.RuntimeError;
      return [trapped, compiler.link('void main() {}', 'void main() {}').ok];
    }
  }, `${packageAddress}browser.js`);
  await plain.close();
  assert.deepEqual(outcome, [true, true]);
});

test('the package fetches other languages only when a call needs one', async () => {
  const plain = await context.newPage();
  await plain.goto(`${packageAddress}README.md`);
  const outcome = await plain.evaluate(async (module) => {
    const compiler = await /** @type {typeof import('../../package/index.js')} */ (await import(module)).load();
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('languages.wasm'));
    const glsl = compiler.compile('vertex', 'void main() {}', { target: 'glsl330' });
    return [glsl.ok, fetched(), Boolean(compiler.compile('vertex', 'void main() {}', { target: 'hlsl' }).hlsl)];
  }, `${packageAddress}browser.js`);
  assert.deepEqual(outcome, [true, false, true]);
});
