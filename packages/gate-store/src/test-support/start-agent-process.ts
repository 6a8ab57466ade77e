import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import type { commands } from './agent-process.ts';
import type { StoreFixture } from './store-fixture.ts';

export async function startAgentProcess({ url, directory }: StoreFixture, settings = {}) {
  const child = fork(
    new URL('agent-process.ts', import.meta.url),
    [url, directory, JSON.stringify(settings)],
    {
      execArgv: ['--conditions=gate-source'],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    },
  );
  let errors = '';
  child.stderr?.on('data', (text) => (errors += text));
  /** Its signal, or its exit code. */
  const ended = once(child, 'exit').then(([code, signal]) => signal ?? code);
  const kill = () => (child.kill('SIGKILL'), ended);
  onTestFinished(async () => {
    await kill();
  });
  const receiveReply = () =>
    Promise.race([
      once(child, 'message').then(([[result]]) => result),
      ended.then((how) =>
        Promise.reject(new Error(`The agent process exited with ${how}.\n${errors}`)),
      ),
    ]);
  await receiveReply();
  return {
    child,
    ended,
    kill,
    errors: () => errors,
    sendCommand<Name extends keyof typeof commands>(
      name: Name,
      ...args: Parameters<(typeof commands)[Name]>
    ) {
      child.send([name, ...args]);
      return receiveReply();
    },
  };
}
