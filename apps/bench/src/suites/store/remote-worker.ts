// Repeats one operation at a time for as long as its parent asks, and replies with the timings.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { openStore } from '@guarded-agents/gate-store';
import { connectToPostgres } from '../../../../../packages/gate-store/src/test-support/postgres.ts';
import { computeMedian } from '../../harness/index.ts';

export type OperationName = keyof typeof operations;
export interface Measurement {
  readonly medianMs: number;
  /** Operations a second. */
  readonly rate: number;
}

const config: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['update_order'] },
  tools: { update_order: { effect: 'write', targets: [] } },
  barriers: { updates: { count: 'update_order', max: 1e9, per: 'tenant', window: '1d' } },
};

const [url = '', directory] = process.argv.slice(2);
const [store, client] = await Promise.all([openStore(url), connectToPostgres(url)]);
const audit = new AuditLog({ store, directory });
const enforcement = new ToolEnforcement(new GateMonitor(config), config, { audit });
const userId = `customer-${process.pid}`;
let handlerCallCount = 0;
const execute = async (args: { orderId: number }) => ({ ...args, serial: ++handlerCallCount });
const tool = installToolGuard({ name: 'update_order', execute }, enforcement);
const runCall = (conversationId?: string) =>
  enforcement.withRun({ userId, conversationId, intent: 'Update order 7.' }, () =>
    tool.execute({ orderId: 7 }),
  );
const insertRow = (): Promise<unknown> =>
  client.query('insert into plain_log values ($1)', ['x'.repeat(400)]);

const operations = {
  roundTrip: (): Promise<unknown> => client.query('select 1'),
  twoInserts: () => insertRow().then(insertRow),
  run: () => runCall(),
  conversationRun: () => runCall(randomUUID()),
};

async function measureOperation(name: OperationName, durationMs: number): Promise<Measurement> {
  const timings: number[] = [];
  const startedAt = performance.now();
  while (performance.now() - startedAt < durationMs) {
    const sentAt = performance.now();
    await operations[name]();
    timings.push(performance.now() - sentAt);
  }
  const rate = (timings.length * 1000) / (performance.now() - startedAt);
  return { medianMs: computeMedian(timings), rate };
}

async function verifyAndClose(): Promise<void> {
  const records = await store.log.read({ userId, limit: Infinity });
  assert.equal(records.length, 2 * handlerCallCount);
  await Promise.all([store.close(), client.end()]);
}

process.on('message', ({ name, durationMs }: { name: OperationName; durationMs: number }) => {
  void measureOperation(name, durationMs).then((measurement) => process.send?.(measurement));
});
process.on('disconnect', () => void verifyAndClose());
process.send?.('ready');
