import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { GATE, runNode } from '../cli/built-gate.ts';

export interface RunningConsole extends AsyncDisposable {
  /** When its process was spawned, by `performance.now()`. */
  readonly startedAt: number;
  /** The response of `/api/<path>`. With a body, it is a POST. */
  readonly call: <Answer>(path: string, body?: object) => Promise<Answer>;
  readonly getPeakMemoryMb: () => Promise<number>;
}

/** `gate console` on the directory's default store, and an approver's token for it. */
export async function startConsole(cwd: string): Promise<RunningConsole> {
  const env = { ...process.env, GATE_AUDIT_DIR: cwd, GATE_STORE: '' };
  const created = runNode([GATE, 'tokens', 'create', 'controller', '--json'], { cwd, env });
  const { token } = JSON.parse(created) as { token: string };
  const startedAt = performance.now();
  const child = fork(GATE, ['console', '--port', '0', '--json'], {
    execArgv: ['--import', import.meta.resolve('./report-memory.ts')],
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const first = await createInterface(child.stdout as Readable)
    [Symbol.asyncIterator]()
    .next();
  assert(!first.done, 'gate console did not start.');
  const { url } = JSON.parse(first.value) as { url: string };
  return {
    startedAt,
    call: async function callApi<Answer>(path: string, body?: object): Promise<Answer> {
      const response = await fetch(`${url}/api/${path}`, {
        headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      });
      const result = (await response.json()) as Answer & { error?: string };
      if (result.error === 'indexing') return callApi(path, body);
      assert(response.ok, `${path} gave status ${response.status}.`);
      return result;
    },
    async getPeakMemoryMb() {
      child.send('memory');
      const [kilobytes] = (await once(child, 'message')) as [number];
      return kilobytes / 1024;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}
