import assert from 'node:assert/strict';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor, memoryStore, type GateConfig, type Store } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { openStore } from '@guarded-agents/gate-store';
import { compareTimings, type Row } from '../../harness/index.ts';

const RUNS = 64;
const CALLS_PER_RUN = 10;

const config: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['lookup_order'] },
  tools: { lookup_order: { effect: 'read', trust: 'all' } },
};

function createAuditedAgent(store: Store, directory: string) {
  const audit = new AuditLog({ store, directory });
  const enforcement = new ToolEnforcement(new GateMonitor(config), config, { audit });
  let handlerCallCount = 0;
  const execute = async ({ orderId }: { orderId: number }) => ({
    orderId,
    serial: ++handlerCallCount,
  });
  const tool = installToolGuard({ name: 'lookup_order', execute }, enforcement);
  const run = () =>
    enforcement.withRun({ userId: 'customer-17', intent: 'Where are my orders?' }, async () => {
      for (let orderId = 0; orderId < CALLS_PER_RUN; orderId++) await tool.execute({ orderId });
    });
  return {
    run,
    runMany: () => Promise.all(Array.from({ length: RUNS }, run)),
    check: async () => assert.equal((await store.log.head()).seq, 2 * handlerCallCount),
  };
}

/** Calls a second, each with its decision and its outcome in the log, under the default stages. */
export async function measureAuditedCalls(
  name: string,
  url: string,
  directory: string,
): Promise<Row[]> {
  const store = await openStore(url);
  const [durable, inMemory] = [
    createAuditedAgent(store, directory),
    createAuditedAgent(memoryStore(), directory),
  ];
  const { alone, concurrent, memory } = await compareTimings(
    { alone: durable.run, concurrent: durable.runMany, memory: inMemory.runMany },
    { rounds: 15, batchMs: 50, warmUpMs: 700 },
  );
  await durable.check();
  await inMemory.check();
  await store.close();

  const computeCallRate = (runs: number, ms: number): number => (runs * CALLS_PER_RUN * 1000) / ms;
  const row = {
    feature: `${RUNS} concurrent audited runs, ${name}`,
    interface: 'installToolGuard',
    value: computeCallRate(RUNS, concurrent),
    unit: 'calls/s',
  };
  // Either limit is sufficient. The second is for a disk so fast that one run alone hardly waits for it.
  const halfOfMemory = memory / concurrent >= 0.5;
  return [
    {
      ...row,
      baseline: { name: 'one run alone', value: computeCallRate(1, alone) },
      limit: halfOfMemory ? undefined : { atLeast: 10 },
    },
    {
      ...row,
      baseline: { name: 'memoryStore', value: computeCallRate(RUNS, memory) },
      limit: halfOfMemory ? { atLeast: 0.5 } : undefined,
    },
  ];
}
