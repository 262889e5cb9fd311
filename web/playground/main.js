/** @import { Outcome } from './judge.js' */
/** @import { State } from './state.js' */
import { load } from '../package/browser.js';
import { STAGES } from '../package/results.js';
import { assistance } from './assistance.js';
import { showBindings } from './bindings.js';
import { byId, inputById, notify } from './dom.js';
import { SourceEditor } from './editor.js';
import { judge } from './judge.js';
import { showProblems, showReflection, showVerdicts } from './panels.js';
import { Picture } from './picture/picture.js';
import { makeControls } from './settings.js';
import { optionsOf } from './state.js';
import { translationPane } from './translation.js';
import { Workspace } from './workspace.js';

const PAUSE_MS = 120;

const compiler = await load({ memoryMiB: 512, languages: true }).catch((error) => {
  notify(`glvet did not load: ${error.message}`);
  throw error;
});

const controls = makeControls(compiler, changed);
const readOptions = () => optionsOf(controls.read());
const panes = STAGES.map((stage) => ({
  stage,
  used: inputById(`${stage}-used`),
  source: new SourceEditor(
    byId(`${stage}-source`),
    `${stage} shader`,
    changed,
    assistance(compiler, stage, readOptions),
  ),
  code: translationPane(stage),
}));
const [vertex, fragment] = panes;
const picture = new Picture(compiler);
const workspace = new Workspace(compiler.catalog, open);
let pause = 0;

/** Each is shown every outcome, in this order.
 * @type {((outcome: Outcome) => void)[]} */
const VIEWS = [
  ({ state }) => controls.annotate(state.settings),
  showVerdicts,
  showDiagnostics,
  showReflection,
  showBindings,
  vertex.code.show,
  fragment.code.show,
  (outcome) => picture.show(outcome),
];

/** @returns {State} */
function readState() {
  const omitted = panes.find(({ used }) => !used.checked)?.stage;
  return { vertex: vertex.source.text, fragment: fragment.source.text, omitted, settings: controls.read() };
}

/** @param {Outcome} outcome */
function showDiagnostics({ diagnostics }) {
  for (const { stage, source } of panes) source.underline(diagnostics.filter((found) => found.stage === stage));
  showProblems(diagnostics, (place) => (place.stage === 'vertex' ? vertex : fragment).source.select(place));
}

function refresh() {
  clearTimeout(pause);
  const outcome = judge(compiler, readState());
  for (const show of VIEWS) show(outcome);
}

function changed() {
  workspace.save(readState());
  clearTimeout(pause);
  pause = window.setTimeout(refresh, PAUSE_MS);
}

/** @param {State} state */
function open(state) {
  controls.write(state.settings);
  for (const { stage, used, source, code } of panes) {
    used.checked = stage !== state.omitted;
    source.open(state[stage]);
    code.clear();
  }
  picture.clear();
  byId('reflection').replaceChildren();
  refresh();
}

for (const pane of panes) {
  pane.used.onchange = () => {
    (pane === vertex ? fragment : vertex).used.checked = true;
    changed();
  };
}
byId('share').onclick = () => workspace.share(readState());
await workspace.follow();
