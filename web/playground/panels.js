// The verdicts, the list of problems and the reflection.
/** @import { BlockMember, Diagnostic, Place, Program, Step, Variable } from '../package/index.js' */
import { byId, element } from './dom.js';

// A shader of a few bytes can declare tens of thousands of uniforms.
const MOST_ROWS = 200;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} id @param {Step | undefined} step @param {string} good @param {string} absent */
export function showVerdict(id, step, good, absent) {
  const errors = step?.diagnostics.filter(({ severity }) => severity === 'error').length ?? 0;
  byId(id).className = !step ? '' : step.ok ? 'good' : 'error';
  byId(id).textContent = !step ? absent : step.ok ? good : counted(errors, 'error');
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

/** @param {Program | undefined} program */
export function showReflection(program) {
  const tables = program?.ok
    ? listsOf(program)
        .filter(([, variables]) => variables.length > 0)
        .map(table)
    : [];
  const why = program?.ok ? 'The program uses no variables.' : 'Reflection appears here once the shaders link.';
  byId('reflection').replaceChildren(...(tables.length > 0 ? tables : [element('p', { className: 'empty' }, why)]));
}
