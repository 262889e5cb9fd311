// The command line, by the module's tables of commands and flags.
/** @import { Invocation } from '../tools/entries.js' */
/** @typedef {{ names: string, syntax: string, help: string }} Flag */
/** @typedef {{ name: string, help: string, filesHelp: string, flags: Flag[], footer: string }} Form */
import { parseArgs } from 'node:util';
import { quoted, UsageError } from '../errors.js';
import { portablePath } from '../tools/disk.js';

const HELP_FLAG = { names: '-h,--help', syntax: '', help: 'Show this' };
const LSP_HELP = 'Serve an editor on standard input and output; glvet.json holds the options';

/** @param {string[][]} rows */
const table = (rows) => rows.map(([left, right]) => `  ${left.padEnd(27)} ${right}\n`).join('');

/** @param {Form} form */
function helpFor({ name, help, filesHelp, flags, footer }) {
  const rows = [...flags, HELP_FLAG].map((flag) => [`${flag.names} ${flag.syntax}`, flag.help]);
  return `${help}\nUsage: glvet ${name} [OPTIONS] FILE...\n\n${table([['FILE', filesHelp], ...rows])}\n${footer}\n`;
}

/** @param {Form[]} forms */
function overview(forms) {
  const purpose = "Gives a browser's verdict on WebGL shaders, in files, scripts and pages, and translates them.";
  const commands = table([...forms.map(({ name, help }) => [name, help]), ['lsp', LSP_HELP]]);
  return `${purpose}\nUsage: glvet COMMAND [OPTIONS] FILE...\n\n${commands}\n${helpFor(forms[0])}`;
}

/** @param {string[]} args @param {Flag[]} flags */
function tokensOf(args, flags) {
  const options = flags.map(({ names, syntax }) => {
    const short = /^-(\w)\b/.exec(names)?.[1];
    return [/--(.*)/.exec(names)?.[1] ?? short, { type: syntax ? 'string' : 'boolean', ...(short && { short }) }];
  });
  try {
    const { tokens } = parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true, tokens: true });
    return tokens.map((token) => ({
      ...token,
      flag: flags[options.findIndex(([name]) => 'name' in token && name === token.name)],
    }));
  } catch (error) {
    throw new UsageError(`${/** @type {Error} */ (error).message.split(/\.\s/)[0]}; see glvet --help`);
  }
}

/** @param {string[]} args @returns {Invocation | string} */
function parseLsp(args) {
  if (args.some((word) => HELP_FLAG.names.split(',').includes(word))) return `${LSP_HELP}\nUsage: glvet lsp\n`;
  // Editors add these two by themselves.
  const extra = args.find((word) => !/^(--stdio|--clientProcessId(=\d+)?|\d+)$/.test(word));
  if (extra !== undefined) throw new UsageError(`lsp does not take ${quoted(extra)}; put options in glvet.json`);
  return { command: 'lsp', files: [], flags: [], options: [] };
}

/** @param {string[]} argv @param {{ commands: Form[], version: string }} tables
 * @returns {Invocation | string} text, if that is all to print */
export function parseArguments(argv, { commands, version }) {
  if (argv.includes('--version')) return `glvet ${version}\n`;
  if (argv[0] === 'lsp') return parseLsp(argv.slice(1));
  // A flag before the command's name is taken too.
  const at = argv.findIndex((word) => commands.some(({ name }) => name === word));
  const form = argv[0]?.startsWith('-') || at === 0 ? commands.find(({ name }) => name === argv[at]) : undefined;
  if (!form && HELP_FLAG.names.split(',').includes(argv[0])) return overview(commands);
  if (!form) {
    const problem = argv.length > 0 ? `${quoted(argv[0])} is no command; give one` : 'give a command';
    throw new UsageError(`${problem}: ${commands.map(({ name }) => name).join(', ')}, lsp; see glvet --help`);
  }
  /** @type {Invocation} */
  const invocation = { command: form.name, files: [], flags: [], options: [] };
  for (const token of tokensOf(argv.toSpliced(at, 1), [...form.flags, HELP_FLAG])) {
    if (token.kind === 'positional') invocation.files.push(portablePath(token.value));
    if (token.kind !== 'option') continue;
    if (token.flag === HELP_FLAG) return helpFor(form);
    const value = token.value ?? 'true';
    invocation.flags.push([token.flag.names, /^(FILE|DIR)$/.test(token.flag.syntax) ? portablePath(value) : value]);
  }
  if (invocation.files.length === 0) throw new UsageError('FILE is required; see glvet --help');
  return invocation;
}
