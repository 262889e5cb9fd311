// The controls. Their names come from the library's catalog, so a new extension, limit or switch appears by itself.
/** @import { Compiler, Spec } from '../package/index.js' */
/** @import { Settings } from './state.js' */
import { byId, element, say, selectById } from './dom.js';
import { textSpecs } from './state.js';

// These stand in the toolbar beside the groups.
const PROMINENT_SWITCHES = ['optimize', 'minify', 'ship'];

/** @type {Record<string, string>} */
const SPEC_LABELS = { webgl1: 'WebGL 1', webgl2: 'WebGL 2', desktop: 'Desktop GLSL' };

/** @param {string} constant */
const onlySets = (constant) => `Does not limit the link, which counts MAX_VARYING_VECTORS. It only sets ${constant}.`;
/** @type {Record<string, string>} */
const LIMIT_REMARKS = {
  MAX_VERTEX_OUTPUT_COMPONENTS: onlySets('gl_MaxVertexOutputVectors'),
  MAX_FRAGMENT_INPUT_COMPONENTS: onlySets('gl_MaxFragmentInputVectors'),
};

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

/** @param {string} name @param {string} summary @param {string} remark */
const caption = (name, summary = '', remark = '') =>
  element(
    'span',
    {},
    ...name.split(/(?<=_)/).flatMap((word) => [word, element('wbr', {})]),
    element('small', { className: 'summary' }, summary),
    element('small', { className: 'remark' }, remark),
  );

/** @param {HTMLElement} control @param {'summary' | 'remark'} part of its caption @param {string} text */
function setCaption(control, part, text) {
  control.parentElement?.querySelector(`.${part}`)?.replaceChildren(text);
}

/** @param {string[]} idle the toolbar's switches that do nothing @param {string} reason */
function idleNote(idle, reason) {
  if (idle.length === 0) return '';
  return `${new Intl.ListFormat('en-GB').format(idle)} ${idle.length > 1 ? 'do' : 'does'} nothing ${reason}.`;
}

/** @param {Compiler} compiler @param {() => void} changed */
export function makeControls(compiler, changed) {
  const { catalog } = compiler;
  const [spec, target, preset] = ['spec', 'target', 'preset'].map(selectById);
  spec.append(...textSpecs(catalog).map((name) => new Option(SPEC_LABELS[name] ?? name, name)));
  target.append(...catalog.targets.map((name) => new Option(name)));
  preset.append(...catalog.presets.map((name) => new Option(name)));
  for (const part of [spec, target, byId('groups'), byId('settings')]) part.oninput = changed;
  byId('open-settings').onclick = () => {
    byId('open-settings').ariaExpanded = String(!byId('settings').toggleAttribute('hidden'));
  };

  const checkbox = () => element('input', { type: 'checkbox' });
  const number = () => element('input', { type: 'number' });
  const choice = () => element('select', {}, new Option('default', ''), new Option('on'), new Option('off'));
  const names = Object.keys(catalog.switches);
  const inToolbar = [...catalog.switchGroups, ...names.filter((name) => PROMINENT_SWITCHES.includes(name))];
  const inPanel = names.filter((name) => !inToolbar.includes(name));

  const extensions = addControls('extensions', catalog.extensions, checkbox, (name, box) => [box, name]);
  const limits = addControls('limits', catalog.limits, number, (name, input) => [
    caption(name, '', LIMIT_REMARKS[name]),
    input,
  ]);
  const groups = addControls('groups', inToolbar, checkbox, (name, box) => [box, name]);
  const switches = addControls('switches', inPanel, choice, (name, select) => [
    caption(name, catalog.switches[name]),
    select,
  ]);
  for (const [name, box] of groups) box.parentElement?.setAttribute('title', catalog.switches[name] ?? '');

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

    /** Shows the device's limits, and marks the switches that do nothing.
     * @param {Settings} settings */
    annotate(settings) {
      const { limits: device, idleSwitches } = compiler.describeOptions({ ...settings, limits: {} });
      for (const [name, input] of limits) {
        const { value, least, most } = device[name];
        Object.assign(input, { placeholder: value, min: least, max: most });
        setCaption(input, 'summary', `The device has ${value}. From ${least} to ${most}.`);
      }

      const isShipOn = settings.switches.ship && !idleSwitches.includes('ship');
      const reason = `for the target ${settings.target}${isShipOn ? ' with ship' : ''}`;
      for (const [name, control] of [...groups, ...switches]) {
        const isIdle = idleSwitches.includes(name);
        control.parentElement?.classList.toggle('idle', isIdle);
        setCaption(control, 'remark', isIdle ? `Does nothing ${reason}.` : '');
      }
      // Shipped code has no safety passes, so where those still count, the code is for a driver.
      const onlyMinifies = isShipOn && !idleSwitches.includes('safety');
      const idle = inToolbar.filter((name) => idleSwitches.includes(name));
      const advice = `ship only minifies for the target ${settings.target}. Choose essl for code to put on a site.`;
      say('switch-note', onlyMinifies ? advice : idleNote(idle, reason));
    },
  };
}
