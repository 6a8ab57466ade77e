import assert from 'node:assert/strict';
// #region guard
import { GateMonitor } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';

const config = { agentProfile: { agentId: 'support', allowedTools: ['search'] } };
const enforcement = new ToolEnforcement(new GateMonitor(config), config, {
  contracts: {
    search: {
      precondition: (_action, state) =>
        state.context.plan === 'pro' || 'Search needs the pro plan.',
      postcondition: (result) => !String(result).includes('CONFIDENTIAL'),
    },
  },
});

const search = {
  name: 'search',
  execute: async ({ query }: { query: string }) => `Found ${query}`,
};
installToolGuard(search, enforcement);

const found = await enforcement.withRun(
  { intent: 'Find the retention policy', context: { plan: 'pro' } },
  () => search.execute({ query: 'retention' }),
);
// #endregion

assert.equal(found, 'Found retention');
await assert.rejects(search.execute({ query: 'retention' }), /pro plan/);
