/** @import { Stage } from '../index.js' */
/** @typedef {{ name: string, stage: Stage, bytes: Buffer }} SourceFile */
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { quoted, UsageError } from '../errors.js';

// Beyond what the library takes. It keeps an endless stream from filling memory.
const LARGEST_FILE_MIB = 256;

/** @param {string} word @returns {Stage | undefined} */
export function stageOfWord(word) {
  if (['vertex', 'vert', 'vs', 'vsh', 'vshader', 'glslv'].includes(word)) return 'vertex';
  return ['fragment', 'frag', 'fs', 'fsh', 'fshader', 'glslf'].includes(word) ? 'fragment' : undefined;
}

/** @param {string} file */
const hasPlainEnding = (file) => ['.glsl', '.essl'].includes(path.extname(file).toLowerCase());

/** sky.frag, sky.frag.glsl, sky_fs.glsl or fragment.glsl
 * @param {string} file */
function stageOfName(file) {
  const { name, ext } = path.parse(file.toLowerCase());
  return stageOfWord((hasPlainEnding(file) ? name : ext).split(/[._-]/).at(-1) ?? '');
}

/** @param {string} file @param {unknown} error */
function cannotRead(file, error) {
  const { errno, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const why =
    getSystemErrorMap()
      .get(errno ?? 0)?.[1]
      .replace(/^./, (first) => first.toUpperCase()) ?? message;
  return new UsageError(`cannot read ${quoted(file)}: ${why}`);
}

/** A page's fetch drops the mark of UTF-8 too, and knows no other encoding.
 * @param {string} file */
async function readText(file) {
  const chunks = [];
  let size = 0;
  for await (const chunk of file === '-' ? process.stdin : fs.createReadStream(file)) {
    size += chunk.length;
    if (size > LARGEST_FILE_MIB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_FILE_MIB} MiB`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))) {
    throw new Error('it is saved as UTF-16, and a page reads shaders as UTF-8; save it as UTF-8');
  }
  return bytes.toString('hex', 0, 3) === 'efbbbf' ? bytes.subarray(3) : bytes;
}

/** @param {string} file @param {Stage | undefined} stage @returns {Promise<SourceFile>} */
async function readSource(file, stage) {
  if (!stage && (file === '-' || fs.existsSync(file))) {
    throw new UsageError(`the name ${quoted(file)} does not tell the stage; give --stage vertex or fragment`);
  }
  const bytes = await readText(file).catch((error) => Promise.reject(cannotRead(file, error)));
  return { name: file === '-' ? '<stdin>' : file, stage: stage ?? 'vertex', bytes };
}

/** @param {string[]} files one, or a pair @param {Stage | undefined} stage @returns the vertex shader first */
export async function readSources(files, stage) {
  const [first, second] = files.map(stageOfName);
  if (files.length === 1) return [await readSource(files[0], stage ?? first)];
  if (stage) throw new UsageError('--stage cannot describe a pair; put the vertex shader first instead');
  if (first && first === second) throw new UsageError(`both files are ${first} shaders, and a program has one of each`);
  const [vertex, fragment] = first === 'fragment' || second === 'vertex' ? files.toReversed() : files;
  return [await readSource(vertex, 'vertex'), await readSource(fragment, 'fragment')];
}

/** Follows links. Reading the file will report what is wrong with it.
 * @param {string} file */
function statOf(file) {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

/** Everything below `folder`, without following links to folders.
 * @param {string} folder @returns {string[]} */
function walk(folder) {
  let entries;
  try {
    entries = fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw cannotRead(folder, error);
  }
  // path.join would drop a leading "./".
  const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
  return entries.flatMap((entry) => (entry.isDirectory() ? walk(prefix + entry.name) : prefix + entry.name));
}

/** @param {string[]} given @param {boolean} stageIsGiven */
export function findShaders(given, stageIsGiven) {
  let skipped = 0;
  const paths = given.flatMap((folder) => {
    if (folder === '-' || !statOf(folder)?.isDirectory()) return folder;
    const named = walk(folder).filter((file) => (stageOfName(file) || hasPlainEnding(file)) && statOf(file)?.isFile());
    const found = named.filter((file) => stageIsGiven || stageOfName(file));
    if (found.length === 0) {
      throw new UsageError(`${quoted(folder)} holds no file named as a shader, such as *.vert or *.frag`);
    }
    skipped += named.length - found.length;
    return found.sort();
  });
  return { paths, skipped };
}
