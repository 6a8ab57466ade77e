#!/usr/bin/env node
import manifest from '../package.json' with { type: 'json' };
import { commands } from './commands/index.ts';
import { formatGroupHelp } from './program/help.ts';

// Checked before core is imported, since an older runtime may fail to link it.
const minVersion = manifest.engines.node.replace('>=', '');
// `localeCompare` would load a collator, which takes tens of milliseconds.
const [minMajor = 0, minMinor = 0] = minVersion.split('.').map(Number);
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < minMajor || (major === minMajor && minor < minMinor)) {
  console.error(`gate requires Node.js ${minVersion} or later; received ${process.versions.node}.`);
  process.exit(2);
}

// The overview is printed before any library is loaded, so that it appears at once.
const args = process.argv.slice(2);
if (args.length === 1 && ['--help', '-h', 'help'].includes(args[0] ?? '')) {
  console.log(formatGroupHelp('gate', commands).join('\n'));
} else {
  const { runProgram } = await import('./program/run-program.ts');
  process.exitCode = await runProgram(commands, args);
}
