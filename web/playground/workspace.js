// Which work is open: an example, a link or a draft. The first change to an example or a link starts a draft, and each
// entry of the browser's history names what it shows, so that a reload and Back bring that back.
/** @import { Catalog } from '../package/index.js' */
/** @import { Draft } from './drafts.js' */
/** @import { State } from './state.js' */
/** An entry of the history. A link's has neither key.
 * @typedef {{ draft?: string, example?: string }} Entry */
import { byId, copy, element, notify, selectById } from './dom.js';
import { Drafts } from './drafts.js';
import { EXAMPLES } from './examples.js';
import { decodeState, defaultSettings, encodeState } from './state.js';

const LINK_TITLE = 'From a link';
const FIRST_EXAMPLE = Object.keys(EXAMPLES)[0];
const WHEN = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

const addressWithoutLink = () => location.pathname + location.search;

export class Workspace {
  #catalog;
  #drafts;
  #show;
  #picker = selectById('example');
  #title = '';
  /** @type {Draft | undefined} */
  #draft;
  // Arrow keys open each choice on their way, and those passed over get no entry in the history.
  #isJustPicked = false;

  /** @param {Catalog} catalog @param {(state: State) => void} show */
  constructor(catalog, show) {
    this.#catalog = catalog;
    this.#drafts = new Drafts(catalog);
    this.#show = show;
    this.#picker.onchange = () => this.#pick(JSON.parse(this.#picker.value));
    byId('delete-draft').onclick = () => this.#deleteDraft();
    window.onpopstate = () => this.follow();
    window.onstorage = () => this.#list();
    window.onbeforeunload = (event) => {
      if (this.#drafts.unsaved.size > 0) event.preventDefault();
    };
  }

  /** Opens what the history's entry names, or else the address's link, or else the latest work. */
  async follow() {
    this.#isJustPicked = false;
    if (this.#openEntry(history.state)) return;
    const { hash } = location;
    const state = hash ? await decodeState(hash.slice(1), this.#catalog) : undefined;
    if (hash !== location.hash) return;
    if (state) return this.#open(LINK_TITLE, state);
    this.#openLatest();
    if (hash) notify('This link is damaged or too large, so it was not opened.');
  }

  /** @param {State} state */
  save(state) {
    const lastId = this.#draft?.id;
    this.#draft = this.#drafts.save(this.#draft, this.#title, state);
    this.#isJustPicked = false;
    const { id } = this.#draft;
    // A link in the address is now out of date.
    if (id !== lastId || location.hash) history.replaceState({ draft: id }, '', addressWithoutLink());
    if (id !== lastId) this.#list();
    const isLost = this.#drafts.unsaved.has(id);
    notify(isLost ? 'The browser has no room to keep this draft. Copy a link before you leave.' : '');
  }

  /** @param {State} state */
  async share(state) {
    const text = await encodeState(state);
    if (!text) return notify('These shaders are too large for a link.');
    history.replaceState(history.state, '', `#${text}`);
    notify(
      (await copy(location.href))
        ? 'The link is copied. It holds the shaders and the settings; nothing was uploaded.'
        : 'The link is in the address bar; the browser did not allow copying it.',
    );
  }

  /** @param {Entry} entry */
  #pick(entry) {
    if (!this.#openEntry(entry)) return;
    history[this.#isJustPicked ? 'replaceState' : 'pushState'](entry, '', addressWithoutLink());
    this.#isJustPicked = true;
  }

  #deleteDraft() {
    if (!this.#draft || !confirm('Delete this draft for good?')) return;
    this.#drafts.remove(this.#draft.id);
    this.#openLatest();
    this.#picker.focus();
  }

  #openLatest() {
    const [latest] = this.#drafts.list();
    const entry = latest ? { draft: latest.id } : { example: FIRST_EXAMPLE };
    history.replaceState(entry, '', addressWithoutLink());
    this.#openEntry(entry);
  }

  /** @param {Entry | null} entry @returns {boolean} whether it names something that exists */
  #openEntry(entry) {
    const draft = entry?.draft ? this.#drafts.read(entry.draft) : undefined;
    const name = entry?.example ?? '';
    const example = EXAMPLES[name];
    if (draft) this.#open(draft.title, draft.state, draft);
    else if (example) this.#open(name, { ...example, settings: { ...defaultSettings(), ...example.settings } });
    return Boolean(draft || example);
  }

  /** @param {string} title @param {State} state @param {Draft} [draft] */
  #open(title, state, draft) {
    this.#title = title;
    this.#draft = draft;
    notify();
    this.#list();
    this.#show(state);
  }

  /** The latest draft stands next to the examples, one arrow key away. */
  #list() {
    /** @param {string} text @param {Entry} entry */
    const option = (text, entry) => new Option(text, JSON.stringify(entry));
    const drafts = this.#drafts
      .list()
      .reverse()
      .map(({ id, title, time }) => option(`${title}, ${WHEN.format(time || 0)}`, { draft: id }));
    const examples = Object.keys(EXAMPLES).map((example) => option(example, { example }));
    this.#picker.replaceChildren(
      element('option', { value: '', disabled: true, hidden: true }, LINK_TITLE),
      element('optgroup', { label: 'Your drafts', hidden: drafts.length === 0 }, ...drafts),
      element('optgroup', { label: 'Examples' }, ...examples),
    );
    this.#picker.value = JSON.stringify(this.#draft ? { draft: this.#draft.id } : { example: this.#title });
    if (this.#picker.selectedIndex < 0) this.#picker.value = '';
    byId('delete-draft').toggleAttribute('disabled', !this.#draft);
  }
}
