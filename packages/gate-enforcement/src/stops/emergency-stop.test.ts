import { memoryStore } from '@guarded-agents/gate-core';
import { expect, it, vi } from 'vitest';
import { disableAgent, enableAgent, listEmergencyStops } from '../index.ts';
import {
  createGuardedFixture,
  createRemoteStore,
  getCallOutcome,
} from '../test-support/guarded-fixture.ts';

const STOP = { agentId: 'support', operatorId: 'ops', reason: 'Refund loop' };
const ASK = { tools: { pay: { askWhen: 'always' } } };

it.each([
  [{}, ['acme pay', 'acme bank/pay', 'acme read', 'other pay', 'other bank/pay', 'other read']],
  [{ toolName: 'pay' }, ['acme pay', 'acme bank/pay', 'other pay', 'other bank/pay']],
  [{ toolName: 'bank/pay', tenantId: 'acme' }, ['acme bank/pay']],
  [{ tenantId: 'acme' }, ['acme pay', 'acme bank/pay', 'acme read']],
  [{ agentId: 'sales' }, []],
])('a stop with the scope %j blocks exactly its calls', async (scope, expected) => {
  const profile = { allowedTools: ['*', '*/*'] };
  const { enforcement, createTool, executions } = createGuardedFixture({ profile });
  const listBlockedCalls = async () => {
    const blocked = [];
    for (const tenantId of ['acme', 'other']) {
      for (const name of ['pay', 'bank/pay', 'read']) {
        const outcome = await getCallOutcome(enforcement.withRun({ tenantId }, createTool(name)));
        if (outcome === 'monitor/disabled') blocked.push(`${tenantId} ${name}`);
      }
    }
    return blocked;
  };
  await disableAgent(enforcement.store, { ...STOP, ...scope });
  await enforcement.store.erase({ tenantId: 'acme' });
  expect(await listBlockedCalls()).toEqual(expected);
  expect(executions).toHaveLength(6 - expected.length);
  expect(await enableAgent(enforcement.store, { ...STOP, ...scope })).toBe(true);
  expect(await listBlockedCalls()).toEqual([]);
});

it('records who changed a stop and why, and hides the reason from the model', async () => {
  const { enforcement, createTool } = createGuardedFixture();
  const { store } = enforcement;
  await disableAgent(store, STOP);
  expect(await listEmergencyStops(store)).toMatchObject([STOP]);
  expect(() => createTool('pay', { sync: true })()).toThrow(/has disabled this agent\.$/);
  await enableAgent(store, { ...STOP, operatorId: 'lead', reason: 'Fixed' });
  expect(await enableAgent(store, STOP)).toBe(false);
  expect(store.log.read().map(({ text }) => JSON.parse(text))).toMatchObject([
    { type: 'disable', ...STOP, allTenants: true },
    { type: 'enable', operatorId: 'lead', reason: 'Fixed' },
  ]);
});

it.each([{ agentId: '' }, { toolName: 'pay_*' }, { operatorId: undefined }, { tenantId: 7 }])(
  'rejects the change %j',
  async (change) => {
    await expect(disableAgent(memoryStore(), { ...STOP, ...change })).rejects.toThrow(
      Object.keys(change)[0],
    );
  },
);

it('lifts no wider stop for a misspelt key, and accepts a listed stop', async () => {
  const store = memoryStore();
  const stop = await disableAgent(store, STOP);
  await expect(enableAgent(store, { ...STOP, tool: 'pay' })).rejects.toThrow('Unknown key "tool"');
  expect(await listEmergencyStops(store)).toEqual([stop]);
  expect(await enableAgent(store, stop)).toBe(true);
});

it('reads no document for an admitted call', async () => {
  const store = createRemoteStore();
  const findDocuments = vi.spyOn(store, 'findDocuments');
  expect(await getCallOutcome(createGuardedFixture({}, { store }).createTool('pay'))).toBe('ran');
  expect(findDocuments).not.toHaveBeenCalled();
});

it('holds in shadow mode, even when the decision or the store fails', async () => {
  const store = createRemoteStore();
  const options = { store, onDecision: () => {} };
  const { createTool, executions } = createGuardedFixture({ mode: 'shadow' }, options);
  const pay = createTool('pay');
  await disableAgent(store, STOP);
  const tooDeep = JSON.parse(`${'{"a":'.repeat(200)}1${'}'.repeat(200)}`);
  expect(await getCallOutcome(pay(tooDeep))).toBe('monitor/disabled');
  expect(await getCallOutcome(pay({}))).toBe('monitor/disabled');
  store.failure = 'fails';
  expect(await getCallOutcome(pay({}))).toBe('monitor/disabled');
  store.failure = undefined;
  expect(executions).toEqual([]);
});

it('creates no request for a disabled agent', async () => {
  const { enforcement, createTool, queue } = createGuardedFixture(ASK);
  await disableAgent(enforcement.store, STOP);
  expect(await getCallOutcome(createTool('pay'))).toBe('monitor/disabled');
  expect(await queue.pending()).toEqual([]);
});

it.each([
  ['enabled', 'ran', 1],
  ['terminated', 'monitor/terminated', 0],
])('holds an approved call until the agent is %s', async (ending, expected, executionCount) => {
  const rules = [];
  const fixture = createGuardedFixture(ASK, { onDecision: ({ rule }) => rules.push(rule) });
  const { enforcement, executions } = fixture;
  const outcome = getCallOutcome(fixture.createTool('pay'));
  const { id } = await fixture.waitForRequest();
  await disableAgent(enforcement.store, STOP);
  await enforcement.approve(id, 'approver');
  await vi.waitUntil(() => rules.includes('disabled'), 20_000);
  expect(executions).toEqual([]);
  await (ending === 'enabled' ? enableAgent(enforcement.store, STOP) : enforcement.close());
  expect(await outcome).toBe(expected);
  expect(executions).toHaveLength(executionCount);
});

it('keeps the approval of a call that is retried', async () => {
  const { enforcement } = createGuardedFixture(ASK);
  const authorizeCall = () =>
    enforcement.authorizeCall({ conversationId: 'chat' }, { toolName: 'pay', toolArgs: {} });
  await enforcement.approve((await authorizeCall()).requestId, 'approver');
  await disableAgent(enforcement.store, STOP);
  expect((await authorizeCall()).error.result.rule).toBe('disabled');
  await enableAgent(enforcement.store, STOP);
  expect((await authorizeCall()).decision).toBe('allow');
  expect((await authorizeCall()).decision).toBe('escalate');
});

it('holds an edited call if the stop begins after its run was resumed', async () => {
  const [store, rules] = [memoryStore(), []];
  const options = { store, onDecision: ({ rule }) => rules.push(rule) };
  const { enforcement, queue } = createGuardedFixture({ ...ASK, onEscalate: 'pause' }, options);
  const call = {
    toolName: 'pay',
    toolArgs: { amount: 9 },
    canPause: true,
    parseEdit: (args) => args,
  };
  const paused = enforcement.startRun();
  await paused.decide(call);
  const { runId, requests } = await paused.save(null);
  await queue.approve(requests[0].id, 'approver', undefined, { toolArgs: { amount: 5 } });
  const { run } = await enforcement.resumeRun(runId);
  await disableAgent(store, STOP);
  const deciding = run.decide(call);
  await vi.waitUntil(() => rules.includes('disabled'), 20_000);
  await enableAgent(store, STOP);
  expect((await deciding).call.action.toolArgs).toEqual({ amount: 5 });
});
