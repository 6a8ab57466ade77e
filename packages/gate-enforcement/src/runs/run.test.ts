import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { memoryStore } from '@guarded-agents/gate-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AdapterError, GateTimeoutError, pauseOf } from '../index.ts';
import {
  getCallOutcome,
  createGuardedFixture,
  createRemoteStore,
} from '../test-support/guarded-fixture.ts';
import { useEventLoopClock } from '../test-support/event-loop-clock.ts';

const ordered = { tools: { refund: { after: ['lookup'] } } };

describe('a run', () => {
  it('goes through its phases, and refuses what is left over from it', async () => {
    const { createTool, enforcement } = createGuardedFixture();
    const phases = [enforcement.state.phase];
    const a = createTool('a', { handler: () => phases.push(enforcement.state.phase) });
    const result = await enforcement.withRun({ context: { plan: 'gold' } }, async () => {
      phases.push(enforcement.state.phase);
      await a();
      phases.push(enforcement.state.phase);
      return { leftover: sleep(1).then(() => getCallOutcome(a)) };
    });
    expect(phases).toEqual(['IDLE', 'PLANNING', 'ACTING', 'OBSERVING']);
    expect(await result.leftover).toBe('dfa/phase');
    expect(enforcement.getStateByResult(result)).toMatchObject({
      phase: 'ANSWERING',
      stepCount: 1,
      context: { plan: 'gold' },
    });
    expect(enforcement.state.stepCount).toBe(0);
  });

  it("never gives another run's state", async () => {
    const { enforcement } = createGuardedFixture();
    const shared = {};
    await enforcement.withRun('one', () => shared);
    await enforcement.withRun('two', () => shared);
    for (const value of [shared, {}, 'text'])
      expect(() => enforcement.getStateByResult(value)).toThrow(AdapterError);
  });

  it('is found from inside the run of another agent', async () => {
    const [outer, inner] = [createGuardedFixture(), createGuardedFixture()];
    const a = outer.createTool('a');
    const result = await outer.enforcement.withRun('one', () =>
      inner.enforcement.withRun('two', async () => [await a()]),
    );
    expect(
      [outer, inner].map(({ enforcement }) => enforcement.getStateByResult(result).stepCount),
    ).toEqual([1, 0]);
  });

  it('can use the default run, one at a time', async () => {
    const { createTool, enforcement } = createGuardedFixture();
    const a = createTool('a');
    await a();
    enforcement.beginRun('first');
    expect(() => enforcement.beginRun('second')).toThrow(AdapterError);
    await a();
    enforcement.finishRun();
    expect([enforcement.state.stepCount, await getCallOutcome(a)]).toEqual([1, 'dfa/phase']);
    enforcement.beginRun('second');
    expect([enforcement.state.stepCount, await getCallOutcome(a)]).toEqual([0, 'ran']);
  });

  it('times out, but not while it waits for an approver', async () => {
    useEventLoopClock();
    const { createTool, executions, enforcement, queue, waitForRequest } = createGuardedFixture({
      timeoutSeconds: 0.5,
      tools: { pay: { askWhen: 'always' } },
    });
    const pay = createTool('pay');
    const run = enforcement
      .withRun('pay', () => pay().then(() => new Promise(() => {})))
      .catch((error) => error);
    const { id } = await waitForRequest();
    await vi.advanceTimersByTimeAsync(700);
    await queue.approve(id, 'finance-lead');
    expect(await run).toBeInstanceOf(GateTimeoutError);
    expect(executions.length).toBe(1);
  });

  it.each([{ userID: 'one' }, { tenantId: '' }, { userId: 7 }])(
    'refuses the identity %j',
    async (identity) => {
      await expect(createGuardedFixture().enforcement.withRun(identity, () => 1)).rejects.toThrow(
        'run.',
      );
    },
  );

  it('quotes no field of an object that was passed as an id', async () => {
    const running = createGuardedFixture().enforcement.withRun({ userId: { pin: 4711 } }, () => 1);
    await expect(running).rejects.toThrow(/Expected a non-empty string; received \[Object\]\.$/);
  });
});

