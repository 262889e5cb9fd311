// Finds the chunks that a script adds to three.js's ShaderChunk, or replaces there.
/** @import { Constants, Part, Path } from './constants.js' */
/** @import { Document } from './document.js' */
/** @typedef {{ name: string, parts?: Part[] }} Registration an empty name, or no parts, where that can't be known */
import { child, children, isWrapper, nameOf } from './constants.js';
import { textOf } from './edits.js';

/** @param {Document} document @param {Constants} constants @returns {Registration[]} */
export function findRegistrations(document, constants) {
  /** @type {Registration[]} */
  const found = [];
  const textAt = (/** @type {Path | undefined} */ path) => {
    const value = constants.evaluate(path);
    return Array.isArray(value) ? value : undefined;
  };
  /** @param {Path} path of a property, or of `a.b` @param {string} key */
  const nameAt = (path, key) => (path.node.computed ? textOf(textAt(child(path, key)) ?? []) : nameOf(path.node));
  /** @param {Path | undefined} path @returns {boolean} */
  const isTable = (path) => {
    if (!path) return false;
    if (isWrapper(path)) return isTable(child(path, 'expression'));
    const source = constants.resolve(path);
    const imported = /** @type {any} */ (path.scope.getBinding(path.node.name ?? '')?.path.node)?.imported;
    return [path.node, imported, source && 'node' in source && source.node].map(nameOf).includes('ShaderChunk');
  };
  /** @param {Path} path */
  const addMembers = (path) => {
    const object = constants.resolve(path);
    if (!object || !('node' in object) || object.type !== 'ObjectExpression') return void found.push({ name: '' });
    for (const member of children(object, 'properties')) {
      found.push({ name: nameAt(member, 'key'), parts: textAt(child(member, 'value')) });
    }
  };

  for (const program of document.programs) {
    program.traverse({
      AssignmentExpression(/** @type {Path} */ path) {
        const left = child(path, 'left');
        if (left.type !== 'MemberExpression' || !isTable(child(left, 'object'))) return;
        const parts = path.node.operator === '=' ? textAt(child(path, 'right')) : undefined;
        found.push({ name: nameAt(left, 'property'), parts });
      },
      CallExpression(/** @type {Path} */ path) {
        const [target, ...sources] = children(path, 'arguments');
        if (nameOf(path.node.callee) === 'assign' && isTable(target)) sources.forEach(addMembers);
      },
    });
  }
  return found;
}
