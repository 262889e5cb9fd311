/** @import { Catalog, Compiler, Options, Stage } from '../index.js' */
/** @typedef {{ files: string[], stage?: Stage, link: boolean, json: boolean, options: Options }} Arguments */
import { parseArgs } from 'node:util';
import { choose, quoted, unknown, UsageError } from '../errors.js';
import { stageOfWord } from './files.js';

const HELP = `Gives a browser's verdict on WebGL shaders.
Usage: glvet check [OPTIONS] FILE...

  FILE                     A shader, or a folder to search; - is standard input
  --link                   Judge a vertex and a fragment shader as a program
  --stage STAGE            vertex or fragment; the file's ending decides by default
  --spec SPEC              webgl1, webgl2, desktop, or d3d9 with --stage; #version decides by default
  --extension NAME         Grant only the extensions named so, or none; all by default
  --preset NAME            The device's limits: desktop or minimum
  --limit NAME=N           Override one limit, by its getParameter name
  -D,--define NAME[=VALUE] Define a macro, as 1 by default
  --bind-attribute NAME=N  Bind an attribute to a location
  --feedback-varying NAME  Capture a varying with transform feedback
  --feedback-mode MODE     interleaved (the default) or separate
  --json                   Write a line of JSON for each shader or pair
  -h,--help, --version

Exit status: 0 valid, 1 refused, 2 wrong usage or an unusable file, 3 glvet's own failure.
`;

const FLAG = /** @type {const} */ ({ type: 'boolean' });
const ONE = /** @type {const} */ ({ type: 'string' });
const MANY = /** @type {const} */ ({ type: 'string', multiple: true });
const OPTIONS = {
  link: FLAG,
  stage: ONE,
  spec: ONE,
  extension: MANY,
  preset: ONE,
  limit: MANY,
  define: { ...MANY, short: 'D' },
  'bind-attribute': MANY,
  'feedback-varying': MANY,
  'feedback-mode': ONE,
  json: FLAG,
  help: { ...FLAG, short: 'h' },
  version: FLAG,
};

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${/** @type {Error} */ (error).message.split(/\.\s/)[0]}; see glvet --help`);
  }
}

/** @param {string} text @returns {[string, string]} */
function parseDefinition(text) {
  const at = text.indexOf('=');
  return at < 0 ? [text, '1'] : [text.slice(0, at), text.slice(at + 1)];
}

/** @param {string} text @returns {[string, number]} */
function parseAssignment(text) {
  if (!text.includes('=')) throw new UsageError(`${quoted(text)} does not have the form NAME=N`);
  const [name, value] = parseDefinition(text);
  if (!/^-?\d{1,15}$/.test(value)) throw new UsageError(`${quoted(value)} is not a number that fits here`);
  return [name, Number(value)];
}

/** The library ignores names that it doesn't know; on a command line they are mistakes.
 * @param {ReturnType<typeof parse>['values']} values @param {Catalog} catalog @returns {Options} */
function readOptions(values, catalog) {
  const extensions = (values.extension ?? catalog.extensions).filter((name) => name !== 'none');
  const known = catalog.extensions.map((name) => name.toLowerCase());
  for (const name of extensions) {
    if (!known.includes(name.toLowerCase())) throw unknown('extension', name, catalog.extensions);
  }
  const limits = (values.limit ?? []).map(parseAssignment);
  for (const [name] of limits) choose('limit', name, catalog.limits);
  return /** @type {Options} */ ({
    spec: values.spec,
    extensions,
    preset: values.preset,
    warnings: 'portability',
    limits: Object.fromEntries(limits),
    // A compile counts no resources, but whoever names a device is asking whether the shader fits it.
    reflect: values.preset !== undefined || limits.length > 0,
    defines: Object.fromEntries((values.define ?? []).map(parseDefinition)),
    attributeLocations: Object.fromEntries((values['bind-attribute'] ?? []).map(parseAssignment)),
    transformFeedback: { varyings: values['feedback-varying'], mode: values['feedback-mode'] },
  });
}

/** @param {string[]} argv @param {Compiler} compiler @returns {Arguments | string} text, if that is all to print */
export function parseArguments(argv, compiler) {
  const { values, positionals } = parse(argv);
  if (values.help) return HELP;
  if (values.version) return `glvet ${compiler.catalog.version}\n`;
  const [command, ...files] = positionals;
  if (command !== 'check') throw new UsageError("this package's only command is check; see glvet --help");
  if (files.length === 0) throw new UsageError('FILE is required; see glvet --help');
  const stage = stageOfWord(values.stage ?? '');
  if (values.stage !== undefined && !stage) throw unknown('stage', values.stage, ['vertex', 'fragment']);
  if (!values.link && (values['bind-attribute'] || values['feedback-varying'])) {
    throw new UsageError('--bind-attribute and --feedback-varying apply to a pair that is linked');
  }
  const options = readOptions(values, compiler.catalog);
  compiler.compile('vertex', new Uint8Array(), options); // A bad option is reported once, before any work.
  return { files, stage, link: values.link ?? false, json: values.json ?? false, options };
}
