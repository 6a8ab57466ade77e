import { memoryStore } from '@guarded-agents/gate-core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  getCallOutcome,
  createGuardedFixture,
  createRemoteStore,
} from '../test-support/guarded-fixture.ts';

afterEach(() => vi.useRealTimers());

const withBarrier = (limit, store = memoryStore()) =>
  createGuardedFixture({ barriers: { limit } }, { store });
async function runSequentially(call, amounts) {
  const fates = [];
  for (const amount of amounts) fates.push(await getCallOutcome(call({ amount })));
  return fates.map((each) => (each === 'ran' ? 'ran' : 'refused'));
}

describe.each(['run', 'tenant'])('a barrier per %s', (per) => {
  it('adds money exactly', async () => {
    const pay = withBarrier({ sum: 'pay.amount', max: 0.3, per }).createTool('pay');
    expect(await runSequentially(pay, [0.1, 0.25, 0.2, 0.01, 0])).toEqual([
      'ran',
      'refused',
      'ran',
      'refused',
      'ran',
    ]);
  });

  it.each([-5, NaN, -Infinity, '5', null, undefined])(
    'frees nothing for the amount %s',
    async (amount) => {
      const pay = withBarrier({ sum: 'pay.amount', max: 10, per }).createTool('pay');
      expect(await runSequentially(pay, [10, amount, 1])).toEqual(['ran', 'refused', 'refused']);
    },
  );

  it('slides its window', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const send = withBarrier({ count: 'send*', max: 2, window: '1m', per }).createTool('send_mail');
    const fates = [];
    for (const seconds of [0, 40, 19, 2, 1, 39]) {
      vi.advanceTimersByTime(seconds * 1000);
      fates.push(await getCallOutcome(send));
    }
    expect(fates).toEqual(['ran', 'ran', 'barriers/limit', 'ran', 'barriers/limit', 'ran']);
  });

  it('asks when a call takes more than kappa of the margin, and still blocks past the limit', async () => {
    const { createTool, queue, waitForRequest } = withBarrier({
      sum: 'pay.amount',
      max: 100,
      kappa: 0.5,
      per,
    });
    const pay = createTool('pay');
    expect(await runSequentially(pay, [50, 25, 26])).toEqual(['ran', 'ran', 'refused']);
    const call = getCallOutcome(pay({ amount: 13 }));
    const request = await waitForRequest();
    expect(request.reason).toContain('13 of the 25');
    await pay({ amount: 1 });
    await queue.approve(request.id, 'finance-lead');
    expect([await call, await runSequentially(pay, [12])]).toEqual(['ran', ['refused']]);
  });

  it('lets one side of a forbidden combination through, even in parallel', async () => {
    const { createTool, executions } = withBarrier(
      { forbid: ['read_vault', 'send'], per },
      createRemoteStore(),
    );
    const [read, send] = [createTool('read_vault'), createTool('send')];
    await Promise.all([read, send, read, send].map(getCallOutcome));
    expect(executions.map(([name]) => name)).toEqual(['read_vault', 'read_vault']);
  });
});

it('holds a shared limit against racing runs', async () => {
  const { createTool, executions, enforcement } = withBarrier(
    { count: 'a', max: 10, per: 'tenant' },
    createRemoteStore(),
  );
  const a = createTool('a');
  await Promise.all(
    Array.from({ length: 60 }, (_, n) =>
      getCallOutcome(enforcement.withRun({ tenantId: `tenant-${n % 2}` }, a)),
    ),
  );
  expect(executions.length).toBe(20);
});

it('counts each user apart, and blocks in a run with none', async () => {
  const { createTool, enforcement } = withBarrier({ count: 'a', max: 1, per: 'user' });
  const a = createTool('a');
  const fates = [];
  for (const userId of ['one', 'two', 'one', undefined])
    fates.push(await getCallOutcome(enforcement.withRun({ userId }, a)));
  expect(fates).toEqual(['ran', 'ran', 'barriers/limit', 'barriers/limit']);
});

it('stops a run after repeated refusals, whatever onBlock says', async () => {
  const { createTool, executions, enforcement } = createGuardedFixture({
    onBlock: 'respond',
    profile: { allowedTools: ['a'] },
    barriers: { breaker: { refusals: 2 } },
  });
  const [a, wipe] = [createTool('a'), createTool('wipe')];
  const run = enforcement.startRun();
  const ending = await getCallOutcome(
    run.complete(async () => {
      expect(await wipe()).toContain('GATE refused');
      await getCallOutcome(wipe);
      expect(await getCallOutcome(a)).toBe('barriers/breaker');
    }),
  );
  expect([ending, executions, await getCallOutcome(enforcement.withRun('next', a))]).toEqual([
    'barriers/breaker',
    [['a']],
    'ran',
  ]);
});

it.each([
  [{ sum: 'pay.amount' }, 'max: This key is required'],
  [{ sum: 'amount', max: 1 }, 'tool.argument'],
  [{ sum: 'pya.amount', max: 1 }, 'Did you mean "pay"'],
  [{ count: 'pay', sum: 'pay.amount', max: 1 }, 'exactly one'],
  [{ count: 'pay', max: 1, window: 'daily' }, '1d'],
  [{ refusals: 3, per: 'tenant' }, 'no meaning'],
])('refuses the barrier %j', (limit, words) => {
  expect(() =>
    createGuardedFixture({ profile: { allowedTools: ['pay'] }, barriers: { limit } }),
  ).toThrow(words);
});
