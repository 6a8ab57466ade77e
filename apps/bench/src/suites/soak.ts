import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { GateTimeoutError } from '@guarded-agents/gate-core';
import type { Row, Suite } from '../harness/index.ts';
import { aiSdk } from './runs/ai-sdk.ts';
import { RUN_MODES, type Framework } from './runs/framework.ts';
import { langchain } from './runs/langchain.ts';
import { openai } from './runs/openai.ts';
import { createPolicy, Script, createShortResult } from './runs/script.ts';

const RUNS = 100_000;
const CONCURRENCY = 20;
const TIMEOUT_SECONDS = 5;
const INTERRUPTIONS = ['aborted', 'timed out', 'abandoned'] as const;

interface Trial {
  readonly outcome: (typeof INTERRUPTIONS)[number] | 'finished';
  readonly controller: AbortController;
  handlerCallCount: number;
}

async function measureHeapMegabytes(): Promise<number> {
  // Abandoned runs end at their timeout.
  await sleep(TIMEOUT_SECONDS * 1100);
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

async function runSoakTest(framework: Framework): Promise<Row[]> {
  const script = new Script(1, (orderId) => {
    const trial = agent.secure.getState().context.trial as Trial;
    trial.handlerCallCount++;
    if (trial.outcome === 'aborted') trial.controller.abort();
    return trial.outcome === 'timed out'
      ? new Promise(() => undefined)
      : createShortResult(orderId);
  });
  const agent = framework.guarded(script, {
    ...createPolicy('all'),
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  // A server often gives all its runs one signal, on which listeners would accumulate.
  const shutdown = new AbortController().signal;

  const runTrial = async (index: number): Promise<void> => {
    const outcome =
      (index % 10 === 0 && INTERRUPTIONS[(index / 10) % INTERRUPTIONS.length]) || 'finished';
    const trial: Trial = { outcome, controller: new AbortController(), handlerCallCount: 0 };
    const signal = outcome === 'aborted' ? trial.controller.signal : shutdown;
    const options = { signal, run: { userId: `user-${index % 1000}`, context: { trial } } };
    if (outcome === 'abandoned') {
      for await (const _event of await agent.stream(options)) break;
      return assert.ok(trial.handlerCallCount <= 1);
    }
    if (outcome === 'timed out') await assert.rejects(agent.invoke(options), GateTimeoutError);
    else if (outcome === 'aborted') await agent.invoke(options).catch(() => undefined);
    else await (index % 2 === 0 ? RUN_MODES.invoke : RUN_MODES.stream)(agent, options);
    assert.equal(trial.handlerCallCount, 1);
  };

  let next = 0;
  const runUntilCount = async (end: number): Promise<number> => {
    const pendingRuns: Promise<void>[] = [];
    const runWorker = async (): Promise<void> => {
      while (next < end) {
        const index = next++;
        const running = runTrial(index);
        // Workers do not await timeouts, and they yield so that timers can fire.
        if (index % 10 === 0) await sleep(0, pendingRuns.push(running));
        else await running;
      }
    };
    await Promise.all(Array.from({ length: CONCURRENCY }, runWorker));
    await Promise.all(pendingRuns.splice(0));
    return measureHeapMegabytes();
  };
  // By then the default store holds its limit of journals. Its list of evicted ones may still grow.
  const earlier = await runUntilCount(0.7 * RUNS);
  const last = await runUntilCount(RUNS);
  const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const leakCount = timers + getEventListeners(shutdown, 'abort').length;

  const feature = `${framework.name}: 100,000 runs, a tenth interrupted`;
  const baseline = { name: 'after 70,000', value: earlier };
  return [
    { feature, interface: 'heap', value: last, unit: 'MB', baseline, limit: { atMost: 1.05 } },
    {
      feature,
      interface: 'timers and listeners left',
      value: leakCount,
      unit: '',
      limit: { atMost: 0 },
    },
  ];
}

export default (async () => {
  const rows: Row[] = [];
  for (const framework of [aiSdk, openai, langchain]) rows.push(...(await runSoakTest(framework)));
  return rows;
}) satisfies Suite;
