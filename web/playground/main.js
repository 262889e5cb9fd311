/** @import { Linked } from '../package/index.js' */
/** @import { State } from './state.js' */
import { load } from '../package/browser.js';
import { STAGES } from '../package/results.js';
import { byId, selectById } from './dom.js';
import { codeViewer, sourceEditor } from './editor.js';
import { EXAMPLES } from './examples.js';
import { counted, showProblems, showReflection, showVerdict } from './panels.js';
import { makeControls } from './settings.js';
import { decodeState, defaultSettings, encodeState } from './state.js';

const PAUSE_MS = 120;

function notify(text = '') {
  Object.assign(byId('notice'), { textContent: text, hidden: !text });
}

const compiler = await load({ memoryMiB: 512, languages: true }).catch((error) => {
  notify(`glvet did not load: ${error.message}`);
  throw error;
});

const example = selectById('example');
const controls = makeControls(compiler.catalog, changed);
const [vertex, fragment] = STAGES.map((stage) => ({
  stage,
  source: sourceEditor(byId(`${stage}-source`), `${stage} shader`, changed),
  code: codeViewer(byId(`${stage}-code`), `${stage} translation`),
}));
let pause = 0;

/** @returns {State} */
const readState = () => ({ vertex: vertex.source.text, fragment: fragment.source.text, settings: controls.read() });

/** @param {Linked | undefined} linked @param {string} [failure] */
function show(linked, failure) {
  const diagnostics = [linked?.vertex, linked?.fragment, linked?.link].flatMap((step) => step?.diagnostics ?? []);
  for (const { stage, source, code } of [vertex, fragment]) {
    source.underline(diagnostics.filter((diagnostic) => diagnostic.stage === stage));
    const made = /** @type {string | Uint32Array} */ (linked?.[stage].code ?? '');
    const isText = typeof made === 'string';
    code.text = isText ? made : Array.from(made, (word) => word.toString(16).padStart(8, '0')).join('\n');
    byId(`${stage}-size`).textContent = made ? counted(isText ? made.length : made.byteLength, 'byte') : '';
    showVerdict(`${stage}-verdict`, linked?.[stage], 'valid', 'not judged');
  }
  if (failure) diagnostics.push({ severity: 'error', name: 'not judged', message: failure });
  showProblems(diagnostics, (place) => (place.stage === 'vertex' ? vertex : fragment).source.select(place));
  showVerdict('link-verdict', linked?.link, 'linked', 'not linked');
  showReflection(linked?.link);
}

function judge() {
  clearTimeout(pause);
  const state = readState();
  try {
    show(compiler.link(state.vertex, state.fragment, state.settings));
  } catch (error) {
    show(undefined, /** @type {Error} */ (error).message);
  }
}

function changed() {
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    example.value = '';
    notify();
    judge();
  }, PAUSE_MS);
}

/** @param {State} state @param {string} exampleName */
function open(state, exampleName) {
  controls.write(state.settings);
  vertex.source.text = state.vertex;
  fragment.source.text = state.fragment;
  example.value = exampleName;
  notify();
  judge();
}

/** @param {string} name */
function openExample(name) {
  open({ ...EXAMPLES[name], settings: { ...defaultSettings(), ...EXAMPLES[name].settings } }, name);
}

async function openLink() {
  if (!location.hash) return;
  const state = await decodeState(location.hash.slice(1), compiler.catalog);
  if (state) open(state, '');
  else notify('This link is damaged or too large, so it was not opened.');
}

async function share() {
  judge();
  const text = await encodeState(readState());
  if (!text) return notify('These shaders are too large for a link.');
  history.replaceState(null, '', `#${text}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notify('The link is copied. It holds the shaders and the settings; nothing was uploaded.');
  } catch {
    notify('The link is in the address bar; the browser did not allow copying it.');
  }
}

example.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
example.onchange = () => openExample(example.value);
byId('share').onclick = share;
window.onhashchange = openLink;
openExample(Object.keys(EXAMPLES)[0]);
await openLink();
