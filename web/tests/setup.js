// The tests take what a user gets: the packed archive, installed in an empty folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

export const root = path.join(import.meta.dirname, '../..');
export const built = path.join(root, 'build-wasm');
export const nativeCommand = path.join(root, 'build/cli/glvet');

export function installPackage() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glvet-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  const { version } = JSON.parse(fs.readFileSync(path.join(built, 'package/package.json'), 'utf8'));
  const archive = path.join(built, `glvet-${version}.tgz`);
  execFileSync('npm', ['install', '--offline', '--no-audit', '--silent', '--prefix', folder, archive]);
  return folder;
}

/** @param {string} folder @returns {Promise<typeof import('../package/index.js')>} */
export function importPackage(folder) {
  const user = path.join(folder, 'user.mjs');
  fs.writeFileSync(user, "export * from 'glvet';");
  return import(user);
}

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
