import { dirname } from 'node:path';
import { defineCommand } from '../../../program/command.ts';
import { hookOptions, parseTimeout } from '../hook-options.ts';
import { EventServer } from './event-server.ts';
import { LoadedFiles } from './loaded-files.ts';
import { startWatchdog } from './watchdog.ts';

const IDLE_TIMEOUT_MS = 15 * 60_000;
const EXIT_TIMEOUT_MS = 15_000;

const { policy, plugin, user, timeout } = hookOptions;

export const command = defineCommand({
  operands: 'SOCKET',
  options: { policy, plugin, user, timeout },
  async run({ operands: [socketName = ''], options, signal, defer }) {
    // The last clean-up: a plug-in's open handle must not keep the process alive.
    defer(() => process.exit());
    const loadedFiles = new LoadedFiles([
      options.policy,
      ...options.plugin,
      ...process.argv.slice(1, 2),
    ]);
    const server = new EventServer(socketName, {
      idleTimeoutMs: IDLE_TIMEOUT_MS,
      isStale: () => loadedFiles.hasChanged(),
      // The socket is opened first, so that hooks that start together do not each load GATE.
      async loadHandler() {
        startWatchdog(parseTimeout(options.timeout) * 1000);
        enterPolicyDirectory(options.policy);
        const { createEventHandler } = await import('./event-handler.ts');
        return createEventHandler(options, loadedFiles, defer);
      },
    });
    signal.addEventListener('abort', () => server.stopAccepting());
    process.on('uncaughtException', (error) => server.failRequests(error));
    await server.closed;
    setTimeout(() => process.exit(1), EXIT_TIMEOUT_MS);
    return 0;
  },
});

/** Relative roots and plug-ins are resolved there, and not where the agent has changed to. */
function enterPolicyDirectory(policyPath: string): void {
  try {
    process.chdir(dirname(policyPath));
  } catch (cause) {
    throw new Error(
      `The directory of --policy ${policyPath} cannot be entered (${(cause as NodeJS.ErrnoException).code}).`,
      { cause },
    );
  }
}
