import assert from 'node:assert/strict';
// #region plugin
import { createAgentState, GateMonitor } from '@guarded-agents/gate-core';
import { semanticPlugin } from '@guarded-agents/gate-semantic';

const monitor = new GateMonitor(
  {
    agentProfile: { agentId: 'support', allowedTools: ['search', 'delete_records'] },
    enabledChecks: ['privilege', 'semantic'],
    checkTimeoutSeconds: 30,
    semantic: { harms: ["close a customer's account"] },
  },
  { plugins: [semanticPlugin()] }, // wrapAgent takes the same option
);
const state = createAgentState('support', { intent: 'Find the retention policy' });
const result = await monitor.validateAction(
  { toolName: 'delete_records', toolArgs: { table: 'customers' } },
  state,
);
// #endregion

assert.equal(result.decision, 'escalate');
