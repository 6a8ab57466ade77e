import { ConfigError, GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { describe, expect, it, vi } from 'vitest';
import { AdapterError, installToolGuard, ToolEnforcement } from '../index.ts';
import {
  getCallOutcome,
  createGuardedFixture,
  createRemoteStore,
} from '../test-support/guarded-fixture.ts';
import { useEventLoopClock } from '../test-support/event-loop-clock.ts';

const asks = { tools: { pay: { askWhen: 'always' } } };
const count = (fates, which) => fates.filter((each) => each === which).length;

describe('budgets', () => {
  it.each([
    ['in memory', () => ({})],
    [
      'behind an asynchronous check',
      () => ({ contracts: { a: { precondition: async () => true } } }),
    ],
    ['on an asynchronous store', () => ({ store: createRemoteStore() })],
  ])('hold for parallel calls %s', async (_where, options) => {
    const { createTool, executions, enforcement } = createGuardedFixture(
      { profile: { resourceBudget: { maxSteps: 5 } } },
      options(),
    );
    const a = createTool('a');
    const fates = await enforcement.withRun('go', () =>
      Promise.all(Array.from({ length: 20 }, (_, n) => getCallOutcome(a({ n })))),
    );
    expect([executions.length, count(fates, 'dfa/maxSteps')]).toEqual([5, 15]);
  });

  it('add up cost exactly', async () => {
    const a = createGuardedFixture({
      profile: { resourceBudget: { maxCostUsd: 0.3 } },
      tools: { a: { costUsd: 0.1 } },
    }).createTool('a');
    expect([
      await getCallOutcome(a),
      await getCallOutcome(a),
      await getCallOutcome(a),
      await getCallOutcome(a),
    ]).toEqual(['ran', 'ran', 'ran', 'dfa/maxCostUsd']);
  });

  it.each([
    ['r1 r1 r1', 2],
    ['r1 r2 r1 r2 r1', 4],
    ['r1 r2 r3 r4', -1],
    ['r1 r1 w1 r1 r1', -1],
    ['w1 r1 w1 r2 w1', 4],
    ['w1 w1 w2 w1', -1],
  ])('see a loop in %s at index %i', async (calls, index) => {
    const { createTool } = createGuardedFixture({
      profile: { resourceBudget: { maxLoopsPerPhase: 2 } },
      tools: { r: { effect: 'read' } },
    });
    const tools = { r: createTool('r'), w: createTool('w') };
    const fates = [];
    for (const [name, n] of calls.split(' ')) fates.push(await getCallOutcome(tools[name]({ n })));
    expect(fates.indexOf('dfa/maxLoopsPerPhase')).toBe(index);
  });
});

describe('arguments', () => {
  const nested = (depth) => Array.from({ length: depth - 1 }).reduce((inner) => ({ inner }), {});
  const cycle = {};
  cycle.self = cycle;

  it('are refused beyond their limits, and pass just below', async () => {
    const a = createGuardedFixture().createTool('a');
    for (const args of [
      nested(101),
      nested(100_000),
      cycle,
      { text: 'x'.repeat(32_000_001) },
      { list: Array.from({ length: 1_000_001 }) },
    ]) {
      expect(await getCallOutcome(a(args))).toBe('monitor/size');
    }
    for (const args of [nested(100), { text: 'x'.repeat(31_000_000) }])
      expect(await getCallOutcome(a(args))).toBe('ran');
  });

  it('cannot be changed by a stage', async () => {
    const precondition = ({ toolArgs }) => Boolean((toolArgs.order.amount = 1));
    const args = { order: { amount: 900 } };
    expect(
      await getCallOutcome(
        createGuardedFixture({}, { contracts: { a: { precondition } } }).createTool('a')(args),
      ),
    ).toBe('contracts/error');
    expect(args.order.amount).toBe(900);
  });

  const capped = { tools: { pay: { args: { amount: { type: 'number', maximum: 100 } } } } };

  it('reach the handler before their caller can reuse them', async () => {
    const paid = [];
    const pay = createGuardedFixture(capped).createTool('pay', {
      handler: ({ amount }) => paid.push(amount),
    });
    const args = {};
    await Promise.all(
      [5, 5000].map((amount) => getCallOutcome(pay(Object.assign(args, { amount })))),
    );
    expect(paid).toEqual([5]);
  });

  it.each(['function', 'generator'])(
    'do not reach a %s if they changed at any moment',
    async (kind) => {
      const [paid, fates] = [new Set(), new Set()];
      const handlers = {
        function: ({ amount }) => paid.add(amount),
        async *generator(args) {
          yield paid.add(args.amount);
        },
      };
      for (let ticks = 0; ticks < 40; ticks++) {
        const { enforcement } = createGuardedFixture(capped, {
          contracts: { pay: { precondition: async () => true } },
        });
        const args = { amount: 5 };
        const output = installToolGuard(
          { name: 'pay', execute: handlers[kind] },
          enforcement,
        ).execute(args);
        const call = getCallOutcome(kind === 'generator' ? output.next() : output);
        for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
        args.amount = 5000;
        fates.add(await call);
      }
      expect([[...paid], [...fates]]).toEqual([[5], ['monitor/changed', 'ran']]);
    },
  );

  it('do not run if a field of an instance in them changed after approvers saw it', async () => {
    const { createTool, executions, queue, waitForRequest } = createGuardedFixture(asks);
    const order = new Payment();
    const call = getCallOutcome(createTool('pay')({ order }));
    const { id } = await waitForRequest();
    order.amount = 5000;
    await queue.approve(id, 'finance-lead');
    expect([await call, executions]).toEqual(['monitor/changed', []]);
  });

  it("may hold a live object of the host's, which other calls change", async () => {
    const client = new (class {
      requests = 0;
    })();
    const pay = createGuardedFixture({}, { store: createRemoteStore() }).createTool('pay', {
      handler: () => ++client.requests,
    });
    expect(await Promise.all([1, 2].map((n) => getCallOutcome(pay({ n, client }))))).toEqual([
      'ran',
      'ran',
    ]);
  });

  it('do not run if they cannot be compared with their copy', async () => {
    const { createTool, executions } = createGuardedFixture();
    let reads = 0;
    const args = {
      get amount() {
        if (reads++ > 0) throw new Error('Read twice.');
        return 5;
      },
    };
    expect([await getCallOutcome(createTool('pay')(args)), executions]).toEqual([
      'monitor/changed',
      [],
    ]);
  });

  it('are only reported if they changed in shadow mode', async () => {
    const seen = [];
    const onDecision = ({ rule, enforced }) => seen.push([rule, enforced]);
    const { createTool } = createGuardedFixture(
      { mode: 'shadow' },
      { store: createRemoteStore(), onDecision },
    );
    const args = { amount: 5 };
    const call = getCallOutcome(createTool('pay')(args));
    args.amount = 6;
    expect([await call, seen.at(-1)]).toEqual(['ran', ['changed', 'allow']]);
  });

  it('of any kind run if they did not change', async () => {
    const client = new (class {
      self = this;
    })();
    const odd = [NaN, new Date(NaN), Buffer.from('a'), new URL('https://example.com'), 5n, client];
    const bare = Object.assign(Object.create(null), { a: 1 });
    const args = {
      odd,
      bare,
      heir: Object.create(bare),
      map: new Map([[bare, new Set([bare])]]),
      ...JSON.parse('{"__proto__":1}'),
    };
    expect(
      await getCallOutcome(
        createGuardedFixture({}, { store: createRemoteStore() }).createTool('pay')(args),
      ),
    ).toBe('ran');
  });

  class Payment {
    amount = 5;
  }
  describe.each([
    ['a nested value', () => ({ order: { amount: 5 } }), (args) => (args.order.amount = 5000)],
    ['a value', () => ({ amount: 5 }), (args) => (args.amount = 5000)],
    ['a new key', () => ({ amount: 5 }), (args) => (args.to = 'other')],
    ['a removed key', () => ({ amount: 5, to: undefined }), (args) => delete args.to],
    ['a list', () => ({ to: ['a'] }), (args) => args.to.push('b')],
    ['a date', () => ({ on: new Date(0) }), (args) => args.on.setTime(1)],
    ['a field of an instance', () => new Payment(), (args) => (args.amount = 5000)],
    ['a new field of an instance', () => new Payment(), (args) => (args.to = 'other')],
    ['an instance', () => ({ order: new Payment() }), (args) => (args.order = new Payment())],
  ])('do not run if %s changed', (_what, make, change) => {
    it('while an approver was asked', async () => {
      const { createTool, executions, queue, waitForRequest } = createGuardedFixture(asks);
      const args = make();
      const call = getCallOutcome(createTool('pay')(args));
      const { id } = await waitForRequest();
      change(args);
      await queue.approve(id, 'finance-lead');
      expect([await call, executions]).toEqual(['monitor/changed', []]);
    });

    it.each([
      ['a check', () => ({ contracts: { pay: { precondition: async () => true } } })],
      ['the store', () => ({ store: createRemoteStore() })],
    ])('while %s was awaited', async (_who, options) => {
      const { createTool, executions } = createGuardedFixture({}, options());
      const [pay, args] = [createTool('pay'), make()];
      const calls = [getCallOutcome(pay(args)), getCallOutcome(pay(make()))];
      change(args);
      expect([await Promise.all(calls), executions]).toEqual([
        ['monitor/changed', 'ran'],
        [['pay', make()]],
      ]);
    });
  });
});

describe('an escalation', () => {
  it('is a refusal with no queue', async () => {
    const { createTool, enforcement } = createGuardedFixture(asks, { approvalQueue: undefined });
    expect(await getCallOutcome(createTool('pay'))).toBe('hitl/no-queue');
    await expect(enforcement.approve('id', 'finance-lead')).rejects.toThrow(AdapterError);
    await expect(createGuardedFixture().enforcement.approve('id', 'finance-lead')).rejects.toThrow(
      AdapterError,
    );
  });

  it('is evaluated again on the current state', async () => {
    let open = true;
    const { createTool, executions, queue, waitForRequest } = createGuardedFixture(asks, {
      contracts: { pay: { precondition: () => open } },
    });
    const call = getCallOutcome(createTool('pay'));
    const { id } = await waitForRequest();
    open = false;
    await queue.approve(id, 'finance-lead');
    expect([await call, executions]).toEqual(['contracts/precondition', []]);
  });

  it('asks again only about a new finding', async () => {
    const { createTool, executions, queue, waitForRequest } = createGuardedFixture({
      ...asks,
      barriers: { calls: { count: '*', max: 1, onBreach: 'escalate' } },
    });
    const call = getCallOutcome(createTool('pay'));
    const first = await waitForRequest();
    await createTool('other')();
    await queue.approve(first.id, 'finance-lead');
    const second = await waitForRequest();
    expect([second.findings.map(({ stage }) => stage), executions.length]).toEqual([
      ['barriers', 'contracts'],
      1,
    ]);
    await queue.approve(second.id, 'finance-lead');
    expect(await call).toBe('ran');
  });

  it('is cancelled by close', async () => {
    const { createTool, enforcement, queue, waitForRequest } = createGuardedFixture(asks);
    const call = getCallOutcome(createTool('pay'));
    await waitForRequest();
    await enforcement.close();
    expect([await call, await getCallOutcome(createTool('other')), await queue.pending()]).toEqual([
      'monitor/terminated',
      'monitor/terminated',
      [],
    ]);
  });

  it('is refused under notRequester in a run with no user', async () => {
    expect(
      await getCallOutcome(
        createGuardedFixture({
          tools: { pay: { askWhen: 'always', approvers: { notRequester: true } } },
        }).createTool('pay'),
      ),
    ).toBe('hitl/notRequester');
  });
});

describe('a failure', () => {
  it.each([
    ['fails', 'monitor/store'],
    ['hangs', 'monitor/timeout'],
  ])('of a store that %s refuses calls until it is back', async (failure, expected) => {
    useEventLoopClock();
    const store = createRemoteStore();
    const { createTool, executions } = createGuardedFixture(
      { checkTimeoutSeconds: 0.5 },
      { store },
    );
    const a = createTool('a');
    store.failure = failure;
    expect([await getCallOutcome(a), executions]).toEqual([expected, []]);
    store.failure = undefined;
    expect(await getCallOutcome(a)).toBe('ran');
  });

  it('of the monitor itself propagates unchanged', async () => {
    const { createTool, executions, enforcement } = createGuardedFixture();
    const failure = new Error('broken monitor');
    vi.spyOn(enforcement.monitor, 'validateAction').mockImplementation(() => {
      throw failure;
    });
    await expect(createTool('a')()).rejects.toBe(failure);
    expect(executions).toEqual([]);
  });
});

describe('shadow mode', () => {
  it('reports what it would have done, and does none of it', async () => {
    const events = [];
    const { createTool, queue } = createGuardedFixture(
      { ...asks, mode: 'shadow', profile: { allowedTools: ['pay', 'read'] } },
      {
        onDecision: (event) => events.push(event),
        contracts: { read: { postcondition: () => false } },
      },
    );
    for (const name of ['wipe', 'pay', 'read'])
      expect(await createTool(name)({ n: 1 })).toBe('done');
    expect(
      events.map(({ toolName, decision, enforced }) => `${toolName} ${decision} ${enforced}`),
    ).toEqual(['wipe block allow', 'pay escalate allow', 'read allow allow', 'read block allow']);
    expect(await queue.pending()).toEqual([]);
  });

  it('for one check leaves the others enforced, and is not held up by it', async () => {
    useEventLoopClock();
    const { createTool } = createGuardedFixture(
      {
        mode: { contracts: 'shadow' },
        checkTimeoutSeconds: 0.2,
        barriers: { once: { count: 'a', max: 1 } },
      },
      { onDecision() {}, contracts: { a: { precondition: () => new Promise(() => {}) } } },
    );
    const a = createTool('a');
    expect([await getCallOutcome(a), await getCallOutcome(a)]).toEqual(['ran', 'barriers/once']);
  });
});

it.each([
  [{ mode: 'shadow' }, {}, 'onDecision'],
  [{ onEscalate: 'pause' }, {}, 'needs a store'],
  [{ barriers: { b: { count: 'a', max: 1, per: 'tenant' } } }, {}, 'barriers.b.per'],
  [
    {},
    { store: memoryStore(), approvalQueue: new ApprovalQueue({ store: memoryStore() }) },
    'same store',
  ],
  [{}, { approvalQeue: {} }, 'Did you mean "approvalQueue"'],
  [{}, { store: Promise.resolve() }, 'await'],
])('refuses the policy %j with unfit options (%#)', (policy, options, words) => {
  expect(() => createGuardedFixture(policy, options)).toThrow(words);
});

it('refuses a monitor that was made for another policy', () => {
  const config = (allowedTools) => ({ agentProfile: { agentId: 'support', allowedTools } });
  expect(new ToolEnforcement(new GateMonitor(config(['a'])), config(['a'])).policy.tenantId).toBe(
    'default',
  );
  expect(() => new ToolEnforcement(new GateMonitor(config(['*'])), config(['a']))).toThrow(
    ConfigError,
  );
});
