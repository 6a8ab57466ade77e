import { resolve } from 'node:path';
import { policyOptions } from '../../inputs/policy-options.ts';
import type { Values } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';

const MAX_TIMEOUT_SECONDS = 3600;

export const hookOptions = {
  ...policyOptions,
  store: {
    value: 'URL',
    help: 'A SQLite file or postgres://… (default: $GATE_STORE, or ~/.local/state/gate/hooks.db)',
  },
  user: { value: 'ID', help: "Whose calls these are (default: the operating system's user)" },
  timeout: { value: 'SECONDS', default: '20', help: 'Deny an event that takes longer than this' },
  queue: { help: "Send every escalation to the queue, instead of the client's question" },
} as const;

export type HookValues = Values<typeof hookOptions>;

export function assertSupportedPlatform(): void {
  if (process.platform === 'win32')
    throw new UsageError('The hooks need a POSIX shell and Unix sockets. On Windows, use WSL.');
}

export function parseTimeout(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new UsageError(
    `--timeout must be above 0 and at most ${MAX_TIMEOUT_SECONDS} seconds; received "${text}".`,
  );
}

export function resolveStoreUrl(url: string): string {
  return /^[a-z][a-z\d+.-]+:/i.test(url) ? url : resolve(url);
}

// By its form alone, since the agent can create a directory with a package's name.
const FILE_SPECIFIER = /^[./]|^[^@].*\.[cm]?[jt]s$/;

/** Makes the options independent of the working directory, which the agent can change. */
export function resolvePaths(options: HookValues): HookValues {
  return {
    ...options,
    policy: resolve(options.policy),
    plugin: options.plugin.map((module) =>
      FILE_SPECIFIER.test(module) ? resolve(module) : module,
    ),
    store: options.store && resolveStoreUrl(options.store),
  };
}

/** Formats the options as a command line's arguments. */
export function formatHookOptions(options: HookValues): string[] {
  const { policy, timeout, plugin, store, user, queue } = options;
  return [
    ['--policy', policy, '--timeout', timeout],
    plugin.flatMap((module) => ['--plugin', module]),
    store ? ['--store', store] : [],
    user ? ['--user', user] : [],
    queue ? ['--queue'] : [],
  ].flat();
}

/** The arguments of Node.js that start this `gate` command again. */
export function getGateArguments(): string[] {
  return [...process.execArgv, ...process.argv.slice(1, 2)];
}
