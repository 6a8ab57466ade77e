import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import {
  disableAgent,
  enableAgent,
  listEmergencyStops,
  ToolEnforcement,
  watchPolicy,
} from '@guarded-agents/gate-enforcement';
import { waitUntil } from './support/wait-until.ts';

const policy = { agentProfile: { agentId: 'support', allowedTools: ['search'] } };
const store = memoryStore();
const secure = new ToolEnforcement(new GateMonitor(policy), policy, { store });

// #region stop
const stop = { agentId: 'support', toolName: 'search', operatorId: 'ann' };
await disableAgent(store, { ...stop, reason: 'The index is corrupt.' });
assert.equal((await listEmergencyStops(store)).length, 1);
await enableAgent(store, stop);
// #endregion

// #region set-policy
secure.setPolicy({ ...policy, tools: { search: { effect: 'read', askWhen: 'always' } } });
// #endregion
await assert.rejects(secure.beforeCall('search', {}), /needs approval/);

await writeFile('policy.yaml', JSON.stringify(policy));
// #region watch
const stopWatching = watchPolicy('policy.yaml', secure, {
  onError: (error) => console.error(error.message),
});
// #endregion
await waitUntil(() => secure.policy.tools.search === undefined);
stopWatching();
await secure.beforeCall('search', {});
