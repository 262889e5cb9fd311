// Hover and completion in CodeMirror, from the logic that the language server uses.
/** @import { EditorState } from '@codemirror/state' */
/** @import { Compiler, Options, Stage } from '../package/index.js' */
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { inspect } from '../package/editor/index.js';
import { Failure, UsageError } from '../package/errors.js';
import { element } from './dom.js';

const theme = EditorView.theme({
  '.about': { maxWidth: 'min(560px, 90vw)', maxHeight: '240px', padding: '5px 9px', overflow: 'auto' },
  '.about > *': { display: 'block', whiteSpace: 'pre-wrap' },
  '.about code': { fontFamily: 'var(--mono)' },
  '.about small, .cm-completionDetail': { color: 'var(--faint)', fontStyle: 'normal' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', maxWidth: 'min(560px, 90vw)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { background: 'var(--selection)', color: 'inherit' },
});

/** @param {Compiler} compiler @param {Stage} stage @param {() => Options} readOptions */
export function assistance(compiler, stage, readOptions) {
  /** @param {EditorState} state */
  function inspection({ doc }) {
    try {
      return inspect(compiler, stage, doc.toString(), readOptions());
    } catch (error) {
      if (error instanceof UsageError || error instanceof Failure) return undefined; // The list of problems has it.
      throw error;
    }
  }

  const hover = hoverTooltip(({ state }, offset) => {
    const found = inspection(state)?.hover(offset);
    if (!found) return null;
    const parts = [element('code', {}, found.code), element('small', {}, found.about)];
    return {
      pos: found.from,
      end: found.to,
      create: () => ({ dom: element('div', { className: 'about' }, ...parts) }),
    };
  });

  /** @type {import('@codemirror/autocomplete').CompletionSource} */
  function complete(context) {
    if (!context.explicit && !context.matchBefore(/[\w.#]/)) return null;
    const found = inspection(context.state)?.completions(context.pos);
    if (!found) return null;
    // The swizzles on offer grow from what is typed, so they are asked for again at each key.
    const validFor = found.items[0].kind === 'swizzle' ? undefined : /^\w*$/;
    return { from: found.from, options: found.items.map(({ label, detail }) => ({ label, detail })), validFor };
  }

  const tabAccepts = keymap.of([{ key: 'Tab', run: acceptCompletion }]);
  return [hover, autocompletion({ override: [complete], icons: false }), tabAccepts, theme];
}
