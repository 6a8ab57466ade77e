import assert from 'node:assert/strict';
import { GateMonitor, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
// #region channels
import { ApprovalQueue, terminalChannel, type Channel } from '@guarded-agents/gate-hitl';
// #endregion

const notices: string[] = [];
const postNotice = (text: string): void => void notices.push(text);

// #region channels
const noticeBoard: Channel = {
  name: 'notice board',
  onRequest: ({ id }) => postNotice(`Request ${id} waits for an answer.`),
  onResolved: ({ id, status }) => postNotice(`Request ${id} is ${status}.`),
};
const queue = new ApprovalQueue({
  channels: [terminalChannel({ approverId: 'finance-lead' }), noticeBoard],
});
// #endregion

const policy = {
  agentProfile: { agentId: 'support', allowedTools: ['close_account'] },
  tools: { close_account: { effect: 'destroy', askWhen: 'always' } },
} as const;
const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { approvalQueue: queue });

assert.throws(
  () => enforcement.syncBeforeCall('close_account', { id: 'customer-17' }),
  ToolExecutionBlocked,
);
const [request] = await queue.pending();
assert.ok(request);
await queue.reject(request.id, 'controller');
assert.deepEqual(notices, [
  `Request ${request.id} waits for an answer.`,
  `Request ${request.id} is rejected.`,
]);
