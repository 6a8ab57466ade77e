import assert from 'node:assert/strict';
// #region decide
import { createAgentState, GateMonitor } from '@guarded-agents/gate-core';

const monitor = new GateMonitor({
  agentProfile: { agentId: 'support', allowedTools: ['refund'] },
  tools: { refund: { askWhen: { amount: { type: 'number', exclusiveMinimum: 100 } } } },
});
const result = await monitor.validateAction(
  { toolName: 'refund', toolArgs: { amount: 240 } },
  createAgentState('support'),
);
// #endregion

assert.equal(result.decision, 'escalate');
