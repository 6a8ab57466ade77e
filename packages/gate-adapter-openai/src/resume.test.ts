import { Agent, MemorySession, shellTool, Usage } from '@openai/agents';
import { assistantMessage } from '@openai/agents/testing';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { pauseOf, wrapAgent } from './index.ts';
import {
  createApprovals,
  MODES,
  createPolicy,
  createRecorder,
  resumeRun,
  startRun,
} from './test-support/fixtures.ts';
import { createStatelessModel, createCall, createScriptedModel } from './test-support/scripts.ts';

const PAUSE = { onEscalate: 'pause', tools: { pay: { askWhen: 'always' } } } as const;

/** Each `wrap` simulates a new process on the same store. */
function createFixture(model = createScriptedModel([createCall('find'), createCall('pay')])) {
  const { ran, args, make } = createRecorder();
  const { options, approve, queue } = createApprovals();
  const wrap = (toolOptions = {}, overrides = {}) =>
    wrapAgent(
      new Agent({ name: 'main', model, tools: [make('find'), make('pay', toolOptions)] }),
      createPolicy(['*'], { ...PAUSE, ...overrides }),
      options(),
    );
  return { ran, args, make, options, approve, queue, wrap };
}

/** Another process has no reference to the session of a paused run. */
const forgetSessions = () => globalThis[Symbol.for('guarded-agents.openai/2/sessions')].clear();

const listCallIds = (items, type) =>
  items.filter((item) => item.type === type).map(({ callId }) => callId);
const listResultIds = async (session) =>
  listCallIds(await session.getItems(), 'function_call_result');

describe.each(MODES)('resume (%s)', (mode) => {
  it('pauses again when a deployment adds an argument with a default', async () => {
    const { ran, args, approve, queue, wrap } = createFixture();
    const session = new MemorySession();
    const runId = await approve(await startRun(mode, wrap(), { session }));
    const parameters = z.object({ express: z.boolean().default(true) });
    const paused = await resumeRun(mode, wrap({ parameters }), runId, { session });
    expect(ran).toEqual(['find']);
    expect(await queue.pending()).toMatchObject([{ toolArgs: { express: true } }]);
    await resumeRun(mode, wrap({ parameters }), await approve(paused), { session });
    expect(args).toEqual([{}, { express: true }]);
    expect(await listResultIds(session)).toEqual(['call-find', 'call-pay']);
  });

  it('pauses again when the policy requires other approvers', async () => {
    const { ran, approve, queue, wrap } = createFixture();
    const runId = await approve(await startRun(mode, wrap()));
    const tools = { pay: { askWhen: 'always', approvers: { ids: ['cfo'] } } };
    const paused = await resumeRun(mode, wrap({}, { tools }), runId);
    expect(ran).toEqual(['find']);
    await queue.approve(pauseOf(paused).requests[0].id, 'cfo');
    await resumeRun(mode, wrap({}, { tools }), runId);
    expect(ran).toEqual(['find', 'pay']);
  });

  it.each([
    ['pay', createCall('pay'), 'function_call_result'],
    [
      'shell',
      {
        type: 'shell_call',
        callId: 'call-shell',
        status: 'completed',
        action: { commands: ['ls'] },
      },
      'shell_call_output',
    ],
  ])(
    'stays resumable when the store fails before %s is admitted',
    async (name, call, resultType) => {
      const { ran, make, record } = createRecorder();
      const { options, approve } = createApprovals();
      const shell = shellTool({ shell: { run: async () => (record('shell'), { output: [] }) } });
      const agent = new Agent({
        name: 'main',
        model: createScriptedModel([call]),
        tools: [make('pay'), shell],
      });
      const services = options();
      const rules = { ...PAUSE, tools: { [name]: { askWhen: 'always' } } };
      const secure = wrapAgent(agent, createPolicy(['*'], rules), services);
      const session = new MemorySession();
      const runId = await approve(await startRun(mode, secure, { session }));
      const itemsAtPause = await session.getItems();
      const admit = vi
        .spyOn(services.store, 'admit')
        .mockRejectedValue(new Error('connection reset'));
      await expect(resumeRun(mode, secure, runId, { session })).rejects.toMatchObject({
        stage: 'monitor',
      });
      admit.mockRestore();
      expect([ran, await session.getItems(), await secure.resumable()]).toEqual([
        [],
        itemsAtPause,
        [runId],
      ]);
      await resumeRun(mode, secure, runId, { session });
      expect(ran).toEqual([name]);
      expect(listCallIds(await session.getItems(), resultType)).toEqual([call.callId]);
    },
  );

  it('adds the results to the session of the pause when it is given none', async () => {
    const { ran, approve, wrap } = createFixture();
    const session = new MemorySession();
    await resumeRun(mode, wrap(), await approve(await startRun(mode, wrap(), { session })));
    expect(ran).toEqual(['find', 'pay']);
    expect(await listResultIds(session)).toEqual(['call-find', 'call-pay']);
  });

  it('adds them at the next turn, once, when another process resumed the run', async () => {
    const { ran, approve, wrap } = createFixture();
    const session = new MemorySession();
    const runId = await approve(await startRun(mode, wrap(), { session }));
    forgetSessions();
    await resumeRun(mode, wrap(), runId);
    await startRun(mode, wrap(), { session }, 'Thanks');
    await startRun(mode, wrap(), { session }, 'Bye');
    expect(ran).toEqual(['find', 'pay']);
    expect((await session.getItems()).map((item) => item.role ?? item.type).join(' ')).toBe(
      'user function_call function_call function_call_result function_call_result assistant user assistant user assistant',
    );
  });

  it.each(['the same', 'another'])(
    'runs an edit once in %s process, and the session and the next turn have its notice',
    async (resumingProcess) => {
      const model = createScriptedModel([createCall('pay', { amount: 900 })]);
      const { args, queue, wrap } = createFixture(model);
      const toolOptions = { parameters: z.object({ amount: z.number() }) };
      const session = new MemorySession();
      const { runId, requests } = pauseOf(await startRun(mode, wrap(toolOptions), { session }));
      await queue.approve(requests[0].id, 'approver', undefined, { toolArgs: { amount: 90 } });
      if (resumingProcess === 'another') forgetSessions();
      await resumeRun(mode, wrap(toolOptions), runId);
      await startRun(mode, wrap(toolOptions), { session }, 'Thanks');
      expect(args).toEqual([{ amount: 90 }]);
      for (const items of [await session.getItems(), model.requests.at(-1).input]) {
        const results = items.filter(({ type }) => type === 'function_call_result');
        expect(results.map((item) => JSON.stringify(item.output))).toEqual([
          expect.stringMatching(/an approver edited.*\b90\b/),
        ]);
      }
    },
  );

  it('rejects, and runs neither call, if parallel sub-agents reuse a call id', async () => {
    const { args, make, options, approve } = createFixture();
    const model = createStatelessModel(({ input }) =>
      input.length > 1
        ? [assistantMessage('done')]
        : [createCall('pay', { to: input[0].content }, 'call-0')],
    );
    const wrap = () => {
      const tools = [make('pay', { parameters: z.object({ to: z.string() }) })];
      const ask = new Agent({ name: 'child', model, tools }).asTool({ toolName: 'ask' });
      const calls = ['ann', 'bob'].map((input) => createCall('ask', { input }, input));
      return wrapAgent(
        new Agent({ name: 'main', model: createScriptedModel(calls), tools: [ask] }),
        createPolicy(['*'], PAUSE),
        options(),
      );
    };
    const runId = await approve(await startRun(mode, wrap()));
    await expect(resumeRun(mode, wrap(), runId)).rejects.toThrow('call-0 was reused');
    expect(args).toEqual([]);
  });
});

