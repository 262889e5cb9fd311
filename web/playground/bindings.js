// The lists by which a host binds HLSL, SPIR-V or WGSL.
/** @import { Binding, HlslBinding } from '../package/index.js' */
/** @import { Outcome } from './judge.js' */
import { byId, element } from './dom.js';

const MOST_ROWS = 200;

/** The keys are the ones that a program reads. @param {Binding | HlslBinding} entry */
function row({ name, type, ...place }) {
  const keys = Object.entries(place).filter(([key, value]) => value !== 0 || !key.endsWith('Stride'));
  return element(
    'tr',
    {},
    element('td', {}, name || '(uniforms)', element('small', {}, type ?? '')),
    element('td', {}, element('small', {}, keys.map((pair) => pair.join(' ')).join(', '))),
  );
}

/** @param {string} owner @param {Record<string, (Binding | HlslBinding)[]>} [lists] */
function tables(owner, lists = {}) {
  return Object.entries(lists)
    .filter(([, entries]) => entries.length > 0)
    .map(([list, entries]) => {
      const count = entries.length > MOST_ROWS ? ` (${MOST_ROWS} of ${entries.length})` : '';
      const caption = element('caption', {}, `${owner}: ${list}${count}`);
      return element('table', {}, caption, ...entries.slice(0, MOST_ROWS).map(row));
    });
}

/** Adds them below the reflection, which must be shown first. @param {Outcome} outcome */
export function showBindings({ stages, shaders, program }) {
  if (!program?.ok) return;
  const byStage = stages.flatMap((stage) => tables(`Bindings of the ${stage} stage`, shaders[stage]?.hlsl));
  byId('reflection').append(...tables('Bindings', program.bindings), ...byStage);
}
