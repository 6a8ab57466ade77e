import { describe, expect, it, vi } from 'vitest';
import { AdapterError, installToolGuard, ToolExecutionBlocked } from '../index.ts';
import {
  getCallOutcome,
  createGuardedFixture,
  createRemoteStore,
} from '../test-support/guarded-fixture.ts';
import { useEventLoopClock } from '../test-support/event-loop-clock.ts';

const clean = {
  contracts: { read: { postcondition: (result) => !String(result).includes('secret') } },
};

describe('a guard', () => {
  it('changes the live tool, and gives its handler the original arguments and this', async () => {
    const { enforcement } = createGuardedFixture();
    class Search {
      name = 'search';
      #calls = [];
      async _run(...args) {
        return this.#calls.push(args) && this.#calls;
      }
    }
    const [tool, args, context] = [
      new Search(),
      { query: 'a', _x: 1, config: 2 },
      { signal: undefined },
    ];
    expect(installToolGuard(tool, enforcement)).toBe(tool);
    const [[first, second]] = await tool._run(args, context);
    expect(first).toBe(args);
    expect(second).toBe(context);
    expect(enforcement.state).toMatchObject({
      phase: 'OBSERVING',
      stepCount: 1,
      toolHistory: [{ toolName: 'search', toolArgs: args }],
    });
  });

  it('is installed once, and for one enforcement', async () => {
    const { enforcement } = createGuardedFixture();
    const tool = installToolGuard(
      installToolGuard({ name: 'a', run: async () => 1 }, enforcement),
      enforcement,
    );
    await tool.run();
    expect(enforcement.state.stepCount).toBe(1);
    expect(() => installToolGuard(tool, createGuardedFixture().enforcement)).toThrow(AdapterError);
  });

  it('decides once when one method hands its arguments to another, and again when they differ', async () => {
    const { enforcement } = createGuardedFixture({
      tools: { pay: { args: { amount: { maximum: 10 } } } },
    });
    const tool = {
      name: 'pay',
      _run: ({ amount }) => amount,
      _arun(args) {
        return this._run(args.doubled ? { amount: args.amount * 2 } : args);
      },
    };
    installToolGuard(tool, enforcement);
    expect([await tool._arun({ amount: 8 }), enforcement.state.stepCount]).toEqual([8, 1]);
    expect(await getCallOutcome(tool._arun({ amount: 8, doubled: true }))).toBe('contracts/args');
    expect(await getCallOutcome(tool._run({ amount: 11 }))).toBe('contracts/args');
  });

  it.each([
    [{ run() {} }],
    [{ name: 'a', perform() {} }],
    [Object.freeze({ name: 'a', run() {} })],
    [
      {
        name: 'a',
        *run() {
          yield 1;
        },
      },
    ],
    [function bare() {}],
  ])('refuses a tool that it cannot guard (%#)', (tool) => {
    expect(() => installToolGuard(tool, createGuardedFixture().enforcement)).toThrow(AdapterError);
  });

  it('throws a refusal before the handler, and counts no step', async () => {
    const { createTool, executions, enforcement } = createGuardedFixture({
      profile: { allowedTools: ['search'] },
    });
    const error = await createTool('wipe')({}).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ToolExecutionBlocked);
    expect(error).toMatchObject({
      toolName: 'wipe',
      stage: 'privilege',
      postExecution: false,
      result: { decision: 'block' },
    });
    expect([executions, enforcement.state.stepCount]).toEqual([[], 0]);
  });

  it('answers with the refusal under respond, but only inside a run', async () => {
    const { createTool, enforcement } = createGuardedFixture({
      onBlock: 'respond',
      profile: { allowedTools: [] },
    });
    const wipe = createTool('wipe');
    expect(await enforcement.withRun('clean up', wipe)).toContain(
      'GATE refused the call to "wipe"',
    );
    expect(await getCallOutcome(wipe)).toBe('privilege/allowedTools');
  });

  it('withholds a result, and each chunk of a streamed one', async () => {
    const { enforcement } = createGuardedFixture({}, clean);
    const plain = installToolGuard({ name: 'read', run: () => 'secret' }, enforcement);
    await expect(plain.run()).rejects.toMatchObject({
      stage: 'postcondition',
      postExecution: true,
    });

    const made = [];
    const stream = installToolGuard(
      {
        name: 'read',
        async *run() {
          for (const chunk of ['a', 'secret', 'b']) yield (made.push(chunk), chunk);
        },
      },
      enforcement,
    );
    const seen = [];
    expect(
      await getCallOutcome(async () => {
        for await (const chunk of stream.run()) seen.push(chunk);
      }),
    ).toBe('postcondition/postcondition');
    expect([seen, made]).toEqual([['a'], ['a', 'secret']]);
    expect(enforcement.state.toolHistory.map(({ outcome }) => outcome)).toEqual([
      'withheld',
      'withheld',
    ]);
  });

  it("passes a handler's error on unchanged", async () => {
    const failure = new Error('no such order');
    const { createTool, enforcement } = createGuardedFixture();
    await expect(createTool('a', { handler: () => Promise.reject(failure) })()).rejects.toBe(
      failure,
    );
    expect(enforcement.state.toolHistory[0].outcome).toBe('failed');
  });
});

