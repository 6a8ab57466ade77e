import { createRequire } from 'node:module';
import { suggestName } from '@guarded-agents/gate-core/internal-text';
import type { CommandTable, Invocation, Status } from './command.ts';
import { formatCommandHelp, formatGroupHelp } from './help.ts';
import { Output } from './output.ts';
import { parseArguments } from './parse-arguments.ts';
import { exitIfReadBlocked, StopError, createStopSignal } from './stop-signal.ts';
import { UsageError } from './usage-error.ts';

type Context = Pick<Invocation, 'output' | 'signal' | 'defer'>;

/** Runs the command that the arguments name, and gives its exit status. */
export async function runProgram(table: CommandTable, args: string[]): Promise<number> {
  const output = new Output();
  const signal = createStopSignal();
  const cleanUps: (() => unknown)[] = [];
  const getStopReason = (): StopError | undefined => signal.reason as StopError | undefined;
  const reportError = (error: unknown): number => {
    const message = error instanceof Error ? error.message || error.name : String(error);
    output.printDiagnostic(...`gate: ${message}`.split('\n'));
    return 2;
  };

  const context: Context = { output, signal, defer: (cleanUp) => void cleanUps.unshift(cleanUp) };
  const words = args[0] === 'help' ? [...args.slice(1), '--help'] : args;
  let status = await dispatchCommand('gate', table, words, context).catch(
    (error: unknown) =>
      (error instanceof StopError ? error : getStopReason())?.status ?? reportError(error),
  );
  output.endProgress();
  for (const cleanUp of cleanUps) {
    try {
      await cleanUp();
    } catch (error) {
      status = reportError(error);
    }
  }
  if (signal.aborted) exitIfReadBlocked(signal.reason as StopError);
  return getStopReason()?.message ? reportError(getStopReason()) : status;
}

async function dispatchCommand(
  parent: string,
  table: CommandTable,
  [word, ...args]: string[],
  context: Context,
): Promise<Status> {
  const printLines = (lines: string[]): Promise<Status> =>
    context.output.printLines(lines).then(() => 0);
  if (word === undefined)
    throw new UsageError(['A command is required.', ...formatGroupHelp(parent, table)].join('\n'));
  if (hasHelpFlag([word])) return printLines(formatGroupHelp(parent, table));
  if (word === '--version') return printLines([readOwnVersion()]);
  const entry = Object.hasOwn(table, word) ? table[word] : undefined;
  if (!entry) {
    const hint = word.startsWith('-')
      ? ' Options follow the command.'
      : suggestName(word, Object.keys(table));
    throw new UsageError(`Unknown command "${word}".${hint}`);
  }

  const name = `${parent} ${word}`;
  if ('commands' in entry) return dispatchCommand(name, entry.commands, args, context);
  const { command } = await entry.load().catch(explainMissingPackage);
  if (hasHelpFlag(args)) return printLines(formatCommandHelp(name, entry.summary, command));
  return command.run({ ...context, ...parseArguments(command, args) }).catch(explainMissingPackage);
}

// The packages that only some commands need are optional peers.
function explainMissingPackage(error: Error): never {
  const [, name] = /^Cannot find package '(@guarded-agents\/[\w-]+)'/.exec(error.message) ?? [];
  throw name ? new UsageError(`This command needs ${name}. Install it beside gate-cli.`) : error;
}

function hasHelpFlag(args: readonly string[]): boolean {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return own.includes('--help') || own.includes('-h');
}

function readOwnVersion(): string {
  const manifest = '@guarded-agents/gate-cli/package.json';
  return (createRequire(import.meta.url)(manifest) as { version: string }).version;
}
