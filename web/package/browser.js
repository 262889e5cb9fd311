import { entryPoints } from './compiler.js';

export { Failure, UsageError } from './errors.js';
export { stringRange } from './range.js';
export const { compile, link, load } = entryPoints(async () => {
  const response = await fetch(new URL('./glvet.wasm', import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  return response.arrayBuffer();
});
