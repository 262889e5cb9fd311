// The controls. Their names come from the library's catalog, so a new extension, limit or switch appears by itself.
/** @import { Catalog, Spec } from '../package/index.js' */
/** @import { Settings } from './state.js' */
import { byId, element, selectById } from './dom.js';

// These stand in the toolbar beside the groups.
const PROMINENT_SWITCHES = ['optimize', 'minify'];

/** @template {HTMLElement} Control
 * @param {string} id of the container @param {string[]} names @param {() => Control} make
 * @param {(name: string, control: Control) => (Node | string)[]} label @returns {[string, Control][]} */
function addControls(id, names, make, label) {
  return names.map((name) => {
    const control = make();
    control.setAttribute('name', name);
    byId(id).append(element('label', {}, ...label(name, control)));
    return [name, control];
  });
}

/** @param {Catalog} catalog @param {() => void} changed */
export function makeControls(catalog, changed) {
  const [spec, target, preset] = ['spec', 'target', 'preset'].map(selectById);
  target.append(...catalog.targets.map((name) => new Option(name)));
  preset.append(...catalog.presets.map((name) => new Option(name)));
  for (const part of [spec, target, byId('groups'), byId('settings')]) part.oninput = changed;

  const checkbox = () => element('input', { type: 'checkbox' });
  const number = () => element('input', { type: 'number', placeholder: 'device' });
  const choice = () => element('select', {}, new Option('default', ''), new Option('on'), new Option('off'));
  const names = Object.keys(catalog.switches);
  const inToolbar = [...catalog.switchGroups, ...names.filter((name) => PROMINENT_SWITCHES.includes(name))];
  const inPanel = names.filter((name) => !inToolbar.includes(name));

  const extensions = addControls('extensions', catalog.extensions, checkbox, (name, box) => [box, name]);
  const limits = addControls('limits', catalog.limits, number, (name, input) => [name, input]);
  const groups = addControls('groups', inToolbar, checkbox, (name, box) => [box, name]);
  const switches = addControls('switches', inPanel, choice, (name, select) => [
    element('span', {}, name, element('small', {}, catalog.switches[name])),
    select,
  ]);

  return {
    /** @returns {Settings} */
    read: () => ({
      spec: /** @type {Spec} */ (spec.value),
      target: target.value,
      preset: preset.value,
      extensions: extensions.filter(([, box]) => box.checked).map(([name]) => name),
      limits: Object.fromEntries(limits.flatMap(([name, { value }]) => (value ? [[name, Number(value)]] : []))),
      switches: Object.fromEntries([
        ...groups.map(([name, box]) => [name, box.checked]),
        ...switches.flatMap(([name, { value }]) => (value ? [[name, value === 'on']] : [])),
      ]),
    }),

    /** @param {Settings} settings */
    write(settings) {
      spec.value = settings.spec;
      target.value = settings.target;
      preset.value = settings.preset;
      for (const [name, box] of extensions) box.checked = settings.extensions.includes(name);
      for (const [name, input] of limits) input.value = String(settings.limits[name] ?? '');
      for (const [name, box] of groups) box.checked = settings.switches[name] ?? false;
      for (const [name, select] of switches) {
        select.value = name in settings.switches ? (settings.switches[name] ? 'on' : 'off') : '';
      }
    },
  };
}
