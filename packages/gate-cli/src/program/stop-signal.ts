import { constants } from 'node:os';

/** How long a command has to clean up after Ctrl-C. */
const SHUTDOWN_TIMEOUT_MS = 5000;
/** A read that is still open this long after its command has ended is waiting for a pipe. */
const BLOCKED_READ_TIMEOUT_MS = 200;

/** The abort reason of a command, with its exit status. */
export class StopError extends Error {
  readonly status: number;
  readonly signal: NodeJS.Signals | undefined;

  constructor(status: number, message = '', signal?: NodeJS.Signals) {
    super(message);
    this.status = status;
    this.signal = signal;
  }
}

const isReading = (): boolean => process.getActiveResourcesInfo().includes('FSReqCallback');

function exitProcess({ status, signal }: StopError): never {
  // Exiting waits for an open read, which nothing cancels. The signal, now unhandled, does not.
  if (signal && isReading()) process.on('exit', () => process.kill(process.pid, signal));
  process.exit(status);
}

/** For a command that has stopped and cleaned up, so that a silent pipe keeps no process alive. */
export function exitIfReadBlocked(stop: StopError): void {
  setTimeout(() => isReading() && exitProcess(stop), BLOCKED_READ_TIMEOUT_MS).unref();
}

/** Aborts on Ctrl-C, SIGTERM, or output that cannot be written. A second Ctrl-C ends the process. */
export function createStopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => {
      const stop = new StopError(128 + constants.signals[name], '', name);
      controller.abort(stop);
      setTimeout(exitProcess, SHUTDOWN_TIMEOUT_MS, stop).unref();
    });
  }
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    // EPIPE, as when piped to head, is not a failure. A full disk is.
    controller.abort(
      code === 'EPIPE'
        ? new StopError(0)
        : new StopError(2, `The output cannot be written: ${message}`),
    );
  });
  process.stderr.on('error', () => {});
  return controller.signal;
}
