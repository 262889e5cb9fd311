/** @import { Stage } from '../index.js' */
/** @typedef {{ name: string, stage: Stage, bytes: Buffer }} SourceFile */
/** @typedef {{ path: string, problem?: UsageError }} Entry */
import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { quoted, UsageError } from '../errors.js';
import { bytesOf, nameOf } from './names.js';

// Beyond what the library takes. It keeps an endless stream from filling memory.
const LARGEST_FILE_MIB = 256;

// The native command's words, where Node's differ.
const REASONS = new Map([
  ['EISDIR', 'Is a directory'],
  ['ELOOP', 'Too many levels of symbolic links'],
  ['ENAMETOOLONG', 'File name too long'],
]);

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
  const { code, errno, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const why =
    REASONS.get(code ?? '') ??
    getSystemErrorMap()
      .get(errno ?? 0)?.[1]
      .replace(/^./, (first) => first.toUpperCase()) ??
    message;
  return new UsageError(`cannot read ${quoted(file)}: ${why}`);
}

/** A page's fetch drops the mark of UTF-8 too, and knows no other encoding.
 * @param {string} file */
async function readText(file) {
  const chunks = [];
  let size = 0;
  for await (const chunk of file === '-' ? process.stdin : fs.createReadStream(bytesOf(file))) {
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
  if (!stage && (file === '-' || fs.existsSync(bytesOf(file)))) {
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
function isFolder(file) {
  try {
    return fs.statSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** The shaders below `top`, and what can't be searched, without following links to folders.
 * @param {string} top @param {boolean} stageIsGiven */
function searchFolder(top, stageIsGiven) {
  /** @type {Entry[]} */
  const entries = [];
  let skipped = 0;

  /** @param {string} folder */
  function addFolder(folder) {
    // path.join would drop a leading "./", and take "link/.." for the link's own folder.
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    for (const entry of fs.readdirSync(bytesOf(folder), { withFileTypes: true, encoding: 'buffer' })) {
      attempt(entry.isDirectory() ? addFolder : addFile, prefix + nameOf(Buffer.from(entry.name)));
    }
  }

  /** @param {string} file */
  function addFile(file) {
    if (!stageOfName(file) && !hasPlainEnding(file)) return;
    const status = fs.statSync(bytesOf(file));
    if (status.isDirectory()) return;
    if (!stageOfName(file) && !stageIsGiven) ++skipped;
    else if (status.isFile()) entries.push({ path: file });
    else throw new Error('it is not a regular file'); // Opening a pipe could wait for ever.
  }

  /** @param {(file: string) => void} add @param {string} file */
  function attempt(add, file) {
    try {
      add(file);
    } catch (error) {
      entries.push({ path: file, problem: cannotRead(file, error) });
    }
  }

  attempt(addFolder, top);
  if (entries.length === 0) {
    const problem = new UsageError(`${quoted(top)} holds no file named as a shader, such as *.vert or *.frag`);
    entries.push({ path: top, problem });
  }
  return { entries: entries.sort((a, b) => Buffer.compare(bytesOf(a.path), bytesOf(b.path))), skipped };
}

/** @param {string[]} given @param {boolean} stageIsGiven @returns {{ entries: Entry[], skipped: number }} */
export function findShaders(given, stageIsGiven) {
  const found = given.map((file) =>
    file !== '-' && isFolder(file) ? searchFolder(file, stageIsGiven) : { entries: [{ path: file }], skipped: 0 },
  );
  return { entries: found.flatMap((one) => one.entries), skipped: found.reduce((sum, one) => sum + one.skipped, 0) };
}
