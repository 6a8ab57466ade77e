import assert from 'node:assert/strict';
import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor, memoryStore, type GateConfig } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { compareTimings, type Suite } from '../harness/index.ts';

const policy: GateConfig = {
  agentProfile: { agentId: 'crm', allowedTools: ['list_customers', 'save_customers'] },
  tools: {
    list_customers: { effect: 'read', trust: 'all', private: ['email'] },
    save_customers: { effect: 'write', targets: [] },
  },
};

/** Returns a function that reads `rowCount` rows, passes them to a write, and returns the log. */
function createWorkload(rowCount: number, redact: boolean): () => Promise<string> {
  const monitor = new GateMonitor(policy);
  const rows = Array.from({ length: rowCount }, (_, id) => {
    const name = Math.imul(id + 1, 0x9e3779b1)
      .toString(36)
      .replace('-', 'x');
    return { id, name: `Customer ${id}`, email: `${name}@mail.test` };
  });
  return async () => {
    const store = memoryStore();
    const audit = new AuditLog({ store, redact, telemetry: false });
    const enforcement = new ToolEnforcement(monitor, policy, { audit });
    const callTool = async (
      toolName: string,
      toolArgs: Record<string, unknown>,
      result: unknown,
    ) => {
      const call = await enforcement.beforeCall(toolName, toolArgs, { callId: toolName });
      await call.perform(
        () => result,
        (error) => assert.fail(error),
      );
    };
    await enforcement.withRun({ intent: 'Copy the customers' }, async () => {
      await callTool('list_customers', {}, rows);
      await callTool('save_customers', { rows }, 'saved');
    });
    return (await store.log.read()).map(({ text }) => text).join('\n');
  };
}

const runBenchmark: Suite = async () => {
  const workloads = {
    small: createWorkload(1000, true),
    large: createWorkload(10_000, true),
    unredacted: createWorkload(10_000, false),
  };
  const log = await workloads.large();
  assert.equal(log.split('"email":"[redacted]"').length - 1, 10_000);
  assert.ok(log.includes('Customer 9999'));
  assert.ok((await workloads.unredacted()).includes('@mail.test'));

  const { small, large, unredacted } = await compareTimings(workloads, { rounds: 9 });
  const row = {
    feature: 'Read and write 10,000 rows with a private field',
    interface: 'AuditLog',
    value: large,
  };
  return [
    { ...row, baseline: { name: '1,000 rows', value: small }, limit: { atMost: 15 } },
    { ...row, baseline: { name: 'redact: false', value: unredacted }, limit: { atMost: 5 } },
  ];
};

export default runBenchmark;
