import { memoryStore } from '@guarded-agents/gate-core';
import { expect, it, vi } from 'vitest';
import { createGuardedFixture, createRemoteStore } from '../test-support/guarded-fixture.ts';

const WITHIN_TOTAL = `!history.exists(c, c.toolName == 'lookup' && c.result.id == args.id
  && args.amount + history.filter(r, r.toolName == 'refund' && r.args.id == args.id)
    .map(r, r.args.amount).sum() <= c.result.total)`;
const NO_SECOND_REFUND = "history.exists(c, c.toolName == 'refund' && c.args.id == args.id)";

/** Two enforcements on one store, whose conversation has looked up an order with a total of 150. */
async function createRefundFixture(rule, store = memoryStore(), policy = {}) {
  const tools = { lookup: { trust: 'all' }, refund: { rules: [rule] } };
  const contracts = { refund: { postcondition: (result) => result !== 'confidential' } };
  const [first, second] = [1, 2].map(
    () => createGuardedFixture({ tools, ...policy }, { store, contracts }).enforcement,
  );
  const authorizeCall = (enforcement, runId, toolName, toolArgs) =>
    enforcement.authorizeCall({ conversationId: 'chat', runId }, { toolName, toolArgs });
  const { executionId } = await authorizeCall(first, 'run-1', 'lookup', {});
  await first.completeCall(executionId, { result: { id: 'A', total: 150 } });
  return {
    enforcement: first,
    authorizeRefund: (amount) => authorizeCall(first, 'run-1', 'refund', { id: 'A', amount }),
    decideInOtherRun: async (amount) =>
      (await authorizeCall(second, 'run-2', 'refund', { id: 'A', amount })).decision,
  };
}

it.each([
  ['is in progress', undefined, 'block'],
  ['succeeded', { result: {} }, 'block'],
  ['had its result withheld', { result: 'confidential' }, 'block'],
  ['threw an error', { error: new Error('Declined.') }, 'allow'],
  ['reported a failure', { result: {}, failed: true, checked: true }, 'allow'],
])('decides a second refund after one in another run that %s', async (_, outcome, expected) => {
  const fixture = await createRefundFixture({ when: NO_SECOND_REFUND, decision: 'block' });
  const { executionId } = await fixture.authorizeRefund(100);
  if (outcome) await fixture.enforcement.completeCall(executionId, outcome);
  expect(await fixture.decideInOtherRun(100)).toBe(expected);
});

it("keeps the sum of sequential and parallel refunds within the order's total", async () => {
  const { enforcement, authorizeRefund, decideInOtherRun } = await createRefundFixture({
    when: WITHIN_TOTAL,
    decision: 'block',
  });
  await enforcement.completeCall((await authorizeRefund(49.9)).executionId, { result: {} });
  const parallel = await Promise.all([decideInOtherRun(100), decideInOtherRun(100)]);
  expect(new Set(parallel)).toEqual(new Set(['allow', 'block']));
  expect((await authorizeRefund(0.11)).decision).toBe('block');
  expect((await authorizeRefund(0.1)).decision).toBe('allow');
});

it("counts a refund once if the store's reply to its completion comes after the timeout", async () => {
  const store = createRemoteStore();
  const rule = { when: WITHIN_TOTAL, decision: 'block' };
  const fixture = await createRefundFixture(rule, store, { checkTimeoutSeconds: 2 });
  const { executionId } = await fixture.authorizeRefund(50);
  const { commit } = store;
  const reply = Promise.withResolvers();
  vi.spyOn(store, 'commit').mockImplementationOnce(async (changes) => {
    await commit(changes);
    return reply.promise;
  });
  await fixture.enforcement.completeCall(executionId, { result: {} });
  reply.resolve('committed');
  expect((await fixture.authorizeRefund(101)).decision).toBe('block');
  expect(await fixture.decideInOtherRun(100)).toBe('allow');
});

it('blocks a call whose effect depends on a call in progress', async () => {
  const fixture = await createRefundFixture({ when: NO_SECOND_REFUND, effect: 'read' });
  const { executionId } = await fixture.authorizeRefund(1);
  expect((await fixture.authorizeRefund(2)).decision).toBe('block');
  await fixture.enforcement.completeCall(executionId, { result: {} });
  expect((await fixture.authorizeRefund(2)).action.notes.effect).toBe('read');
});
