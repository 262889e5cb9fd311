// The tests take what a user gets: the packed archive, installed in an empty folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

export const root = path.join(import.meta.dirname, '../..');
export const built = path.join(root, 'build-wasm');
export const nativeCommand = path.join(root, 'build/cli/glvet');

export function makeFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glvet-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** @param {string} folder @param {Record<string, string>} files */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/** @param {'package' | 'plugin'} which */
export function archiveOf(which) {
  const { name, version } = JSON.parse(fs.readFileSync(path.join(built, which, 'package.json'), 'utf8'));
  return path.join(built, `${name}-${version}.tgz`);
}

export function installPackage() {
  const folder = makeFolder();
  execFileSync('npm', ['install', '--offline', '--no-audit', '--silent', '--prefix', folder, archiveOf('package')]);
  return folder;
}

/** @param {string} folder @returns {Promise<typeof import('../package/index.js')>} */
export function importPackage(folder) {
  const user = path.join(folder, 'user.mjs');
  fs.writeFileSync(user, "export * from 'glvet';");
  return import(user);
}

/** @param {string[]} flags */
export function launchChromium(...flags) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      ...flags,
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
