import { memoryStore } from '@guarded-agents/gate-core';
import { describe, expect, it, vi } from 'vitest';
import {
  createGuardedFixture,
  createRemoteStore,
  getCallOutcome,
} from '../test-support/guarded-fixture.ts';

it('stores nothing of a run that one process drives', async () => {
  const store = createRemoteStore();
  const [admit, commit] = [vi.spyOn(store, 'admit'), vi.spyOn(store, 'commit')];
  const { enforcement, createTool } = createGuardedFixture({}, { store });
  await enforcement.withRun({ context: { plan: 'gold' } }, () => createTool('pay')({ amount: 5 }));
  expect(admit.mock.calls.map(([{ facts }]) => facts)).toEqual([[]]);
  expect(commit).not.toHaveBeenCalled();
});

it.each([
  ['before its own call holds the lock', 1],
  ['while its own call holds the lock', 2],
])('holds parallel calls from a check to their budget, %s', async (_case, evaluationNumber) => {
  let evaluationCount = 0;
  let outcomes;
  const precondition = async () => {
    evaluationCount++;
    // An admission makes the first evaluation stale, so the second one runs under the lock.
    if (evaluationCount < evaluationNumber) await fixture.createTool('log')({});
    if (evaluationCount === evaluationNumber)
      outcomes = await Promise.all([1, 2, 3].map((id) => getCallOutcome(lookUp({ id }))));
    return true;
  };
  const fixture = createGuardedFixture(
    { barriers: { lookups: { count: ['look_up'], max: 1 } } },
    { store: createRemoteStore(), contracts: { pay: { precondition } } },
  );
  const lookUp = fixture.createTool('look_up');
  await fixture.enforcement.withRun({}, () => fixture.createTool('pay')({}));
  expect(outcomes.filter((outcome) => outcome === 'ran')).toHaveLength(1);
  expect(fixture.executions.map(([name]) => name).filter((name) => name !== 'log')).toEqual([
    'look_up',
    'pay',
  ]);
});

describe.each([
  ['an asynchronous store', createRemoteStore],
  ['a synchronous store', memoryStore],
])('a call from a check, on %s', (_case, createStore) => {
  const listToolNames = ({ executions }) => executions.map(([name]) => name);

  it('shares a budget with the outer call, even if the check does not await it', async () => {
    let evaluationCount = 0;
    let refund;
    const precondition = async () => {
      if (++evaluationCount === 1) await fixture.createTool('log')({});
      if (evaluationCount === 2) refund = getCallOutcome(fixture.createTool('refund')({}));
      return true;
    };
    const fixture = createGuardedFixture(
      { barriers: { payments: { count: ['pay', 'refund'], max: 1 } } },
      { store: createStore(), contracts: { pay: { precondition } } },
    );
    await fixture.enforcement.withRun({}, async () => {
      await getCallOutcome(fixture.createTool('pay')({}));
      await refund;
    });
    expect(listToolNames(fixture)).toEqual(['log', expect.stringMatching(/pay|refund/)]);
  });

  it.each([
    [2, 'dfa/maxSteps', ['look_up', 'look_up']],
    [3, 'ran', ['look_up', 'look_up', 'pay']],
  ])('counts against a maxSteps of %i', async (maxSteps, expectedOutcome, expectedNames) => {
    const precondition = async () => Boolean(await fixture.createTool('look_up')({}));
    const fixture = createGuardedFixture(
      { profile: { resourceBudget: { maxSteps } } },
      { store: createStore(), contracts: { pay: { precondition } } },
    );
    const outcome = await fixture.enforcement.withRun({}, () =>
      getCallOutcome(fixture.createTool('pay')({})),
    );
    expect([outcome, listToolNames(fixture)]).toEqual([expectedOutcome, expectedNames]);
  });

  it('causes one re-evaluation, even if its own check makes a call', async () => {
    const createContract = (toolName) => ({
      precondition: async () => Boolean(await fixture.createTool(toolName)({})),
    });
    const contracts = { pay: createContract('look_up'), look_up: createContract('log') };
    const fixture = createGuardedFixture(
      { profile: { resourceBudget: { maxSteps: 50 } } },
      { store: createStore(), contracts },
    );
    await fixture.enforcement.withRun({}, () => getCallOutcome(fixture.createTool('pay')({})));
    const evaluation = ['log', 'log', 'look_up'];
    expect(listToolNames(fixture)).toEqual([...evaluation, ...evaluation, 'pay']);
  });
});
