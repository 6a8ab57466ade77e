import assert from 'node:assert/strict';
import { GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
// #region open
import { openStore } from '@guarded-agents/gate-store';

const store = await openStore('.gate/gate.db'); // or 'postgres://gate@db.example.com/gate'
// #endregion

const config: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
  tools: { issue_refund: { effect: 'write', targets: [] } },
  barriers: { refunds: { sum: 'issue_refund.amount', max: 100, per: 'user', window: '1d' } },
};
const runRefundAfterRestart = async () => {
  const reopened = await openStore('.gate/gate.db');
  const enforcement = new ToolEnforcement(new GateMonitor(config), config, { store: reopened });
  const execute = async ({ amount }: { amount: number }) => amount;
  const refund = installToolGuard({ name: 'issue_refund', execute }, enforcement);
  return enforcement
    .withRun({ userId: 'customer-17' }, () => refund.execute({ amount: 60 }))
    .finally(async () => reopened.close());
};
assert.equal(await runRefundAfterRestart(), 60);
await assert.rejects(runRefundAfterRestart(), { stage: 'barriers' });

// #region erase
const erased = await store.erase({ tenantId: 'default', userId: 'customer-17' });
// #endregion
assert.equal(erased.counters, 1);

// #region documents
const name = { namespace: 'my-channel/cursor', key: 'default' };
const [current] = await store.findDocuments(name);
const result = await store.commit({
  documents: [{ ...name, revision: (current?.revision ?? 0) + 1, value: { sent: 12 } }],
}); // 'conflict' if another process wrote it first
// #endregion
assert.equal(result, 'committed');
await store.close();
