import assert from 'node:assert/strict';
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDelayingProxy } from '../../../../packages/gate-store/src/test-support/delaying-proxy.ts';
import {
  runOnPostgres,
  startPostgres,
} from '../../../../packages/gate-store/src/test-support/postgres.ts';
import type { Row, Suite } from '../harness/index.ts';
import type { Measurement, OperationName } from './store/remote-worker.ts';

const WORKER_COUNT = 8;
/** Eight processes compile their hot code during it. */
const WARM_UP_MS = 10_000;
/** The workers sign their last records during it, which would lengthen the baseline's round trip. */
const IDLE_MS = 1500;
const DURATION_MS = 4000;

async function runOperation(
  workers: readonly ChildProcess[],
  name: OperationName,
  durationMs = DURATION_MS,
) {
  const replies = workers.map(async (worker) => {
    worker.send({ name, durationMs });
    return ((await once(worker, 'message')) as [Measurement])[0];
  });
  const measurements = await Promise.all(replies);
  return {
    medianMs: (measurements[0] as Measurement).medianMs,
    rate: measurements.reduce((sum, { rate }) => sum + rate, 0),
  };
}

async function measureDelay(serverUrl: string, delayMs: number, directory: string): Promise<Row[]> {
  await runOnPostgres(serverUrl, 'create table plain_log (body text)');
  const proxy = await startDelayingProxy(serverUrl, delayMs);
  const script = new URL('store/remote-worker.ts', import.meta.url);
  const workers = Array.from({ length: WORKER_COUNT }, () => fork(script, [proxy.url, directory]));
  const exits = workers.map(async (worker) => (await once(worker, 'exit'))[0] as number);
  try {
    await Promise.all(workers.map((worker) => once(worker, 'message')));
    await runOperation(workers, 'run', WARM_UP_MS);
    await sleep(IDLE_MS);
    const oneWorker = workers.slice(0, 1);
    const roundTrip = await runOperation(oneWorker, 'roundTrip', 500);
    const floor = await runOperation(oneWorker, 'twoInserts', 1000);
    const alone = await runOperation(oneWorker, 'run');
    const conversation = await runOperation(oneWorker, 'conversationRun', 2000);
    const together = await runOperation(workers, 'run');
    await sleep(IDLE_MS);
    const floorTogether = await runOperation(workers, 'twoInserts', 1000);
    for (const worker of workers) worker.disconnect();
    assert.deepEqual(await Promise.all(exits), Array(WORKER_COUNT).fill(0));

    const hasLimits = delayMs === 10;
    const createRow = (subject: string) => ({
      feature: `${subject}, PostgreSQL with ${delayMs} ms added`,
      interface: 'installToolGuard',
    });
    const perRoundTrip = {
      baseline: { name: 'one round trip', value: roundTrip.medianMs },
      limit: hasLimits ? { atMost: 5 } : undefined,
    };
    const single = {
      ...createRow('An audited one-call run with a tenant barrier'),
      value: alone.medianMs,
    };
    const parallel = {
      ...createRow(`${WORKER_COUNT} workers`),
      value: together.rate,
      unit: 'calls/s',
    };
    return [
      { ...single, ...perRoundTrip },
      { ...single, baseline: { name: 'two plain inserts', value: floor.medianMs } },
      {
        ...createRow('That run with a conversationId'),
        value: conversation.medianMs,
        ...perRoundTrip,
      },
      {
        ...parallel,
        baseline: { name: 'one worker', value: alone.rate },
        limit: hasLimits ? { atLeast: 5 } : undefined,
      },
      { ...parallel, baseline: { name: 'two plain inserts', value: floorTogether.rate } },
    ];
  } finally {
    for (const worker of workers) worker.kill();
    proxy.close();
  }
}

const runBenchmark: Suite = async () => {
  const directory = mkdtempSync(join(tmpdir(), 'gate-bench-'));
  const postgres = await startPostgres();
  try {
    const rows: Row[] = [];
    for (const delayMs of [2, 10])
      rows.push(...(await measureDelay(await postgres.createDatabase(), delayMs, directory)));
    return rows;
  } finally {
    await postgres.remove();
    rmSync(directory, { recursive: true, force: true });
  }
};

export default runBenchmark;
