import assert from 'node:assert/strict';
import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';

const config = {
  agentProfile: { agentId: 'support', allowedTools: ['search'] },
  tools: { search: { effect: 'read' } },
} as const;
const store = memoryStore();
const enforcement = new ToolEnforcement(new GateMonitor(config), config, { store });
const other = new ToolEnforcement(new GateMonitor(config), config, { store });

// #region steps
const session = { userId: 'customer-17', conversationId: 'chat-1' };
await enforcement.readInput(session, [{ role: 'user', text: 'Find the retention policy' }]);

const call = { toolName: 'search', toolArgs: { query: 'retention' } };
const authorization = await enforcement.authorizeCall(session, call);
assert.ok(authorization.decision === 'allow');

// Possibly in another process.
const completion = await other.completeCall(authorization.executionId, { result: 'Seven years.' });
assert.equal(completion.decision, 'allow');
// #endregion
