import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Whether a server gets a process group, which also holds what a launcher such as npx starts. */
export const HAS_GROUPS = process.platform !== 'win32';

// The steps of the specification's shutdown, after the server's input has closed.
const WATCHDOG = 'read _; sleep 1; kill -s TERM -- "-$0"; sleep 1; kill -s KILL -- "-$0"';

/** A server's process and all that it started. */
export interface ProcessTree {
  /** Gives them a moment to exit, and then ends them. */
  end(): Promise<void>;
  /** Ends whatever is left, at once. */
  killRemaining(): void;
}

export const createProcessTree = (pid: number): ProcessTree =>
  (HAS_GROUPS ? createPosixTree : createWindowsTree)(pid);

/** A shell waits for the end of a pipe from this process, so it acts even after a SIGKILL. */
function createPosixTree(pid: number): ProcessTree {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let watching = true;
  const done = waitForExit(watchdog).then(() => void (watching = false));
  if (watchdog.pid === undefined) return createUnwatchedTree(pid);
  return {
    end() {
      watchdog.stdin?.destroy();
      return done;
    },
    killRemaining() {
      if (!watching) return;
      killGroup(pid);
      if (watchdog.pid) killGroup(watchdog.pid);
    },
  };
}

/** Where there is no shell, as in a minimal container, this process takes the steps itself. */
function createUnwatchedTree(pid: number): ProcessTree {
  let alive = true;
  return {
    async end() {
      for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
        if (alive) await sleep(1000);
        if (alive) killGroup(pid, signal);
      }
    },
    killRemaining() {
      alive = false;
      killGroup(pid);
    },
  };
}

/** Node puts its children in a job that Windows ends with this process. */
function createWindowsTree(pid: number): ProcessTree {
  let alive = true;
  return {
    async end() {
      await sleep(1000);
      if (alive)
        await waitForExit(
          spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' }),
        );
    },
    killRemaining: () => void (alive = false),
  };
}

const waitForExit = (child: ChildProcess): Promise<unknown> =>
  once(child, 'exit').catch(() => undefined);

function killGroup(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // Nothing was left of it.
  }
}
