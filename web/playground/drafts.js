// The user's work, in localStorage: one item for each draft, so that tabs don't overwrite one another's.
/** @import { Catalog } from '../package/index.js' */
/** @import { State } from './state.js' */
/** @typedef {{ id: string, title: string, time: number, state: State }} Draft */
import { knownState } from './state.js';

const PREFIX = 'glvet-draft:';

/** A browser may refuse storage, or have no room left, and an item may be damaged.
 * @template T @param {() => T} access */
function attempt(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}

export class Drafts {
  #catalog;
  /** Those that the browser would not store. They last as long as the page.
   * @type {Map<string, Draft>} */
  unsaved = new Map();

  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.#catalog = catalog;
  }

  /** @param {string} id @returns {Draft | undefined} */
  read(id) {
    if (this.unsaved.has(id)) return this.unsaved.get(id);
    const item = attempt(() => JSON.parse(localStorage[PREFIX + id]));
    const state = knownState(item?.state, this.#catalog);
    return state && { id, title: String(item.title), time: Number(item.time), state };
  }

  /** The latest first. */
  list() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const ids = new Set([...stored, ...this.unsaved.keys()]);
    return [...ids].flatMap((id) => this.read(id) ?? []).sort((a, b) => b.time - a.time);
  }

  /** Saves over `last`, unless there is none or another tab has changed it since: then it starts a draft.
   * @param {Draft | undefined} last @param {string} title @param {State} state @returns {Draft} */
  save(last, title, state) {
    const isOurs = last && this.read(last.id)?.time === last.time;
    const id = isOurs ? last.id : crypto.getRandomValues(new Uint32Array(2)).join('-');
    const draft = { id, title, time: Date.now(), state };
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(draft));
      this.unsaved.delete(id);
    } catch {
      this.unsaved.set(id, draft);
    }
    return draft;
  }

  /** @param {string} id */
  remove(id) {
    this.unsaved.delete(id);
    attempt(() => localStorage.removeItem(PREFIX + id));
  }
}