describe.each([memoryStore, createRemoteStore])('a conversation on %o', (makeStore) => {
  it('carries over to later runs and processes, for the same tenant and user alone', async () => {
    const store = makeStore();
    const [first, second] = [
      createGuardedFixture(ordered, { store }),
      createGuardedFixture(ordered, { store }),
    ];
    const refund = second.createTool('refund');
    const who = { conversationId: 'thread', userId: 'one' };
    const tryRefund = (identity) => getCallOutcome(second.enforcement.withRun(identity, refund));
    await expect(
      first.enforcement.withRun(
        who,
        first.createTool('lookup', { handler: () => Promise.reject(new Error('down')) }),
      ),
    ).rejects.toThrow('down');
    expect(await tryRefund(who)).toBe('dfa/after');
    await first.enforcement.withRun(who, first.createTool('lookup'));
    expect(await tryRefund(who)).toBe('ran');
    for (const other of [
      { userId: 'two' },
      { tenantId: 'other' },
      { conversationId: 'other' },
      { conversationId: undefined },
    ]) {
      expect(await tryRefund({ ...who, ...other })).toBe('dfa/after');
    }
  });

  it('is recognised without an id by the results that were recorded', async () => {
    const { enforcement, createTool } = createGuardedFixture(ordered, { store: makeStore() });
    const refund = createTool('refund');
    await enforcement.withRun({ userId: 'one' }, async () => {
      await enforcement.afterCall(
        await enforcement.beforeCall('lookup', {}, { callId: 'call-1' }),
        { id: 7 },
      );
      enforcement.run.link('response-1');
    });
    const after = (userId, item) =>
      getCallOutcome(
        enforcement.withRun({ userId }, () => (enforcement.run.read([item]), refund())),
      );
    const result = { role: 'tool', callId: 'call-1', output: '{"id":7}' };
    expect(await after('one', result)).toBe('ran');
    expect(await after('one', { role: 'provider', id: 'response-1' })).toBe('ran');
    expect(await after('two', result)).toBe('dfa/after');
    expect(await after('one', { ...result, output: '{"id":8}' })).toBe('dfa/after');
    expect(await after('one', { role: 'provider', id: 'response-2' })).toBe('dfa/after');
  });
});

describe('a paused run', () => {
  const request = { toolName: 'refund', toolArgs: { amount: 5 }, callId: 'call-2', canPause: true };
  const policy = {
    onEscalate: 'pause',
    tools: { refund: { after: ['lookup'], askWhen: 'always' } },
  };

  async function paused() {
    const store = createRemoteStore();
    const { enforcement, createTool, queue } = createGuardedFixture(policy, { store });
    const run = enforcement.startRun({ userId: 'one' });
    const result = await run.complete(async () => {
      await createTool('lookup')();
      expect((await run.decide(request)).type).toBe('paused');
      await run.save({ turn: 2 });
      return {};
    });
    const { runId, requests } = pauseOf(result);
    return {
      runId,
      queue,
      requestId: requests[0].id,
      restart: (current = policy) => createGuardedFixture(current, { store }).enforcement,
    };
  }

  it('has only the time that it had left', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => vi.useRealTimers());
    const { enforcement, queue } = createGuardedFixture(
      { ...policy, tools: { refund: { askWhen: 'always' } }, timeoutSeconds: 60 },
      { store: memoryStore() },
    );
    const first = enforcement.startRun();
    vi.advanceTimersByTime(40_000);
    await first.decide(request);
    const { runId, requests } = await first.save({});
    await first.finish();
    vi.advanceTimersByTime(100_000);
    await queue.approve(requests[0].id, 'finance-lead');

    const { run } = await enforcement.resumeRun(runId);
    vi.advanceTimersByTime(19_999);
    expect(run.finished).toBe(false);
    vi.advanceTimersByTime(1);
    expect(run.signal.reason).toBeInstanceOf(GateTimeoutError);
    expect((await run.decide(request)).type).toBe('refused');
  });

  it('comes back in one process only, with its state', async () => {
    const { runId, queue, requestId, restart } = await paused();
    expect(await restart().resumable()).toEqual([]);
    await queue.approve(requestId, 'finance-lead');
    expect(await restart().resumable()).toEqual([runId]);
    const claims = await Promise.allSettled([1, 2, 3].map(() => restart().resumeRun(runId)));
    const [
      {
        value: { run, framework },
      },
      ...others
    ] = claims.filter(({ status }) => status === 'fulfilled');
    expect([others, framework, run.state.stepCount, run.state.userId]).toEqual([
      [],
      { turn: 2 },
      1,
      'one',
    ]);
    expect((await run.decide(request)).type).toBe('admitted');
    await expect(restart().resumeRun(runId)).rejects.toThrow('already resumed');
  });

  it('stays with its approvers when the policy stops asking', async () => {
    const { runId, queue, requestId, restart } = await paused();
    const { run } = await restart({ onEscalate: 'pause' }).resumeRun(runId);
    expect((await run.decide(request)).type).toBe('paused');
    await queue.reject(requestId, 'finance-lead');
    expect((await run.decide(request)).error).toMatchObject({ stage: 'hitl', requestId });
  });

  it('can be resumed again after a failure that admitted nothing', async () => {
    const { runId, queue, requestId, restart } = await paused();
    await queue.approve(requestId, 'finance-lead');
    const { run } = await restart().resumeRun(runId);
    await expect(run.complete(() => Promise.reject(new Error('no model')))).rejects.toThrow(
      'no model',
    );
    expect(await restart().resumable()).toEqual([runId]);
  });
});

