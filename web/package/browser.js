import { entryPoints } from './loading.js';

export { Failure, UsageError } from './errors.js';
export { stringRange } from './range.js';
export const { compile, link, load } = entryPoints({
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`cannot fetch ${url}: status ${response.status}`);
    return response.arrayBuffer();
  },
  // A synchronous request may give only text, and this character set keeps each byte in a character's low bits.
  readNow(url) {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send();
    if (request.status !== 200) throw new Error(`cannot fetch ${url}: status ${request.status}`);
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  },
});
