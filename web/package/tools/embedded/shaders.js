// Finds the shaders in a script or a page, and what their surroundings tell of the engine that will compile them.
/** @import { Stage } from '../../index.js' */
/** @import { File, Part, Path } from './constants.js' */
/** @import { Document } from './document.js' */
import { child, children, Constants, isWrapper, nameOf, trimStart } from './constants.js';
import { parseDocument } from './document.js';
import { textOf } from './edits.js';
import { completedByPixi } from './pixi.js';
import { findRegistrations } from './registrations.js';

/**
 * @typedef {object} Embedded
 * @property {number} from where it is written or used
 * @property {number} to
 * @property {string} [skipped] why it can't be judged; the rest is then absent
 * @property {Part[]} [parts]
 * @property {Stage} [stage]
 * @property {string[]} [preludes] what the engine may put first; the shader is valid if it is with any. '' is none
 * @property {boolean} [isCertain] they overrule the project's
 * @property {Record<string, string>} [defines]
 * @property {boolean} [mayGetDefines] other code may define macros for it
 * @property {boolean} [mayBeEdited] other code may change its text
 * @property {boolean} [isUseUnknown] nothing shows which code compiles it
 * @property {boolean} [mayBeImported] its script exports something
 * @property {boolean} [isFile] it is a shader's own file, whose errors are never in doubt
 * @property {unknown} [program] the same for the two shaders of a pair
 */