describe('a reply with no call, on a remote store', () => {
  const asked = { role: 'user', text: 'Hello' } as const;
  const FLOW = { enabledChecks: ['flow'], tools: { send: { effect: 'send', targets: ['to'] } } };

  it.each([
    ['is trusted in the next turn', {}, [], 'ran'],
    ['is untrusted for another user', { userId: 'other' }, [], 'hitl'],
    ['is untrusted after untrusted input', {}, [{ role: 'unknown', origin: 'a page' }], 'hitl'],
  ])('%s', async (_, identity, alsoRead, expected) => {
    const { createTool, enforcement } = createGuardedFixture(FLOW, {
      store: createRemoteStore(),
      approvalQueue: undefined,
    });
    await enforcement.withRun(identity, () => {
      enforcement.run.read([asked, ...alsoRead]);
      enforcement.run.replied('Hi');
    });
    const ending = await enforcement.withRun({}, () => {
      enforcement.run.read([asked, { role: 'assistant', text: 'Hi' }]);
      return getCallOutcome(createTool('send')({ to: 'new@example.com' }));
    });
    expect(ending).toContain(expected);
  });
});

describe("a timed run's signal", () => {
  const { enforcement } = createGuardedFixture({ timeoutSeconds: 600 });

  it.each(['finished', 'aborted'])(
    'is let go once the run has %s, whoever listens',
    async (end) => {
      setFlagsFromString('--expose-gc');
      const collect = runInNewContext('gc');
      const caller = new AbortController();
      const held = await (async () => {
        const run = enforcement.startRun({}, { signal: caller.signal });
        run.signal.addEventListener('abort', () => {});
        if (end === 'aborted') caller.abort('stop');
        expect(run.signal.reason).toBe(end === 'aborted' ? 'stop' : undefined);
        await run.finish();
        return new WeakRef(run.signal);
      })();
      await enforcement.startRun().finish();
      await vi.waitFor(() => {
        collect();
        expect(held.deref() === undefined).toBe(true);
      }, 20_000);
    },
  );

  it("passes the caller's abort to a handler that outlasts the run", async () => {
    const caller = new AbortController();
    const run = enforcement.startRun({}, { signal: caller.signal });
    expect((await run.decide({ toolName: 'lookup', toolArgs: {} })).type).toBe('admitted');
    await run.finish();
    caller.abort('stop');
    expect(run.signal.reason).toBe('stop');
  });
});
