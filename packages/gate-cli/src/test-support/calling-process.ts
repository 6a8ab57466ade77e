// Calls a guarded tool in a loop, and sends each call's start time and outcome to its parent.
import { setTimeout as sleep } from 'node:timers/promises';
import { GateMonitor } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { openStore } from '@guarded-agents/gate-store';

const policy = { agentProfile: { agentId: 'support', allowedTools: ['lookup'] } };
const store = await openStore(process.argv[2]);
const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { store });
const lookup = installToolGuard({ name: 'lookup', execute: async () => 'ran' }, enforcement);

while (process.connected) {
  const startedAt = process.hrtime.bigint();
  const outcome = await enforcement.withRun({}, lookup.execute).catch(({ result }) => result.rule);
  process.send({ startedAt, outcome });
  await sleep(20);
}
await store.close();
