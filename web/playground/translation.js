// The pane that shows one stage's code.
/** @import { Code, Stage } from '../package/index.js' */
/** @import { Outcome } from './judge.js' */
import { byId, copy, element, notify } from './dom.js';
import { CodeViewer } from './editor.js';
import { counted } from './panels.js';

/** What the pane shows and copies.
 * @param {Code} code */
function asText(code) {
  return typeof code === 'string' ? code : Array.from(code, (word) => word.toString(16).padStart(8, '0')).join('\n');
}

/** @param {Stage} stage @param {string} target @param {Code} code */
function fileName(stage, target, code) {
  const language = typeof code !== 'string' ? '.spv' : /^(essl|glsl)/.test(target) ? '' : `.${target}`;
  return `shader.${stage.slice(0, 4)}${language}`;
}

/** @param {Blob} file @param {string} name */
function download(file, name) {
  const href = URL.createObjectURL(file);
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {Stage} stage */
export function translationPane(stage) {
  const [host, size, copyButton, downloadButton] = ['code', 'size', 'copy', 'download'].map((part) =>
    byId(`${stage}-${part}`),
  );
  const viewer = new CodeViewer(host, `${stage} translation`);

  copyButton.onclick = async () => {
    notify((await copy(viewer.text)) ? `The ${stage} code is copied.` : 'The browser did not allow copying.');
  };

  return {
    clear: () => viewer.show(''),

    /** Half-typed text leaves the last code in place, dimmed, so that the pane keeps its scroll position.
     * @param {Outcome} outcome */
    show({ state, stages, shaders }) {
      const code = shaders[stage]?.code;
      if (code || shaders[stage]?.ok || !stages.includes(stage)) viewer.show(asText(code ?? ''));
      const isStale = !code && viewer.text !== '';
      host.classList.toggle('stale', isStale);
      for (const button of [copyButton, downloadButton]) button.toggleAttribute('disabled', !code);
      size.textContent = isStale ? 'out of date' : '';
      if (!code) return;
      const file = new Blob([/** @type {BlobPart} */ (code)], { type: 'application/octet-stream' });
      size.textContent = counted(file.size, 'byte');
      downloadButton.onclick = () => download(file, fileName(stage, state.settings.target, code));
    },
  };
}
