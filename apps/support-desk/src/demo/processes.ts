import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { getStorePath } from './guarded-desk.ts';
import { printLine } from './output.ts';
import type { Settings } from './settings.ts';

const GATE = fileURLToPath(import.meta.resolve('@guarded-agents/gate-cli/bin'));
const MAIN = join(import.meta.dirname, '../main.ts');

const startProcess = (
  file: string,
  args: readonly string[],
  stdout: 'inherit' | 'pipe' = 'inherit',
): ChildProcess =>
  spawn(process.execPath, ['--conditions=gate-source', file, ...args], {
    stdio: ['ignore', stdout, 'inherit'],
  });

/** The real `gate` command, on the demo's store. */
export function startGate(settings: Settings, ...args: string[]): ChildProcess {
  printLine('Command', `gate ${args.join(' ')}`, 'magenta');
  return startProcess(GATE, [...args, '--store', getStorePath(settings)]);
}

/** Starts `gate console` on the demo's store. `link` signs `approverId` in. Disposal stops it. */
export function startConsole(
  settings: Settings,
  approverId: string,
): AsyncDisposable & { link: Promise<string> } {
  const args = ['console', '--json', '--port', '0', '--as', approverId];
  const child = startProcess(GATE, [...args, '--store', getStorePath(settings)], 'pipe');
  const exit = once(child, 'exit');
  const readLink = async (): Promise<string> => {
    for await (const line of createInterface(child.stdout as Readable))
      return (JSON.parse(line) as { link: string }).link;
    throw new Error('gate console exited before it printed its link.');
  };
  return {
    link: readLink(),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exit;
    },
  };
}

/** This app again, in a new process. */
export function startDesk({ dataDirectory, liveModel }: Settings, ...args: string[]): ChildProcess {
  return startProcess(MAIN, [
    ...args,
    '--data',
    dataDirectory,
    ...(liveModel ? ['--live', '--model', liveModel] : []),
  ]);
}

export async function waitForSuccess(child: ChildProcess): Promise<void> {
  const [status] = (await once(child, 'exit')) as [number | null];
  if (status !== 0) throw new Error(`A child process exited with status ${status}; expected 0.`);
}
