// The verdicts, the list of problems and the reflection.
/** @import { BlockMember, Diagnostic, Place, Program, Variable } from '../package/index.js' */
/** @import { Outcome } from './judge.js' */
import { STAGES } from '../package/results.js';
import { byId, element } from './dom.js';

// A shader of a few bytes can declare tens of thousands of uniforms.
const MOST_ROWS = 200;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {Diagnostic[]} diagnostics */
const errorsIn = (diagnostics) => counted(diagnostics.filter(({ severity }) => severity === 'error').length, 'error');

/** @param {string} id @param {boolean | undefined} ok @param {string} textContent */
function showVerdict(id, ok, textContent) {
  Object.assign(byId(id), { className: ok ? 'good' : ok === false ? 'error' : '', textContent });
}

/** @param {Diagnostic[]} diagnostics @param {(place: Place) => void} goTo */
export function showProblems(diagnostics, goTo) {
  /** @param {Diagnostic} diagnostic @param {Diagnostic} [parent] */
  function line(diagnostic, parent) {
    const text = element('p', { className: parent ? 'note' : '' }, diagnostic.message);
    if (diagnostic.stage && (diagnostic.stage !== parent?.stage || diagnostic.line !== parent.line)) {
      text.prepend(element('button', { onclick: () => goTo(diagnostic) }, `${diagnostic.stage}:${diagnostic.line}`));
    }
    return text;
  }
  const items = diagnostics.map((diagnostic) => {
    const notes = (diagnostic.notes ?? []).map((note) => line(note, diagnostic));
    const name = element('small', {}, diagnostic.name);
    return element('li', { className: diagnostic.severity }, line(diagnostic), ...notes, name);
  });
  byId('problems').replaceChildren(...items);
}

/** @param {Variable & Partial<BlockMember>} variable */
function row({ name, mappedName, type, size, location, offset }) {
  const where = offset !== undefined ? `offset ${offset}` : location !== undefined ? `location ${location}` : '';
  return element(
    'tr',
    {},
    element('td', {}, name, element('small', {}, mappedName)),
    element('td', {}, size > 1 ? `${type}[${size}]` : type, element('small', {}, where)),
  );
}

/** @param {[string, Variable[]]} list */
function table([heading, variables]) {
  const caption = variables.length > MOST_ROWS ? `${heading} (${MOST_ROWS} of ${variables.length})` : heading;
  return element('table', {}, element('caption', {}, caption), ...variables.slice(0, MOST_ROWS).map(row));
}

/** @param {Program} program @returns {[string, Variable[]][]} */
function listsOf(program) {
  return [
    ['Attributes', program.attributes],
    ['Uniforms', program.uniforms],
    ...program.uniformBlocks
      .slice(0, MOST_ROWS)
      .map(
        ({ name, size, members }) => /** @type {[string, Variable[]]} */ ([`Block ${name}, ${size} bytes`, members]),
      ),
    ['Varyings', program.varyings],
    ['Outputs', program.outputs],
  ];
}

/** Half-typed text leaves the last tables in place, dimmed, so that the pane keeps its scroll position.
 * @param {Outcome} outcome */
export function showReflection({ stages, program }) {
  const pane = byId('reflection');
  const isStale = !program?.ok && stages.length > 0;
  pane.classList.toggle('stale', isStale);
  if (isStale) return;
  const lists = program ? listsOf(program).filter(([, variables]) => variables.length > 0) : [];
  const none = element('p', { className: 'empty' }, 'No variables are in use.');
  pane.replaceChildren(...(lists.length > 0 ? lists.map(table) : [none]));
}

/** @param {Outcome} outcome */
export function showVerdicts({ stages, shaders, program, diagnostics }) {
  for (const stage of STAGES) {
    const step = shaders[stage];
    const isOmitted = !stages.includes(stage);
    byId(stage).classList.toggle('omitted', isOmitted);
    if (step) showVerdict(`${stage}-verdict`, step.ok, step.ok ? 'valid' : errorsIn(step.diagnostics));
    else showVerdict(`${stage}-verdict`, undefined, isOmitted ? 'left out' : 'not judged');
  }
  if (stages.length === 0) showVerdict('link-verdict', undefined, 'no shader');
  else if (!program?.ok) showVerdict('link-verdict', false, errorsIn(diagnostics));
  else showVerdict('link-verdict', true, stages.length === 1 ? `${stages[0]} shader valid alone` : 'linked');
}