/** @type {Map<string, Stage>} */
const PROPERTIES = new Map([
  ['vertexShader', 'vertex'],
  ['fragmentShader', 'fragment'],
  ['vert', 'vertex'],
  ['frag', 'fragment'],
]);
const ANY_OF_THREE = ['three', 'three-raw', 'three-raw-glsl3'];
// WebGL's own call, and those of twgl.
const COMPILING_CALL = /^(shaderSource|createProgram(Info)?s?(FromSources)?(Async)?)$/;
const USES_PIXI = /\bPIXI\b|['"/]@?pixi\b/;
// three.js's GPUComputationRenderer declares uniforms that only the running page knows.
const EDITING_CALL = /^(addVariable|createShaderMaterial)$/;
const HAS_MAIN = /\bvoid\s+main\b/;
const IS_WGSL_OR_HLSL = /@(vertex|fragment|compute)\b|\bfn\s+\w+\s*\(|:\s*SV_/;

const UNKNOWN = 'its text is not known until the page runs';
const PART = 'other code makes a shader of it';

/** @param {string} name such as `skyVertexShader`, `FS_SOURCE` or `x-shader/x-vertex` @returns {Stage | undefined} */
function stageOfName(name) {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const isVertex = /(^|[^a-z])(vs|vsh|vshader|vert|vertex|vertexshader)([^a-z]|$)/.test(words);
  const isFragment = /(^|[^a-z])(fs|fsh|fshader|frag|fragment|fragmentshader)([^a-z]|$)/.test(words);
  return isVertex === isFragment ? undefined : isVertex ? 'vertex' : 'fragment';
}

/** @param {string} text @returns {Stage | undefined} */
function stageOfText(text) {
  if (/^[^/\n]*\bgl_(Position|PointSize)\s*=/m.test(text)) return 'vertex';
  return /\b(gl_Frag(Color|Coord|Data)|discard|mainImage|out\s+(\w+p\s+)?[iu]?vec4)\b/.test(text)
    ? 'fragment'
    : undefined;
}

/** @param {Path} path of a template */
function isMarked({ node, parent }) {
  if (parent.type === 'TaggedTemplateExpression') return /^glsl(ify)?$/i.test(nameOf(parent.tag));
  if (parent.type === 'CallExpression' && /^glsl(ify)?$/.test(nameOf(parent.callee))) return true;
  return /^\*?\s*glsl\s*$/i.test(node.leadingComments?.at(-1)?.value ?? '');
}

/** @param {Path} path @returns {Path} */
const parentOf = (path) => /** @type {Path} */ (path.parentPath);
/** @param {Path} path @param {RegExp} name */
const isObjectOfCall = (path, name) =>
  path.key === 'object' && name.test(nameOf(path.parent)) && parentOf(path).key === 'callee';

/** The largest expression that only adds text to this one.
 * @param {Path} path @returns {Path} */
function wholeText(path) {
  const parent = parentOf(path);
  const isMarker =
    path.key === 'quasi' || (path.listKey === 'arguments' && /^glsl(ify)?$/.test(nameOf(parent.node.callee)));
  if (isMarker || isWrapper(parent) || (parent.type === 'BinaryExpression' && parent.node.operator === '+'))
    return wholeText(parent);
  if (isObjectOfCall(path, /^trim/)) return wholeText(parentOf(parent));
  if (parent.type === 'ArrayExpression' && isObjectOfCall(parent, /^join$/))
    return wholeText(parentOf(parentOf(parent)));
  return path;
}

/** Whether this use of a text makes another text of it.
 * @param {Path} use */
function isEdit(use) {
  const parent = parentOf(use);
  if (isWrapper(parent)) return isEdit(parent);
  if (parent.type === 'ArrayExpression') return isObjectOfCall(parent, /^join$/);
  if (use.listKey === 'arguments') return EDITING_CALL.test(nameOf(parent.node.callee));
  return (
    parent.type === 'TemplateLiteral' ||
    /^\+=?$/.test(parent.node.operator) ||
    isObjectOfCall(use, /^(replace|concat|split)/)
  );
}

/** @param {Path} whole */
function isOnlyAPart(whole) {
  const parent = parentOf(whole);
  const variable = parent.type === 'VariableDeclarator' ? parent.node.id : parent.node.left;
  const binding = variable?.type === 'Identifier' ? whole.scope.getBinding(variable.name) : undefined;
  const uses = [whole, ...(binding?.referencePaths ?? [])];
  return (
    uses.some(isEdit) ||
    (binding?.constantViolations ?? []).some(({ node }) => 'operator' in node && node.operator === '+=')
  );
}

/** Where the imported texts are written of which a script makes other texts.
 * @param {Document} document @param {Constants} constants */
function editedImports(document, constants) {
  const bindings = document.programs.flatMap(({ scope }) => Object.values(scope.bindings));
  const uses = bindings.flatMap(({ kind, referencePaths }) => (kind === 'module' ? referencePaths : []));
  return uses.flatMap((/** @type {Path} */ use) => {
    while (!isEdit(use) && use.key === 'object') use = parentOf(use);
    const written = isEdit(use) ? constants.resolve(use) : undefined;
    if (!written || !('node' in written)) return [];
    return [
      { file: constants.documentOf(written).name, from: Number(written.node.start), to: Number(written.node.end) },
    ];
  });
}

/** The name of the function whose parameter this is, if it leaves that as it is.
 * @param {Path | undefined} argument */
function ownerOfParameter(argument) {
  const binding = argument?.scope.getBinding(argument.node.name ?? '');
  if (binding?.kind !== 'param' || !binding.constant) return '';
  const { node, parent } = /** @type {any} */ (binding.scope.path);
  return nameOf(node.id ?? (node.key ? node : parent.id));
}

/** The library that is given this object's `vertex` and `fragment`.
 * @param {Path} object @param {boolean} usesPixi @returns {'ogl' | 'pixi' | undefined} */
function takerOf(object, usesPixi) {
  const { callee, type } = /** @type {any} */ (object.parent);
  if (usesPixi && (nameOf(object.parent) === 'gl' || [callee, callee?.object].map(nameOf).includes('GlProgram')))
    return 'pixi';
  return type === 'NewExpression' && nameOf(callee) === 'Program' && object.key === 1 ? 'ogl' : undefined;
}

class Search {
  /** @type {Embedded[]} */
  found = [];
  /** Names of properties that the file changes after it has set them. */
  #edited = new Set();
  #document;
  #constants;
  #usesThree;
  #usesPixi;
  /** The file hands WebGL a text that it joins from others. */
  #addsLines = false;

  /** @param {Document} document @param {Constants} constants @param {boolean} usesThree */
  constructor(document, constants, usesThree) {
    this.#document = document;
    this.#constants = constants;
    this.#usesThree = usesThree;
    this.#usesPixi = USES_PIXI.test(document.text);
  }

  /** A use tells more than a mark, so uses go first, and what they have read is not found again. */
  run() {
    /** @type {Record<'properties' | 'calls' | 'marked', Path[]>} */
    const { properties, calls, marked } = { properties: [], calls: [], marked: [] };
    for (const program of this.#document.programs) {
      program.traverse({
        enter: (/** @type {Path} */ path) => {
          const { type, node } = path;
          if (/^(ObjectProperty|ClassProperty|JSXAttribute|AssignmentExpression)$/.test(type)) properties.push(path);
          if (type === 'CallExpression' && nameOf(node.callee)) calls.push(path);
          if (type === 'TemplateLiteral' && isMarked(path)) marked.push(path);
          if (type !== 'MemberExpression') return;
          if (this.#constants.elementRead(path)) marked.push(path);
          // A parameter is three.js's own shader, in onBeforeCompile.
          const isParameter = path.scope.getBinding(node.object.name ?? '')?.kind === 'param';
          if (!isParameter && (isEdit(path) || path.key === 'left')) this.#edited.add(nameOf(node));
        },
      });
    }
    this.#constants.visited.clear();
    for (const property of properties) this.#addProperty(property);
    // A page's own helper hands its parameter to WebGL, as it is or with lines of its own.
    const sources = calls.flatMap(
      (call) => (nameOf(call.node.callee) === 'shaderSource' && children(call, 'arguments')[1]) || [],
    );
    const helpers = new Set(sources.map(ownerOfParameter));
    this.#addsLines = sources.some((source) => this.#isJoinedAtRunTime(source));
    for (const call of calls) {
      const name = nameOf(call.node.callee);
      if (name === 'shaderMaterial') this.#addMaterialCall(call);
      else if (helpers.has(name) || COMPILING_CALL.test(name)) this.#addArguments(call, helpers.has(name));
    }
    // A text goes before the parts that are written above it.
    for (const mark of marked.reverse()) this.#addMarked(mark);
    this.#addElements();
    const mayBeImported = /\bexport\b/.test(this.#document.text);
    for (const shader of this.found.filter(({ isUseUnknown }) => isUseUnknown)) {
      Object.assign(shader, { mayBeImported, mayBeEdited: shader.mayBeEdited || this.#addsLines });
    }
    return this.found.sort((a, b) => a.from - b.from);
  }

  /** @param {Path} source */
  #isJoinedAtRunTime(source) {
    if (source.scope.getBinding(source.node.name ?? '')?.constant === false) return true;
    const written = this.#constants.resolve(source);
    const isJoined =
      written && 'node' in written && (/Template|Binary/.test(written.type) || nameOf(written.node.callee) === 'join');
    return Boolean(isJoined) && this.#constants.evaluate(source) === undefined;
  }

  /** @param {Path} property */
  #addProperty(property) {
    const { node } = property;
    const isAssignment = node.type === 'AssignmentExpression';
    if (isAssignment && (node.operator !== '=' || node.left.type !== 'MemberExpression')) return;
    if (property.parent.type === 'ObjectPattern') return;
    const name = nameOf(isAssignment ? node.left : node.type === 'JSXAttribute' ? node.name : node);
    if (node.type === 'ObjectProperty' && (name === 'vertex' || name === 'fragment'))
      return this.#addOfProgram(property, name);
    const stage = PROPERTIES.get(name);
    let value = child(property, isAssignment ? 'right' : 'value');
    if (!stage || !value.node) return;
    if (value.type === 'JSXExpressionContainer') value = child(value, 'expression');
    // Another such property, or a shader's file, is judged where it is written.
    if (PROPERTIES.has(value.type === 'MemberExpression' ? nameOf(value.node) : '')) return;
    const source = this.#constants.resolve(value);
    if (source && !('node' in source)) return;
    if (nameOf(source?.node.callee) === 'createShader') return; // WebGL's handle, not a text.

    const parts = this.#constants.evaluate(value);
    if (parts === undefined && (name.endsWith('Shader') || /Template|Function|Binary|Call/.test(source?.type ?? ''))) {
      this.#skip(value.node, UNKNOWN);
    }
    // The property may hold a file's name, an element's id or a number.
    if (!Array.isArray(parts) || !/[;{#]/.test(textOf(parts))) return;
    const object = /^(ObjectProperty|JSXAttribute)$/.test(node.type) ? parentOf(property) : undefined;
    const engine = name.endsWith('Shader') ? this.#materialOf(object, textOf(parts)) : this.#anyEngine();
    const mayBeEdited = !isAssignment && this.#edited.has(name);
    this.#add(value.node, parts, { stage, program: object?.node, mayBeEdited, ...engine });
  }

  /** @param {Path} property @param {Stage} stage */
  #addOfProgram(property, stage) {
    const [object, value] = [parentOf(property), child(property, 'value')];
    const taker = takerOf(object, this.#usesPixi);
    const source = taker && this.#constants.resolve(value);
    if (!taker || (source && !('node' in source))) return;
    const parts = this.#constants.evaluate(value);
    const fragment = taker === 'pixi' ? this.#constants.evaluate(this.#constants.property(object, 'fragment')) : [];
    if (!Array.isArray(parts) || !Array.isArray(fragment)) return this.#skip(value.node, UNKNOWN);
    const text = taker === 'pixi' ? completedByPixi(parts, stage, textOf(fragment)) : parts;
    this.#add(value.node, text, { stage, program: object.node });
  }

  /** drei's `shaderMaterial(uniforms, vertexShader, fragmentShader)` makes a class, whose users may set anything.
   * @param {Path} call */
  #addMaterialCall(call) {
    for (const [index, value] of children(call, 'arguments').slice(1, 3).entries()) {
      const source = this.#constants.resolve(value);
      if (source && !('node' in source)) continue;
      const parts = this.#constants.evaluate(value);
      const stage = index === 0 ? 'vertex' : 'fragment';
      if (!Array.isArray(parts)) this.#skip(value.node, UNKNOWN);
      else this.#add(value.node, parts, { stage, program: call.node, preludes: ['three'], mayGetDefines: true });
    }
  }

  /** @returns {Partial<Embedded>} */
  #anyEngine() {
    return this.#usesThree ? { preludes: ['', ...ANY_OF_THREE], mayGetDefines: true } : {};
  }

  /** @param {Path | undefined} object that holds a `vertexShader` or a `fragmentShader` @param {string} text
   * @returns {Partial<Embedded>} */
  #materialOf(object, text) {
    /** @type {Map<string, Path>} */
    const members = new Map();
    const isElement = object?.type === 'JSXOpeningElement';
    for (const member of object ? children(object, isElement ? 'attributes' : 'properties') : []) {
      const value = child(member, member.node.value?.expression ? 'value.expression' : 'value');
      members.set(nameOf(isElement ? member.node.name : member.node), value); // A spread's name is empty.
    }
    const maker = isElement
      ? object.node.name
      : object?.key === 0 && object.parent.type === 'NewExpression' && object.parent.callee;
    const kind = /^(raw)?shadermaterial$/i.exec(nameOf(maker));
    if (!kind && !this.#usesThree && !members.has('uniforms')) return { isUseUnknown: true };
    if (/\bcsm_/.test(text)) return { skipped: PART }; // three-custom-shader-material patches it into another.

    /** @type {Record<string, string>} */
    const defines = {};
    let mayGetDefines = !kind || members.has('') || /\.defines\b/.test(this.#document.text);
    const listed = this.#constants.resolve(members.get('defines'));
    const isListed = listed && 'node' in listed && listed.type === 'ObjectExpression';
    if (members.has('defines') && !isListed) mayGetDefines = true;
    for (const { node } of isListed ? children(listed, 'properties') : []) {
      const name = nameOf(node);
      const value = this.#constants.evaluate(this.#constants.property(listed, name));
      const replacement = Array.isArray(value) ? textOf(value) : `${value}`;
      if (!/^[a-z_]\w*$/i.test(name)) mayGetDefines = true;
      else if (value !== undefined && !/[\r\n]/.test(replacement))
        Object.assign(defines, value !== false && { [name]: replacement });
      else if (new RegExp(`\\b${name}\\b`).test(text))
        return { skipped: `the value of its macro ${name} is not known until the page runs` };
    }
    if (!kind)
      return { preludes: this.#usesThree ? ANY_OF_THREE : ['', 'three'], defines, mayGetDefines, isUseUnknown: true };

    const [glsl1, glsl3] = kind[1] ? ['three-raw', 'three-raw-glsl3'] : ['three-glsl1', 'three-glsl3'];
    const version = nameOf(members.get('glslVersion')?.node);
    const isOpen =
      members.has('') || this.#edited.has('glslVersion') || (members.has('glslVersion') && version !== 'GLSL3');
    const preludes = isOpen ? [glsl1, glsl3] : [version === 'GLSL3' ? glsl3 : glsl1];
    return { preludes, isCertain: true, defines, mayGetDefines };
  }

  /** The texts in an argument: itself, a list, or twgl's `{ name: [vs, fs] }` and `{ name: { shaders: [vs, fs] } }`.
   * @param {Path} argument @returns {Path[]} */
  #textsIn(argument, depth = 0) {
    const value = this.#constants.resolve(argument);
    if (!value || !('node' in value)) return [];
    if (value.type === 'ArrayExpression') return children(value, 'elements');
    if (value.type !== 'ObjectExpression' || depth === 2) return depth === 0 ? [argument] : [];
    return children(value, 'properties').flatMap((member) => this.#textsIn(child(member, 'value'), depth + 1));
  }

  /** @param {Path} call @param {boolean} isHelper */
  #addArguments(call, isHelper) {
    const isWebGl = isHelper || nameOf(call.node.callee) === 'shaderSource';
    const sources = children(call, 'arguments').flatMap((argument) => this.#textsIn(argument));
    const kinds = call.node.arguments
      .map(nameOf)
      .filter((/** @type {string} */ name) => /^(VERTEX|FRAGMENT)_SHADER$/.test(name));
    const byKind = kinds.length === 1 ? stageOfName(kinds[0]) : undefined;
    for (const source of sources) {
      const written = this.#constants.resolve(source);
      if (!written || !('node' in written)) continue;
      const parts = this.#constants.evaluate(source);
      if (parts === undefined && /Template/.test(written.type)) this.#skip(written.node, UNKNOWN, written);
      if (!Array.isArray(parts) || !HAS_MAIN.test(textOf(parts))) continue;
      // twgl takes the vertex shader first, and drops a blank first line.
      const byOrder =
        source.listKey === 'elements' ? /** @type {const} */ (['vertex', 'fragment'])[Number(source.key)] : undefined;
      const stage = byKind ?? byOrder ?? stageOfName(nameOf(source.node)) ?? stageOfText(textOf(parts));
      this.#add(source.node, isWebGl ? parts : trimStart(parts), {
        stage,
        program: source.container,
        mayBeEdited: !isWebGl && this.#addsLines,
      });
    }
  }

  /** @param {Path} mark a template, or the reading of a script's text */
  #addMarked(mark) {
    const element = mark.type === 'MemberExpression' ? this.#constants.elementRead(mark) : undefined;
    if (this.#constants.visited.has(element ?? mark.node)) return;
    const whole = wholeText(mark);
    const parts = this.#constants.evaluate(whole);
    if (element && !this.#holdsShader(element)) return;
    if (!Array.isArray(parts)) return this.#skip(whole.node, UNKNOWN);
    if (isOnlyAPart(whole)) return this.#skip(whole.node, PART);
    const { id, left } = /** @type {any} */ (whole.parent);
    const names = element ? [element.type, element.id] : [nameOf(id ?? left ?? whole.parent)];
    const text = textOf(parts);
    const stage = [...names, this.#document.name.replace(/.*\//, '')].map(stageOfName);
    const byText = stageOfText(text);
    this.#add(whole.node, parts, {
      stage: (element && stage[0]) ?? (byText === 'vertex' ? byText : (stage.find(Boolean) ?? byText)),
      isUseUnknown: true,
      ...this.#anyEngine(),
      ...(/\bcsm_/.test(text) && { skipped: PART }),
    });
  }

  /** @param {Document['elements'][number]} element */
  #holdsShader({ type, from, to }) {
    return (
      type.startsWith('x-shader/') ||
      (!/json|importmap|html|template/.test(type) && HAS_MAIN.test(this.#document.text.slice(from, to)))
    );
  }

  #addElements() {
    for (const element of this.#document.elements) {
      if (this.#constants.visited.has(element) || !this.#holdsShader(element)) continue;
      const parts = this.#constants.elementParts(this.#document, element);
      const stage = stageOfName(element.type) ?? stageOfName(element.id) ?? stageOfText(textOf(parts));
      const program = element.id.replace(/vertex|fragment|vert|frag|vs|fs/i, '*');
      this.#add({ start: element.from, end: element.to }, parts, {
        stage,
        program,
        isUseUnknown: true,
        ...this.#anyEngine(),
      });
    }
  }

  /** @param {{ start: number, end: number }} node @param {string} skipped @param {Path} [path] if it may be imported */
  #skip({ start, end }, skipped, path) {
    if (!path || this.#constants.documentOf(path) === this.#document)
      this.found.push({ from: start, to: end, skipped });
  }

  /** @param {{ start: number, end: number }} node @param {Part[]} parts @param {Partial<Embedded>} facts */
  #add(node, parts, facts) {
    const text = textOf(parts);
    if (IS_WGSL_OR_HLSL.test(text.replace(/\/\/.*/g, ''))) return;
    const skipped = facts.skipped ?? (!facts.stage && HAS_MAIN.test(text) ? 'nothing tells its stage' : undefined);
    if (skipped) this.#skip(node, skipped);
    else this.found.push({ from: node.start, to: node.end, parts, ...facts, stage: facts.stage ?? 'fragment' });
  }
}

/** @param {File} file @param {boolean} projectUsesThree
 * @param {(from: string, specifier: string) => File | undefined} readImport
 * @param {boolean} wantsEdits which takes parsing more of its imports */
export function findEmbedded({ name, text }, projectUsesThree, readImport, wantsEdits = false) {
  const document = parseDocument(name, text);
  const usesThree = projectUsesThree || /\bTHREE\b|\bAFRAME\b|['"/]three\b/.test(text);
  const constants = new Constants(document, readImport);
  const shaders = new Search(document, constants, usesThree).run();
  const registrations = text.includes('ShaderChunk') ? findRegistrations(document, constants) : [];
  return { shaders, registrations, edits: wantsEdits ? editedImports(document, constants) : [] };
}
