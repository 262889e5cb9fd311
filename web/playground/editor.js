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
  '.cm-placeholder': { color: 'var(--faint)' },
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

class Editor {
  /** In a shadow root CodeMirror needs no inline style sheet, so the page's policy can forbid those.
   * @param {HTMLElement} host @param {string} label @param {Extension} extensions */
  constructor(host, label, extensions) {
    const root = host.attachShadow({ mode: 'open' });
    const labelled = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    this.extensions = [language, syntaxHighlighting(colours), theme, highlightSpecialChars(), labelled, extensions];
    this.view = new EditorView({ root, parent: root, extensions: this.extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }
}

export class SourceEditor extends Editor {
  /** The selection and the undo history of each text that was left for another.
   * @type {Map<string, EditorState>} */
  #left = new Map();

  /** @param {HTMLElement} host @param {string} label @param {() => void} changed @param {Extension} assistance */
  constructor(host, label, changed, assistance) {
    super(host, label, [
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      typeOverSelection,
      assistance,
      placeholder('While this is empty, the other shader is checked alone.'),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ]);
  }

  /** Shows another text. That is no edit, so undoing never mixes two drafts.
   * @param {string} doc */
  open(doc) {
    if (doc === this.text) return;
    this.#left.set(this.text, this.view.state);
    this.view.setState(this.#left.get(doc) ?? EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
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

/** The one change from `old` to `text` that leaves their common start and end alone.
 * @param {string} old @param {string} text */
function leastChange(old, text) {
  const most = Math.min(old.length, text.length);
  let [from, kept] = [0, 0];
  while (from < most && old[from] === text[from]) ++from;
  while (from + kept < most && old.at(-1 - kept) === text.at(-1 - kept)) ++kept;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export class CodeViewer extends Editor {
  /** @param {HTMLElement} host @param {string} label */
  constructor(host, label) {
    super(host, label, [
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      placeholder('Code appears here for a valid shader and a target.'),
    ]);
  }

  /** Keeps the reader's place.
   * @param {string} text */
  show(text) {
    const { view } = this;
    if (text === this.text) return;
    const changes = leastChange(this.text, text);
    // CodeMirror follows the top line through a change, unless the change replaces that line.
    const isTopKept = changes.to < view.lineBlockAtHeight(view.scrollDOM.scrollTop).from;
    // Then the same offset stays on top. A snapshot past the end of the new text would break the view.
    const { length } = view.state.doc;
    const snapshot = view.scrollSnapshot().map(view.state.changes({ from: Math.min(text.length, length), to: length }));
    view.dispatch({ changes, effects: isTopKept ? [] : snapshot });
  }
}
