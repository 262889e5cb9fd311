// Serves the files of one folder to this computer alone: node serve.js FOLDER PORT
/** @import { AddressInfo } from 'node:net' */
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';

const [folder, port] = process.argv.slice(2);
/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** @param {string} why */
function fail(why) {
  console.error(`cannot serve the playground: ${why}`);
  process.exit(2);
}

const server = http.createServer(async (request, response) => {
  const name = request.url?.split('?')[0].slice(1) || 'index.html';
  const isPlainName = /^\w[\w.]*$/.test(name);
  const body = isPlainName ? await fs.readFile(path.join(folder, name)).catch(() => undefined) : undefined;
  response.writeHead(body ? 200 : 404, {
    'Content-Type': (body && TYPES[path.extname(name)]) || 'text/plain',
    'Cache-Control': 'no-cache',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body ?? 'not found\n');
});

if (!/^\d+$/.test(port) || Number(port) > 65535) fail('the port must be a number up to 65535');
server.on('error', (error) => fail(error.message));
server.listen(Number(port), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`);
});
