import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EXAMPLES } from '../../playground/examples.js';
import { chooseExample, openState, page, sees, typeFragment } from './page.js';

const ES3 = '#version 300 es\nprecision highp float; out vec4 c;';

/** The colour at a place, from 0 to 1 on each axis from the lower left, in tenths.
 * @param {number} u @param {number} v */
async function colourAt(u, v) {
  return page.locator('#canvas[aria-busy=false]').evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, [u, v]) => {
      const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));
      const pixel = new Uint8Array(4);
      gl.readPixels(u * canvas.width, v * canvas.height, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return Array.from(pixel.subarray(0, 3), (byte) => Math.round(byte / 25.5));
    },
    [u, v],
  );
}

test('the fragment shader is drawn beside its code, and again as it is typed', async () => {
  const start = 'precision mediump float; varying vec2 uv; uniform vec2 u_resolution; void main() { gl_FragColor = ';
  await openState({
    fragment: `${start}vec4(uv, gl_FragCoord.x / u_resolution.x, 1); }`,
    settings: { spec: 'webgl1' },
  });
  assert.deepEqual(await colourAt(0.2, 0.9), [2, 9, 2]);
  assert.deepEqual(await colourAt(0.8, 0.1), [8, 1, 8]);
  const [code, picture] = await Promise.all(['#fragment', '#picture'].map((id) => page.locator(id).boundingBox()));
  assert.deepEqual(
    [picture?.y, Math.round(picture?.x ?? 0)],
    [code?.y, Math.round((code?.x ?? 0) + (code?.width ?? 0) + 1)],
  );

  await typeFragment(start);
  await sees('#picture-note', 'once the fragment shader is valid');
  await page.keyboard.insertText('vec4(0, 1, 0, 1); }');
  await sees('#picture-note', 'stand-in values');
  assert.deepEqual(await colourAt(0.5, 0.5), [0, 10, 0]);
});

test('every kind of input and uniform gets a value', async () => {
  await openState({
    fragment: `${ES3}
      struct S { vec2 a; float b; };
      in S s; flat in ivec2 k; centroid in vec2 uv[2]; in mat2 m; in float unused;
      uniform Block { vec3 pad; layout(row_major) mat3x2 q; int n[2]; } blocks[2];
      uniform mat2x3 ms[2]; uniform uvec2 count; uniform bool flag; uniform S pair;
      uniform sampler2D image; uniform samplerCube sky; uniform highp isampler3D grid;
      void main() {
        bool isSet = blocks[1].q == mat3x2(1) && blocks[0].n[1] == 1 && ms[1] == mat2x3(1) && count.y == 1u && flag &&
          pair.b > 0.0 && k.x == 0 && m[0].x == 0.0 && texture(image, vec2(0.05)).b > 0.4;
        c = vec4(s.a.x, uv[1].y, isSet, texture(sky, vec3(1)).a + float(texture(grid, vec3(0)).a));
      }`,
  });
  assert.deepEqual(await colourAt(0.3, 0.7), [3, 7, 10], await page.innerText('#picture-note'));
  await openState({
    fragment: `#version 120
      uniform float k = 0.8; uniform sampler2DRect card;
      void main() { gl_FragColor = vec4(gl_TexCoord[1].st, k * texture2DRect(card, vec2(9)).b, 1); }`,
    settings: { spec: 'desktop' },
  });
  assert.deepEqual(await colourAt(0.3, 0.7), [3, 7, 4]);
});

test('each example whose fragment shader fits its device has a picture', async () => {
  const undrawn = [];
  for (const name of Object.keys(EXAMPLES)) {
    await chooseExample(name);
    await colourAt(0, 0);
    if (!(await page.innerText('#picture-note')).includes('stand-in')) undrawn.push(name);
  }
  assert.deepEqual(undrawn, ['Common mistakes', 'Too big for a phone']);
});

test('only safe code with a loop budget reaches the GPU, whatever the switches', async () => {
  const sent = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const sources = [];
    const { shaderSource } = WebGL2RenderingContext.prototype;
    /** @param {WebGLShader} shader @param {string} source */
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      sources.push(source);
      shaderSource.call(this, shader, source);
    };
    return sources;
  });
  await openState({
    fragment: `${ES3} // secret
      in float ramp; uniform int one;
      void main() {
        float turns = 0.0, table[2] = float[](0.2, 0.6);
        while (gl_FragCoord.x < 1.0 && gl_FragCoord.y < 1.0) turns += 1.0;
        c = vec4(turns / 25000.0, table[one + 8], ramp, 1);
      }`,
    settings: { target: 'essl', switches: { safety: false, ship: true } },
  });
  assert.deepEqual(await colourAt(0, 0), [4, 6, 0]);
  const sources = await sent.jsonValue();
  assert.equal(sources.length, 2);
  for (const source of sources) assert.doesNotMatch(source, /secret|\b(turns|ramp|one|corner)\b/);
});

test('time runs only while the picture plays', async () => {
  await openState({ fragment: `${ES3} uniform float iTime; void main() { c = vec4(iTime > 0.0); }` });
  assert.deepEqual(await colourAt(0.5, 0.5), [0, 0, 0]);
  await page.click('#play:text("Play")');
  const deadline = Date.now() + 30_000;
  while ((await colourAt(0.5, 0.5))[0] !== 10) assert.ok(Date.now() < deadline);
  await page.click('#play:text("Pause")');
});

test('a shader with no colour to show says so', async () => {
  await openState({ fragment: '#version 300 es\nout ivec4 id; void main() { id = ivec4(1); }' });
  await sees('#picture-note', 'no float output');
});

test('a lost context ends the drawing, and the checking goes on', async () => {
  await chooseExample('Ripples');
  await colourAt(0, 0);
  await page.locator('#canvas').evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  });
  await sees('#picture-note', 'Reload to draw again');
  await chooseExample('Common mistakes');
  await sees('#link-verdict', '3 errors');
});
