import { execFileSync, type ExecFileSyncOptions } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const manifest = createRequire(import.meta.url).resolve('@guarded-agents/gate-cli/package.json');

/** The command as users get it, so the packages must have been built. */
export const GATE = join(dirname(manifest), 'dist', 'gate.js');

/** What a Node process prints. It throws unless that exits with 0. */
export function runNode(args: readonly string[], options: ExecFileSyncOptions = {}): string {
  return execFileSync(process.execPath, args, { maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
}
