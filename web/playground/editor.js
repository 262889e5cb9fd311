/** @import { Extension } from '@codemirror/state' */
/** @import { Diagnostic } from '../package/index.js' */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { stringRange } from '../package/browser.js';

/** @param {string} list */
const words = (list) => Object.fromEntries(list.split(/\s+/).map((word) => [word, true]));

// Of GLSL and HLSL alike.
const TYPE =
  /^(void|(bool|u?int|float)(\d(x\d)?)?|[biu]?vec\d|mat\d(x\d)?|[iu]?sampler(\dD|Cube)\w*|Texture(\dD|Cube)\w*)$/;
const language = StreamLanguage.define(
  clike({
    name: 'glsl',
    keywords: words(`attribute break case cbuffer centroid const continue default discard do else flat for highp if in
      inout invariant layout lowp mediump out packoffset precision register return smooth static struct switch uniform
      varying while`),
    types: /** @type {{}} */ ((/** @type {string} */ word) => TYPE.test(word)),
    atoms: words('true false'),
    blockKeywords: words('do else for if struct switch while'),
    hooks: { '#': (/** @type {import('@codemirror/language').StringStream} */ line) => (line.skipToEnd(), 'meta') },
  }),
);

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--keyword)' },
  { tag: tags.typeName, color: 'var(--type)' },
  { tag: [tags.number, tags.atom], color: 'var(--warning)' },
  { tag: tags.meta, color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--faint)' },
]);

// The stock underlines are data: images, which the page's policy refuses.
const underline = (/** @type {string} */ colour) => ({
  backgroundImage: 'none',
  backgroundColor: `color-mix(in srgb, var(--${colour}) 12%, transparent)`,
  textDecoration: `underline wavy var(--${colour})`,
  textDecorationSkipInk: 'none',
  textUnderlineOffset: '3px',
});

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '12.5px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--ink)' },
  '.cm-gutters': { paddingLeft: '8px', border: 'none', background: 'var(--paper)', color: 'var(--faint)' },
  '.cm-line': { padding: '0 14px' },
  '.cm-tooltip, .cm-panels': { border: '1px solid var(--rule)', background: 'var(--paper)', color: 'var(--ink)' },
  '.cm-lintRange-error': underline('error'),
  '.cm-lintRange-warning': underline('warning'),
});

// Left to type over coloured text, Chromium keeps the colour in an inline style, which the page's policy refuses.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

export class Editor {
  /** In a shadow root CodeMirror needs no inline style sheet, so the page's policy can forbid those.
   * @param {HTMLElement} host @param {string} label @param {Extension} extensions */
  constructor(host, label, extensions) {
    const root = host.attachShadow({ mode: 'open' });
    const labelled = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    this.view = new EditorView({
      root,
      parent: root,
      extensions: [language, syntaxHighlighting(colours), theme, highlightSpecialChars(), labelled, extensions],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    if (insert !== this.text) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** @param {Diagnostic[]} diagnostics about the present text */
  underline(diagnostics) {
    const { text } = this;
    const marks = diagnostics.flatMap((diagnostic) => {
      if (!diagnostic.stage || diagnostic.severity === 'note') return [];
      const message = [diagnostic, ...(diagnostic.notes ?? [])].map((part) => part.message).join('\n');
      return { ...stringRange(text, diagnostic), severity: diagnostic.severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** @param {{ offset: number, length: number }} place */
  select(place) {
    const { from, to } = stringRange(this.text, place);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }
}

/** @param {HTMLElement} host @param {string} label @param {() => void} changed */
export function sourceEditor(host, label, changed) {
  return new Editor(host, label, [
    lineNumbers(),
    history(),
    bracketMatching(),
    indentOnInput(),
    typeOverSelection,
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
    EditorView.updateListener.of((update) => update.docChanged && changed()),
  ]);
}

/** @param {HTMLElement} host @param {string} label */
export function codeViewer(host, label) {
  return new Editor(host, label, [
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.lineWrapping,
    placeholder('Code appears here for a valid shader and a target.'),
  ]);
}
