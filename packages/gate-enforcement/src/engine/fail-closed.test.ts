import { memoryStore } from '@guarded-agents/gate-core';
import { describe, expect, it, vi } from 'vitest';
import {
  getCallOutcome,
  createGuardedFixture,
  createRemoteStore,
} from '../test-support/guarded-fixture.ts';
import { useEventLoopClock } from '../test-support/event-loop-clock.ts';

describe.each([
  ['the default store', () => ({})],
  ['onDecision', () => ({ onDecision() {} })],
  ['a store that was given', () => ({ store: memoryStore() })],
  ['a remote store', () => ({ store: createRemoteStore() })],
])('a call that every check allows, with %s', (_name, options) => {
  const createWithPrecondition = (check, policy = {}) => {
    const precondition = () => (check(), true);
    return createGuardedFixture(policy, { ...options(), contracts: { pay: { precondition } } });
  };

  it('is a step, with its outcome', async () => {
    const { enforcement, createTool } = createGuardedFixture({}, options());
    const pay = createTool('pay');
    const state = await enforcement.withRun(undefined, async () => {
      await pay({ amount: 5 });
      return enforcement.state;
    });
    expect(state).toMatchObject({
      stepCount: 1,
      toolHistory: [{ toolName: 'pay', toolArgs: { amount: 5 }, outcome: 'succeeded' }],
    });
  });

  it('does not run if a check terminated the agent', async () => {
    const { enforcement, createTool, executions } = createWithPrecondition(
      () => void enforcement.close(),
    );
    expect(await getCallOutcome(() => createTool('pay')({}))).toBe('monitor/terminated');
    expect(executions).toEqual([]);
  });

  it('is not admitted if a check aborted it', async () => {
    const controller = new AbortController();
    const { enforcement } = createWithPrecondition(() => controller.abort());
    const { signal } = controller;
    expect(await getCallOutcome(enforcement.beforeCall('pay', {}, { signal }))).toBe('dfa/aborted');
    expect(enforcement.state.stepCount).toBe(0);
  });

  it('does not run if a check changed its arguments', async () => {
    const args = { amount: 5 };
    const { createTool, executions } = createWithPrecondition(() => (args.amount = 5000));
    expect(await getCallOutcome(() => createTool('pay')(args))).toBe('monitor/changed');
    expect(executions).toEqual([]);
  });

  it('is evaluated again if a check used up the last step', async () => {
    const inner = [];
    const { createTool, executions } = createWithPrecondition(
      () => (inner[0] ??= getCallOutcome(() => lookUp({}))),
      {
        profile: { resourceBudget: { maxSteps: 1 } },
      },
    );
    const lookUp = createTool('look_up');
    expect(await getCallOutcome(() => createTool('pay')({}))).toBe('dfa/maxSteps');
    expect(await Promise.all(inner)).toEqual(['ran']);
    expect(executions).toEqual([['look_up', {}]]);
  });

  describe.each([
    ['throws', () => Promise.reject(new Error('broken'))],
    ['throws at once', () => JSON.parse('broken')],
    ['hangs', () => new Promise(() => {})],
    ['gives an unknown answer', () => ({ decision: 'allow' })],
  ])('but for one that %s,', (_fault, check) => {
    const createWithContract = (contract) =>
      createGuardedFixture(
        { checkTimeoutSeconds: 0.2 },
        { ...options(), contracts: { pay: contract } },
      );

    it('does not run', async () => {
      useEventLoopClock();
      const { createTool, executions } = createWithContract({ precondition: check });
      expect(await getCallOutcome(() => createTool('pay')({}))).toMatch(/^(?:contracts|monitor)\//);
      expect(executions).toEqual([]);
    });

    it('has its result withheld', async () => {
      useEventLoopClock();
      const { createTool, executions } = createWithContract({ postcondition: check });
      expect(await getCallOutcome(() => createTool('pay')({}))).toMatch(/^postcondition\//);
      expect(executions).toEqual([['pay', {}]]);
    });
  });

  it('is charged its cost', async () => {
    const policy = {
      profile: { resourceBudget: { maxCostUsd: 1 } },
      tools: { pay: { costUsd: 1 } },
    };
    const { createTool, executions } = createGuardedFixture(policy, options());
    const pay = createTool('pay');
    const outcomes = await Promise.all([
      getCallOutcome(() => pay({ n: 1 })),
      getCallOutcome(() => pay({ n: 2 })),
    ]);
    expect(outcomes).toEqual(['ran', 'dfa/maxCostUsd']);
    expect(executions).toEqual([['pay', { n: 1 }]]);
  });
});

it('stores what a conversation has read before a handler starts', async () => {
  const { enforcement, createTool } = createGuardedFixture({ enabledChecks: ['flow'] });
  const admit = vi.spyOn(enforcement.store, 'admit');
  const pay = createTool('pay', { handler: () => JSON.stringify(admit.mock.calls) });
  const run = { conversationId: 'thread', intent: 'Pay the rent' };
  expect(await enforcement.withRun(run, () => pay({}))).toContain('Pay the rent');
});
