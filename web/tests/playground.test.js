// The playground's tests run in one process, so that they share a browser.
import './playground/checking.js';
import './playground/links.js';
import './playground/work.js';
import './playground/code.js';
import './playground/settings.js';
import './playground/picture.js';
import './playground/assistance.js';
import './playground/hosting.js';

test('the package fetches other languages only when a call needs one', async () => {
  const plain = await context.newPage();
  await plain.goto(`${packageAddress}README.md`);
  const outcome = await plain.evaluate(async (module) => {
    const compiler = await /** @type {typeof import('../package/index.js')} */ (await import(module)).load();
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('languages.wasm'));
    const glsl = compiler.compile('vertex', 'void main() {}', { target: 'glsl330' });
    return [glsl.ok, fetched(), Boolean(compiler.compile('vertex', 'void main() {}', { target: 'hlsl' }).hlsl)];
  }, `${packageAddress}browser.js`);
  assert.deepEqual(outcome, [true, false, true]);
});
