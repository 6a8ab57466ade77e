import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';

const POLICY = {
  agentProfile: { agentId: 'support', allowedTools: ['send', 'wire'] },
  tools: {
    send: { effect: 'send', targets: ['to'] },
    wire: { effect: 'send', targets: [], askWhen: 'always', approvers: { quorum: 2 } },
  },
};

async function createFixture() {
  const project = createProject();
  vi.stubEnv('XDG_STATE_HOME', project.path('state'));
  const store = await openStore(project.path('.gate/gate.db'));
  const options = { store, audit: new AuditLog(), approvalQueue: new ApprovalQueue() };
  const enforcement = new ToolEnforcement(new GateMonitor(POLICY), POLICY, options);
  onTestFinished(() => enforcement.close().then(() => store.close()));
  const session = { userId: 'ann', conversationId: 'chat-1' };
  await enforcement.readInput(session, [{ role: 'unknown', origin: 'a ticket' }]);
  const authorize = (toolName, toolArgs) =>
    enforcement.authorizeCall(session, { toolName, toolArgs, parseEdit: (args) => args });
  return { ...project, authorize };
}

it('stores, lists and revokes a grant', async () => {
  const { gate, authorize } = await createFixture();
  const send = (body) => authorize('send', { to: 'kim@example.com', body });
  const { requestId } = await send('first');
  const approval = await gate('approvals', 'approve', requestId, '--remember', 'user');
  const [, id] = /Stored 1 grant for the user: (\w+)/.exec(approval.stdout);
  expect((await send('second')).decision).toBe('allow');
  expect((await gate('grants', 'list')).stdout).toMatch(
    new RegExp(`${id} .* user ann +support +send +to +kim@example.com`),
  );
  expect((await gate('grants', 'revoke', id)).status).toBe(0);
  expect((await send('third')).decision).toBe('escalate');
  expect((await gate('audit', 'tail')).stdout).toMatch(/ granted .* revoked /s);
});

it('approves an edit, which the next approver must have seen', async () => {
  const { gate, authorize } = await createFixture();
  const { requestId } = await authorize('wire', { amount: 900 });
  const approve = (...args) => gate('approvals', 'approve', requestId, '--as', ...args);
  expect((await approve('a', '--args', '{"amount":50}')).stdout).toContain('1 more approval');
  expect(await approve('b')).toMatchObject({ status: 1, stderr: expect.stringMatching(/edited/) });
  expect((await gate('approvals', 'show', requestId)).stdout).toMatch(
    /"amount": 50.*Original.*"amount": 900.*--edit-count 1/s,
  );
  await approve('b', '--edit-count', '1');
  expect((await authorize('wire', { amount: 900 })).action.toolArgs).toEqual({ amount: 50 });
});
