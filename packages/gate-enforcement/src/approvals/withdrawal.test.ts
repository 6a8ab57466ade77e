import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { expect, it } from 'vitest';
import { PausedRunIndex, ToolEnforcement } from '../index.ts';

const KEY = ['conversation', 'chat-1'];
const policy = {
  agentProfile: { agentId: 'support', allowedTools: ['pay'] },
  onEscalate: 'pause',
  tools: { pay: { effect: 'write', askWhen: 'always' } },
};

async function pauseRun(callIds = ['a']) {
  const store = memoryStore();
  const queue = new ApprovalQueue({ store });
  const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, {
    approvalQueue: queue,
  });
  const createCall = (callId) => ({ toolName: 'pay', toolArgs: {}, callId });
  const run = enforcement.startRun({ userId: 'ann' });
  for (const callId of callIds) await run.mustPause(createCall(callId));
  const createIndex = (owner) => new PausedRunIndex(store, queue, { ...run.state, ...owner });
  const index = createIndex();
  await index.addRun(run.state.runId, [KEY]);
  const { runId, requests } = await run.save({});
  await run.finish();
  const executed = [];
  return {
    enforcement,
    index,
    createIndex,
    runId,
    executed,
    approveAll: () => Promise.all(requests.map(({ id }) => queue.approve(id, 'lead'))),
    getStatuses: () => Promise.all(requests.map(async ({ id }) => (await queue.get(id)).status)),
    executeCall: (resumed, callId) =>
      resumed.guard(createCall(callId), () => executed.push(callId), String),
  };
}

it.each([false, true])('withdraws a paused run by its key (approved: %s)', async (isApproved) => {
  const { enforcement, index, runId, approveAll, getStatuses } = await pauseRun();
  if (isApproved) await approveAll();
  await index.withdrawRuns(KEY);
  expect(await getStatuses()).toEqual(['cancelled']);
  expect([await enforcement.resumable(), await index.findRunIds(KEY)]).toEqual([[], []]);
  expect(await index.withdrawRun(runId)).toBe('withdrawn');
  await expect(enforcement.resumeRun(runId)).rejects.toThrow(runId);
});

it.each([{ userId: 'bob' }, { userId: undefined }, { tenantId: 'other' }, { agentId: 'other' }])(
  'finds and withdraws nothing for the owner %o',
  async (owner) => {
    const { createIndex, runId, getStatuses } = await pauseRun();
    const index = createIndex(owner);
    await index.withdrawCalls(runId, ['a']);
    expect([await index.findRunIds(KEY), await index.withdrawRun(runId)]).toEqual([
      [],
      'not-found',
    ]);
    expect(await getStatuses()).toEqual(['pending']);
  },
);

it.each([
  ['withdrawn', []],
  ['resumed', ['a']],
])('reports %s in a race with a resume, and no later call executes', async (status, admitted) => {
  const { enforcement, index, runId, approveAll, executeCall, executed } = await pauseRun([
    'a',
    'b',
  ]);
  await approveAll();
  const { run } = await enforcement.resumeRun(runId);
  for (const callId of admitted) await executeCall(run, callId);
  expect(await index.withdrawRun(runId)).toBe(status);
  await executeCall(run, 'b');
  expect(executed).toEqual(admitted);
});

it('withdraws one call and keeps the run for the other', async () => {
  const { index, runId, getStatuses } = await pauseRun(['a', 'b']);
  await index.withdrawCalls(runId, ['b']);
  expect(await getStatuses()).toEqual(['pending', 'cancelled']);
  expect(await index.getRunStatus(runId)).toBe('paused');
});
