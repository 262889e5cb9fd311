// What the page shows, and its form in a link: JSON, deflated, in base64url.
// Links and drafts outlive a release, so a key may be added here but never renamed.
/** @import { Catalog, Options, Spec, Stage } from '../package/index.js' */
/** @typedef {{ spec: Spec, target: string, preset: string, extensions: string[], limits: Record<string, number>,
 *   switches: Record<string, boolean> }} Settings */
/** `omitted` is a stage that is left out, so that the other is checked alone.
 * @typedef {{ vertex: string, fragment: string, omitted?: Stage, settings: Settings }} State */

// A link is anybody's text, and a short one can inflate a thousandfold.
const MOST_BYTES = 2 ** 20;

/** @returns {Settings} */
export function defaultSettings() {
  return {
    spec: 'webgl2',
    target: 'glsl330',
    preset: 'desktop',
    extensions: [],
    limits: {},
    switches: { safety: true },
  };
}

/** The specs whose shaders are text.
 * @param {Catalog} catalog */
export const textSpecs = ({ options }) =>
  options.flatMap(({ key, choices }) => (key === 'spec' ? choices : [])).filter((spec) => spec !== 'd3d9');

/** The default device goes unnamed: naming it would let shipped code drop its fallbacks for weaker ones.
 * @param {Settings} settings @returns {Options} */
export const optionsOf = ({ preset, ...rest }) => (preset === defaultSettings().preset ? rest : { ...rest, preset });

/** @param {State} state @returns {Promise<string | undefined>} nothing if it is too large */
export async function encodeState(state) {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MOST_BYTES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @param {string} text */
function inflate(text) {
  const packed = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
  let size = 0;
  const bound = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError('the state is too large');
      output.enqueue(chunk);
    },
  });
  // The inflater finishes each piece that it is given before the bound sees any of it.
  const piece = 4096;
  const pieces = new ReadableStream({
    start(output) {
      for (let at = 0; at < packed.length; at += piece) output.enqueue(packed.subarray(at, at + piece));
      output.close();
    },
  });
  return new Response(pieces.pipeThrough(new DecompressionStream('deflate')).pipeThrough(bound)).json();
}

/** Keeps only what this version knows.
 * @param {any} given @param {Catalog} catalog @returns {Settings} */
function knownSettings(given, catalog) {
  const defaults = defaultSettings();
  /** @param {'spec' | 'target' | 'preset'} key @param {string[]} choices */
  const oneOf = (key, choices) => (choices.includes(given?.[key]) ? given[key] : defaults[key]);
  /** @param {string} key @param {string[]} names @param {(value: unknown) => boolean} fits */
  const members = (key, names, fits) =>
    Object.fromEntries(names.map((name) => [name, given?.[key]?.[name]]).filter(([, value]) => fits(value)));
  const switches = [...catalog.switchGroups, ...Object.keys(catalog.switches)];
  return {
    spec: oneOf('spec', textSpecs(catalog)),
    target: oneOf('target', catalog.targets),
    preset: oneOf('preset', catalog.presets),
    extensions: catalog.extensions.filter(
      (name) => Array.isArray(given?.extensions) && given.extensions.includes(name),
    ),
    limits: members('limits', catalog.limits, Number.isSafeInteger),
    switches: { ...defaults.switches, ...members('switches', switches, (value) => typeof value === 'boolean') },
  };
}

/** @param {any} given @param {Catalog} catalog @returns {State | undefined} nothing if it is damaged */
export function knownState(given, catalog) {
  const { vertex, fragment, omitted, settings } = given ?? {};
  if (typeof vertex !== 'string' || typeof fragment !== 'string') return undefined;
  const isStage = omitted === 'vertex' || omitted === 'fragment';
  return { vertex, fragment, omitted: isStage ? omitted : undefined, settings: knownSettings(settings, catalog) };
}

/** @param {string} text @param {Catalog} catalog @returns {Promise<State | undefined>} nothing if it is damaged */
export async function decodeState(text, catalog) {
  try {
    return knownState(await inflate(text), catalog);
  } catch {
    return undefined;
  }
}
