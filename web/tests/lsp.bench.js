// Times the language server from a keystroke to each answer, as an editor sees it, beside a bare compile of the same text.
import fs from 'node:fs';
import path from 'node:path';
import { Editor } from './lsp-client.js';
import { importPackage, installPackage } from './setup.js';

const [LINES, WARM_ROUNDS, ROUNDS] = [5000, 5, 20];

/** @param {number} n */
const layer = (n) => `// Layer ${n} of the clouds.
vec3 layer${n}(vec3 point, Light light) {
  vec3 toward = normalize(light.at - point);
  float shade = max(dot(toward, vec3(0.0, 1.0, 0.0)), 0.${n});
  for (int step = 0; step < 4; ++step) {
    shade += texture(noise, point.xy * float(step) + time).r * 0.25;
  }
  if (shade > 1.0) shade = smoothstep(0.0, 2.0, shade);
  return mix(${n % 20 > 0 ? `layer${n - 1}(point, light)` : 'point'}, light.tint, shade);
}
`;
const text = `#version 300 es
precision highp float;
struct Light { vec3 at; vec3 tint; };
uniform Light sun;
uniform sampler2D noise;
uniform float time;
out vec4 colour;
${Array.from({ length: LINES / 10 - 1 }, (_, n) => layer(n)).join('')}void main() {
  colour = vec4(layer19(gl_FragCoord.xyz, sun), 1.0); /**/
}
`;

const folder = installPackage();
const compiler = await (await importPackage(folder)).load({ languages: true });
const editor = await new Editor([path.join(folder, 'node_modules/.bin/glvet'), 'lsp'], folder).start();
const name = 'clouds.frag';
editor.open(name, text);
await editor.diagnostics(name, 0);

let typed = '';
/** @param {string} statement */
function type(statement) {
  editor.replace(name, `${typed}/**/`, `${statement}/**/`);
  typed = statement;
}

/** The time that a process's main thread has had, which other load on the machine changes little. Only Linux tells it.
 * @param {number | undefined} pid */
function busyMs(pid) {
  const file = `/proc/${pid}/schedstat`;
  return fs.existsSync(file) ? parseInt(fs.readFileSync(file, 'utf8')) / 1e6 : NaN;
}

/** @param {() => unknown} work @param {number | undefined} pid @param {() => unknown} [prepare] */
async function measure(work, pid, prepare) {
  /** @type {number[][]} */
  const samples = [];
  for (let round = 0; round < WARM_ROUNDS + ROUNDS; ++round) {
    await prepare?.();
    const [wall, busy] = [performance.now(), busyMs(pid)];
    await work();
    if (round >= WARM_ROUNDS) samples.push([performance.now() - wall, busyMs(pid) - busy]);
    await editor.diagnostics(name);
  }
  const [walls, busy] = [0, 1].map((column) => samples.map((it) => it[column]).sort((a, b) => a - b));
  return { median: walls[ROUNDS / 2], slowest: walls[ROUNDS - 1], busy: busy[ROUNDS / 2] };
}

/** @type {Record<string, () => unknown>} */
const cases = {
  'a keystroke, to no diagnostics': () => (type('colour.a = 0.5;'), editor.diagnostics(name, 0)),
  'a keystroke, to a type error': () => (type('colour.a = 1;'), editor.diagnostics(name, 1)),
  'a keystroke, to two syntax errors': () => (type('colour.a = ; time + ;'), editor.diagnostics(name, 2)),
  'a keystroke, to completion of names': () => (type('lay'), editor.ask('completion', name, 'lay|/**/')),
  'a keystroke, to completion of fields': () => (type('sun.'), editor.ask('completion', name, 'sun.|/**/')),
  hover: () => editor.ask('hover', name, '(lay|er19(gl_'),
  references: () => editor.ask('references', name, '|time;', { context: { includeDeclaration: true } }),
};
const bare = await measure(() => compiler.compile('fragment', text), process.pid);
/** @param {string} label @param {typeof bare} times */
function print(label, { median, slowest, busy }) {
  const figures = [median, slowest, busy, median / bare.median].map((figure) => figure.toFixed(1).padStart(10));
  console.log(label.padEnd(38) + figures.join(''));
}
console.log(`${`${LINES} lines, ${text.length} bytes`.padEnd(38)} median ms   slowest   busy ms  compiles`);
print('compile, with no server', bare);
// Each keystroke starts from another text, so that no answer can be a kept one.
const reset = () => (type(''), editor.diagnostics(name, 0).then(() => editor.ask('hover', name, '|time;')));
for (const [label, work] of Object.entries(cases)) print(label, await measure(work, editor.process.pid, reset));
await editor.stop();
