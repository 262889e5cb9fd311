#!/usr/bin/env node
// The npm command. The module does what it shares with the native one, so their output and exit statuses are the same.
import { Tools } from '../tools/module.js';
import { parseArguments } from './arguments.js';
import { check } from './check.js';
import { convert } from './convert.js';
import { complain, EXIT } from './output.js';

// Left alone, a closed pipe would exit with 1, which means a refusal.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => process.exit(EXIT.usage));

const tools = await Tools.load().catch((error) => {
  console.error(`glvet: error: ${error.message}`);
  process.exit(EXIT.failed);
});
tools.wantsColour = process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.NO_COLOR;
try {
  const tables = tools.ask(undefined, { ask: 'commands' });
  const invocation = parseArguments(process.argv.slice(2), tables);
  if (typeof invocation === 'string') process.stdout.write(invocation);
  else if (invocation.command === 'lsp') await (await import('../lsp/server.js')).serve(tables.version);
  else process.exitCode = await (invocation.command === 'check' ? check : convert)(tools, invocation);
} catch (error) {
  process.exitCode = complain(tools, error);
}
