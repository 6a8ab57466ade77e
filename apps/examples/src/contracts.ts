import assert from 'node:assert/strict';
// #region plugin
import { contractsPlugin } from '@guarded-agents/gate-contracts';
import { createAgentState, GateMonitor } from '@guarded-agents/gate-core';

const monitor = new GateMonitor(
  {
    agentProfile: { agentId: 'analyst', allowedTools: ['run_sql'] },
    tools: { run_sql: { effect: 'read', contract: { sql: { arg: 'query', dialect: 'sqlite' } } } },
  },
  { plugins: [contractsPlugin()] },
);
const { reason } = await monitor.validateAction(
  { toolName: 'run_sql', toolArgs: { query: 'DROP TABLE orders' } },
  createAgentState('analyst'),
);
// The argument "query" has DROP. Allowed statements: select.
// #endregion

assert.equal(reason, 'The argument "query" has DROP. Allowed statements: select.');
