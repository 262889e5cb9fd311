// Definitions, references and renames across files. Each shader answers for its own text, and this joins the answers.
/** @import { Span } from '../editor/index.js' */
/** @import { Location } from '../tools/index.js' */
/** @import { Shader } from './unit.js' */
/** @import { Workspace } from './workspace.js' */
/** @typedef {{ shader: Shader, offset: number }} Cursor a place in a shader's whole text */
import path from 'node:path';
import { lineEnd, lineStart } from '../editor/text.js';
import { quoted, UsageError } from '../errors.js';

/** @param {Location} location */
const placeKey = ({ file, from }) => `${from} ${file}`;

/** A built-in prelude has no file. @param {Location} location */
export const isInFile = ({ file }) => path.isAbsolute(file);

/** @param {Shader[]} shaders @param {string} file @param {number} offset @returns {Cursor[]} */
export const cursorsIn = (shaders, file, offset) =>
  shaders.flatMap((shader) => shader.assembled.fromSource(file, offset).map((at) => ({ shader, offset: at })));

/** @param {Location[]} locations */
const distinct = (locations) => [...new Map(locations.map((location) => [placeKey(location), location])).values()];

/** @param {Workspace} workspace @param {string} file @param {number} offset @returns {Promise<Location[]>} */
export async function definitionsAt(workspace, file, offset) {
  const shaders = await workspace.shadersWith(file);
  const text = workspace.textOf(file);
  const start = lineStart(text, offset);
  const directive = /^(\s*)#\s*(pragma\s+)?include\b/.exec(text.slice(start, lineEnd(text, offset)));
  // The included text stands where the directive did.
  const found = directive
    ? cursorsIn(shaders, file, start + directive[1].length)
        .map(({ shader, offset: at }) => shader.assembled.toSource(at))
        .filter((location) => location.file !== file)
    : cursorsIn(shaders, file, offset).flatMap(({ shader, offset: at }) => {
        const span = shader.inspection.definition(at);
        return span ? shader.locate(span) : [];
      });
  return distinct(found.filter(isInFile));
}

/** The other stage's declaration of the same varying or uniform, or of its type.
 * @param {Cursor} cursor @returns {Cursor[]} */
function counterparts({ shader, offset }) {
  const own = shader.inspection.nameAt(offset);
  const { partner } = shader;
  if (!own || !partner) return [];
  const isVertex = shader.assembled.stage === 'vertex';
  const [leaving, entering] = isVertex ? ['output', 'input'] : ['input', 'output'];
  const wanted = own.kind === leaving ? entering : /^(uniform|block|struct|field)$/.test(own.kind) && own.kind;
  const namesakes = partner.inspection.outline().filter(({ name, owner }) => name === own.name && owner === own.owner);
  const found = namesakes.filter(({ kind }) => kind === wanted);
  return found.map(({ from }) => ({ shader: partner, offset: from }));
}

/** Follows a name through every shader that shares a file or a link with one that has it.
 * @param {Workspace} workspace @param {string} file @param {number} offset
 * @param {(cursor: Cursor) => Span[]} spansOf the name's places in one shader */
async function follow(workspace, file, offset, spansOf) {
  workspace.forgetChanged();
  /** @type {Map<string, Shader[]>} */
  const sharers = new Map([[file, await workspace.allShadersWith(file)]]);
  /** @type {Map<Shader, Set<number>>} */
  const visited = new Map();
  /** @type {Map<string, Location>} */
  const found = new Map();
  const pending = cursorsIn(sharers.get(file) ?? [], file, offset);
  for (let cursor; (cursor = pending.pop());) {
    const { shader } = cursor;
    const name = shader.inspection.nameAt(cursor.offset);
    const seen = visited.get(shader) ?? new Set();
    if (!name || seen.has(name.from)) continue;
    visited.set(shader, seen.add(name.from));
    pending.push(...counterparts(cursor));
    const isDeclared = shader.inspection.definition(cursor.offset) !== undefined;
    for (const span of spansOf(cursor)) {
      seen.add(span.from);
      const location = shader.locate(span);
      if (found.has(placeKey(location))) continue;
      found.set(placeKey(location), location);
      if (!isDeclared || !isInFile(location)) continue;
      if (!sharers.has(location.file)) sharers.set(location.file, await workspace.allShadersWith(location.file));
      pending.push(...cursorsIn(sharers.get(location.file) ?? [], location.file, location.from));
    }
  }
  return [...found.values()].sort((a, b) => a.file.localeCompare(b.file) || a.from - b.from);
}

/** @param {Workspace} workspace @param {string} file @param {number} offset @param {boolean} withDefinitions */
export async function referencesAt(workspace, file, offset, withDefinitions) {
  const definitions = new Set();
  const found = await follow(workspace, file, offset, ({ shader, offset: at }) => {
    const definition = shader.inspection.definition(at);
    if (definition && !withDefinitions) definitions.add(placeKey(shader.locate(definition)));
    return shader.inspection.references(at);
  });
  return found.filter((location) => isInFile(location) && !definitions.has(placeKey(location)));
}

/** The places to write the new name. It throws `UsageError` if any of them can't be changed.
 * @param {Workspace} workspace @param {string} file @param {number} offset @param {string} name */
export async function renamedPlaces(workspace, file, offset, name) {
  let old = '';
  const found = await follow(workspace, file, offset, ({ shader, offset: at }) => {
    old ||= shader.inspection.nameAt(at)?.name ?? '';
    return shader.inspection.rename(at, name);
  });
  if (found.length === 0) throw new UsageError('there is no name here');
  for (const [other, locations] of groupByFile(found)) {
    const isForeign = !isInFile(locations[0]) || other.split(path.sep).includes('node_modules');
    if (isForeign) throw new UsageError(`${quoted(old)} is also in ${other}, which is not the project's to change`);
    const text = workspace.textOf(other);
    if (locations.some(({ from, to }) => text.slice(from, to) !== old)) {
      throw new UsageError(`${quoted(old)} is written in another way in ${other}`);
    }
  }
  return found;
}

/** @param {Location[]} locations */
export function groupByFile(locations) {
  /** @type {Map<string, Location[]>} */
  const groups = new Map(locations.map(({ file }) => [file, []]));
  for (const location of locations) groups.get(location.file)?.push(location);
  return groups;
}