describe('a sync guard', () => {
  it('returns and throws without a promise', () => {
    const { createTool } = createGuardedFixture({ profile: { allowedTools: ['read'] } }, clean);
    const read = createTool('read', { sync: true, handler: (text) => text });
    expect(read('plain')).toBe('plain');
    expect(() => read('secret')).toThrow(expect.objectContaining({ postExecution: true }));
    expect(createTool('wipe', { sync: true })).toThrow(ToolExecutionBlocked);
  });

  it('creates one request, and passes the same call once after approval', async () => {
    const { createTool, executions, enforcement, queue } = createGuardedFixture({
      tools: { pay: { askWhen: 'always' } },
    });
    const pay = createTool('pay', { sync: true });
    const refusal = (amount) => {
      try {
        pay({ amount });
      } catch (error) {
        return error;
      }
    };
    const { stage, requestId } = refusal(5);
    expect([stage, refusal(5).requestId, (await queue.pending()).length]).toEqual([
      'hitl',
      requestId,
      1,
    ]);
    await enforcement.approve(requestId, 'finance-lead');
    expect(refusal(6).stage).toBe('hitl');
    expect(
      await getCallOutcome(
        enforcement.withRun({ userId: 'someone-else' }, () => pay({ amount: 5 })),
      ),
    ).toBe('hitl/pending');
    expect(refusal(5)).toBeUndefined();
    const again = refusal(5);
    expect(again.requestId).not.toBe(requestId);
    await enforcement.reject(again.requestId, 'finance-lead', 'Once is enough.');
    expect(refusal(5).message).toContain('Once is enough.');
    expect(executions).toEqual([['pay', { amount: 5 }]]);
  });

  it('is refused at install with an asynchronous stage or store', () => {
    expect(() =>
      createGuardedFixture({}, { contracts: { a: { precondition: async () => true } } }).createTool(
        'a',
        {
          sync: true,
        },
      ),
    ).toThrow(/contracts stage is asynchronous/);
    expect(() =>
      createGuardedFixture({}, { store: createRemoteStore() }).createTool('a', { sync: true }),
    ).toThrow(/store is asynchronous/);
  });

  it('refuses when a check turns out to need a promise, and admits nothing later', async () => {
    const { createTool, executions, enforcement } = createGuardedFixture(
      {},
      { contracts: { a: { precondition: () => Promise.resolve(true) } } },
    );
    expect(await getCallOutcome(createTool('a', { sync: true }))).toBe('monitor/error');
    await new Promise(setImmediate);
    expect([executions, enforcement.state.stepCount]).toEqual([[], 0]);
  });

  it.each([
    ['precondition', 'monitor/timeout'],
    ['postcondition', 'postcondition/timeout'],
  ])('refuses after a slow %s', async (condition, expected) => {
    useEventLoopClock();
    const slow = () => (vi.advanceTimersByTime(400), true);
    const { createTool } = createGuardedFixture(
      { checkTimeoutSeconds: 0.3 },
      { contracts: { a: { [condition]: slow } } },
    );
    expect(await getCallOutcome(createTool('a', { sync: true }))).toBe(expected);
  });

  it('checks what a promise from the handler resolves to', async () => {
    const { createTool } = createGuardedFixture({}, clean);
    expect(
      await getCallOutcome(
        createTool('read', { sync: true, handler: () => Promise.resolve('secret') }),
      ),
    ).toBe('postcondition/postcondition');
  });
});