describe.each(MODES)('a new turn on a paused run (%s)', (mode) => {
  function createChat() {
    const inputs = [];
    const model = createStatelessModel(({ input }) => ({
      output:
        inputs.push(input) === 1
          ? [createCall('find'), createCall('pay')]
          : [assistantMessage('done')],
      usage: new Usage(),
      responseId: `response-${inputs.length}`,
    }));
    return { ...createFixture(model), inputs };
  }

  it.each([
    ['session', () => ({ session: new MemorySession() }), {}],
    ['conversationId', () => ({ conversationId: 'conversation-1' }), {}],
    ['previousResponseId', () => ({}), { previousResponseId: 'response-1' }],
  ])('withdraws its approved request, by %s', async (_, createOptions, nextOptions) => {
    const { ran, approve, wrap } = createChat();
    const options = createOptions();
    const runId = await approve(await startRun(mode, wrap(), options));
    await startRun(mode, wrap(), { ...options, ...nextOptions }, 'Cancel that');
    expect(await wrap().resumable()).toEqual([]);
    await expect(resumeRun(mode, wrap(), runId, options)).rejects.toThrow(runId);
    expect(ran).toEqual(['find']);
  });

  it('leaves the request of another session pending', async () => {
    const { queue, wrap } = createChat();
    await startRun(mode, wrap(), { session: new MemorySession() });
    await startRun(mode, wrap(), { session: new MemorySession() }, 'Hello');
    expect(await queue.pending()).toHaveLength(1);
  });

  it.each([
    [false, ['call-find', 'call-pay']],
    [true, []],
  ])('sends the provider each result once (resumed first: %s)', async (isResumed, expected) => {
    const { inputs, approve, wrap } = createChat();
    const options = { conversationId: 'conversation-1' };
    const runId = await approve(await startRun(mode, wrap(), options));
    if (isResumed) await resumeRun(mode, wrap(), runId);
    await startRun(mode, wrap(), options, 'Next');
    expect(listCallIds(inputs.at(-1), 'function_call_result')).toEqual(expected);
  });

  it('replaces the request when the RunState is passed to invoke', async () => {
    const { queue, wrap } = createFixture();
    const secure = wrap();
    const second = await startRun(mode, secure, {}, (await startRun(mode, secure)).state);
    expect(await queue.pending()).toMatchObject([{ id: pauseOf(second).requests[0].id }]);
  });
});
