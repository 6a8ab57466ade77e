import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { computeMedian } from '../../harness/compare.ts';
import type { Row } from '../../harness/index.ts';

const ANSWERS = 21;

/** From the call of `approve` in this process to the start of the tool handler in another. */
export async function measureAnswerLatency(name: string, url: string): Promise<Row> {
  const store = await openStore(url);
  const queue = new ApprovalQueue({ store });
  const waiter = fork(new URL('waiting-process.ts', import.meta.url), [url, String(ANSWERS)]);
  const ended = once(waiter, 'exit');
  const samples: number[] = [];
  try {
    while (samples.length < ANSWERS) {
      assert.equal(waiter.exitCode ?? waiter.signalCode, null, 'The waiting process ended.');
      // Random delay, so that answers are not synchronised with the waiting process's polling.
      await sleep(20 + Math.random() * 100);
      const [request] = await queue.pending();
      if (!request) continue;
      const started = Promise.race([once(waiter, 'message'), ended]);
      const start = performance.now();
      await queue.approve(request.id, 'finance-lead');
      assert.equal((await started)[0], samples.length);
      samples.push(performance.now() - start);
    }
    await ended;
  } finally {
    waiter.kill();
    await store.close();
  }
  return {
    feature: `An answer reaches a waiting process, ${name}`,
    interface: 'ApprovalQueue.approve',
    value: computeMedian(samples),
    limit: { atMost: 250 },
  };
}
