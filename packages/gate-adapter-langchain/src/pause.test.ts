import { randomUUID } from 'node:crypto';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { ToolMessage } from '@langchain/core/messages';
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, toolRetryMiddleware } from 'langchain';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { AdapterError, ConfigError, pauseOf, ToolExecutionBlocked, wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  collectChunks,
  captureError,
  INPUT,
  withholdSecrets,
  createThreadConfig,
  createPolicy,
  createRecorder,
  SCHEMA,
  SECRET,
} from './test-support/tools.ts';

const PAUSING = { onEscalate: 'pause', tools: { pay: { askWhen: 'always' } } };
const getAnswer = async (result) => (await result).messages.at(-1).text;

/** Each `start` is a new process: a new agent and wrapper, on the store and a copy of the checkpoints. */
function createDeployment(build, settings, options) {
  const store = memoryStore();
  const queue = new ApprovalQueue({ store });
  let checkpointer = new MemorySaver();
  const agents = [];
  return {
    agents,
    queue,
    store,
    approve: (result) =>
      Promise.all(pauseOf(result).requests.map(({ id }) => queue.approve(id, 'finance-lead'))),
    start: () => {
      const { storage, writes } = checkpointer;
      checkpointer = Object.assign(new MemorySaver(), structuredClone({ storage, writes }));
      const approvalQueue = new ApprovalQueue({ store });
      agents.push(build(checkpointer));
      return wrapAgent(agents.at(-1), createPolicy({ ...PAUSING, ...settings }), {
        approvalQueue,
        ...options,
      });
    },
  };
}

describe.each(Object.entries(AGENT_FACTORIES))('a paused %s', (_shape, build) => {
  it('runs and counts each sibling once, however it ended', async () => {
    const { listNames, tool } = createRecorder();
    const siblings = ['quick', 'slow', 'failing', 'artifact', 'command', 'chunks', 'read'];
    const model = createScriptedModel([
      createCall('pay'),
      createCall('forbidden'),
      ...siblings.map((name) => createCall(name)),
    ]);
    const tools = () => [
      ...['pay', 'forbidden', 'quick'].map((name) => tool(name)),
      tool('slow', () => sleep(30, { late: true })),
      tool('failing', () => Promise.reject(new RangeError('down'))),
      tool('artifact', () => ['text', { rows: 2 }], { responseFormat: 'content_and_artifact' }),
      tool(
        'command',
        (_args, { toolCall }) =>
          new Command({
            update: {
              messages: [new ToolMessage({ content: 'commanded', tool_call_id: toolCall.id })],
            },
          }),
      ),
      tool('chunks', async function* () {
        yield await sleep(30);
        return 'streamed';
      }),
      tool('read', () => SECRET),
    ];
    const deployment = createDeployment(
      (checkpointer) => build({ model, tools: tools(), checkpointer }),
      {},
      withholdSecrets('read'),
    );
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    const { runId } = pauseOf(paused);
    expect(paused.__interrupt__).toMatchObject([
      { value: { type: 'gate_approval', runId, toolName: 'pay' } },
    ]);
    expect(listNames().sort()).toEqual(siblings.toSorted());
    expect(JSON.stringify(await deployment.store.findRun('support', runId))).not.toContain(SECRET);

    expect(pauseOf(await deployment.start().resume(runId)).requests).toEqual(
      pauseOf(paused).requests,
    );
    await deployment.approve(paused);
    const secure = deployment.start();
    const result = await secure.resume(runId);
    expect(listNames().sort()).toEqual([...siblings, 'pay'].sort());
    expect(secure.getState(result).stepCount).toBe(8);
    expect(model.received).toEqual([
      'pay result',
      expect.stringContaining('GATE refused'),
      'quick result',
      '{"late":true}',
      expect.stringContaining('Error: down'),
      'text',
      'commanded',
      'streamed',
      expect.stringContaining('GATE withheld'),
    ]);
    expect(model.results[5].artifact).toEqual({ rows: 2 });
  });

  it("never gives one call's approval to another, whichever comes first", async () => {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel([
      createCall('pay', { amount: 1 }),
      createCall('pay', { amount: 2 }),
    ]);
    let late = 2;
    const schema = z
      .object({ amount: z.number() })
      .refine(({ amount }) => amount !== late || sleep(20, true));
    const deployment = createDeployment((checkpointer) =>
      build({ model, tools: [tool('pay', undefined, { schema })], checkpointer }),
    );
    let result = await deployment.start().invoke(INPUT, createThreadConfig());
    const { runId } = pauseOf(result);
    late = 1;
    for (let resumes = 0; pauseOf(result) && resumes < 3; resumes++) {
      for (const { id, toolArgs } of pauseOf(result).requests)
        await deployment.queue[toolArgs.amount === 1 ? 'approve' : 'reject'](id, 'finance-lead');
      result = await deployment.start().resume(runId);
    }
    expect(executions).toEqual([['pay', { amount: 1 }]]);
    expect(model.received).toEqual(['pay result', expect.stringContaining('rejected')]);
  });

  it('surfaces an escalation two sub-agents down, and runs each inner handler once', async () => {
    const { listNames, tool } = createRecorder();
    const leaf = createScriptedModel(createCall('search'), [createCall('pay'), createCall('note')]);
    const [middle, top] = [
      createScriptedModel(createCall('ask_leaf')),
      createScriptedModel(createCall('ask_middle')),
    ];
    const deployment = createDeployment((checkpointer) => {
      const third = build({
        model: leaf,
        tools: ['search', 'pay', 'note'].map((name) => tool(name)),
      });
      const ask = async () => (await tool('prepare').invoke({}), getAnswer(third.invoke(INPUT)));
      const second = build({ model: middle, tools: [tool('ask_leaf', ask)] });
      return build({
        model: top,
        tools: [tool('ask_middle', () => getAnswer(second.invoke(INPUT)))],
        checkpointer,
      });
    });
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    expect(listNames()).not.toContain('pay');
    await deployment.approve(paused);
    const secure = deployment.start();
    const result = await secure.resume(pauseOf(paused).runId);
    expect(listNames().filter((name) => !name.startsWith('ask_'))).toEqual([
      'prepare',
      'search',
      'note',
      'pay',
    ]);
    expect(leaf.received).toEqual(['search result', 'pay result', 'note result']);
    expect(secure.getState(result).toolHistory.map(({ outcome }) => outcome)).toEqual(
      Array(6).fill('succeeded'),
    );
  });

  it.each([0, 30])(
    'ends at a block %i ms later, creates no request, and answers each call',
    async (delay) => {
      const { listNames, tool } = createRecorder();
      const model = createScriptedModel([
        createCall('pay'),
        createCall('read'),
        createCall('note'),
      ]);
      const tools = () => [tool('pay'), tool('read', () => sleep(delay, SECRET)), tool('note')];
      const deployment = createDeployment(
        (checkpointer) => build({ model, tools: tools(), checkpointer }),
        { onBlock: 'throw' },
        withholdSecrets('read'),
      );
      await expect(deployment.start().invoke(INPUT, createThreadConfig())).rejects.toBeInstanceOf(
        ToolExecutionBlocked,
      );
      expect(await deployment.queue.pending()).toEqual([]);
      expect(model.requests).toHaveLength(1);
      await deployment.start().invoke(INPUT, createThreadConfig());
      expect(listNames()).toEqual(['read', 'note']);
      expect(model.received).toEqual([
        expect.stringContaining('GATE stopped'),
        expect.stringContaining('GATE withheld'),
        'note result',
      ]);
    },
  );
});

describe('pausing', () => {
  function createPaymentDeployment({ answer, fields, settings, ...agentOptions } = {}) {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel(createCall('pay'));
    const build = (checkpointer) =>
      createAgent({ model, tools: [tool('pay', answer, fields)], checkpointer, ...agentOptions });
    return { executions, model, ...createDeployment(build, settings) };
  }

  it('needs a checkpointer and a thread before the run starts', async () => {
    const { start, model, executions } = createPaymentDeployment({ checkpointer: undefined });
    await expect(start().invoke(INPUT, createThreadConfig())).rejects.toThrow(
      /needs a checkpointer/,
    );
    const threadless = createPaymentDeployment();
    await expect(threadless.start().stream(INPUT)).rejects.toThrow(/thread_id/);
    expect(
      [model.requests, threadless.model.requests, executions, threadless.executions].flat(),
    ).toEqual([]);
  });

  it.each([
    ['stream', (secure) => secure.stream(INPUT, createThreadConfig())],
    [
      'streamEvents v2',
      (secure) => secure.streamEvents(INPUT, { ...createThreadConfig(), version: 'v2' }),
    ],
    [
      'streamEvents v3',
      (secure) => secure.streamEvents(INPUT, { ...createThreadConfig(), version: 'v3' }),
    ],
  ])('has saved the run by the time that %s shows the interrupt', async (_how, open) => {
    const deployment = createPaymentDeployment();
    const stream = await open(deployment.start());
    for await (const chunk of stream) if (JSON.stringify(chunk).includes('__interrupt__')) break;
    await deployment.approve(stream);
    await deployment.start().resume(pauseOf(stream).runId);
    expect(deployment.model.received).toEqual(['pay result']);
    expect(deployment.executions).toHaveLength(1);
  });

  it('runs the handler once when eight processes resume at once', async () => {
    const deployment = createPaymentDeployment({
      middleware: [toolRetryMiddleware({ initialDelayMs: 0 })],
    });
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    await deployment.approve(paused);
    const resumes = Array.from({ length: 8 }, () =>
      deployment.start().resume(pauseOf(paused).runId),
    );
    const errors = (await Promise.allSettled(resumes)).flatMap(({ reason }) => reason ?? []);
    expect(errors).toEqual(Array(7).fill(expect.any(AdapterError)));
    expect(deployment.executions).toHaveLength(1);
  });

  it('asks again when an old checkpoint is replayed', async () => {
    const deployment = createPaymentDeployment();
    const secure = deployment.start();
    const stream = await secure.stream(INPUT, {
      ...createThreadConfig(),
      streamMode: 'checkpoints',
    });
    const { checkpoint_id } = (await collectChunks(stream)).at(-1).config.configurable;
    await deployment.approve(stream);
    await secure.resume(pauseOf(stream).runId);
    const again = await secure.invoke(null, {
      configurable: { thread_id: 'thread-1', checkpoint_id },
    });
    expect(pauseOf(again).requests[0].id).not.toBe(pauseOf(stream).requests[0].id);
    expect(deployment.executions).toHaveLength(1);
  });

  it.each([null, new Command({ resume: true })])(
    "takes no answer but the queue's",
    async (input) => {
      const deployment = createPaymentDeployment();
      const { runId } = pauseOf(await deployment.start().invoke(INPUT, createThreadConfig()));
      await expect(deployment.start().invoke(input, createThreadConfig())).rejects.toThrow(
        `resume("${runId}")`,
      );
      expect(deployment.executions).toEqual([]);
    },
  );

  it('does not resume on another thread, another checkpointer, or a thread that has moved on', async () => {
    const deployment = createPaymentDeployment();
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    const { runId } = pauseOf(paused);
    await deployment.approve(paused);
    await expect(deployment.start().resume(runId, createThreadConfig('thread-2'))).rejects.toThrow(
      /belongs to the thread/,
    );
    const otherAgent = createAgent({
      model: createScriptedModel(),
      checkpointer: new MemorySaver(),
    });
    await expect(
      wrapAgent(otherAgent, createPolicy(PAUSING), { store: deployment.store }).resume(runId),
    ).rejects.toThrow(/does not have/);
    expect(await deployment.start().resumable()).toEqual([runId]);

    const secure = deployment.start();
    await deployment.agents.at(-1).invoke(INPUT, createThreadConfig());
    await expect(secure.resume(runId)).rejects.toThrow(/is at checkpoint .+, expected/);
    expect(await deployment.start().resumable()).toEqual([]);
    expect(deployment.executions).toEqual([]);
  });

  it('brings back context and configurable values, and asks for those that it does not store', async () => {
    const deployment = createPaymentDeployment({
      answer: (_args, { context, configurable }) =>
        [context.region, configurable.plan, configurable.apiKey, context.clock()].join(),
    });
    const live = { context: { clock: () => 'noon' }, configurable: { apiKey: SECRET } };
    const paused = await deployment.start().invoke(INPUT, {
      context: { region: 'eu', ...live.context },
      configurable: { thread_id: 'thread-1', plan: 'gold', ...live.configurable },
    });
    const { runId } = pauseOf(paused);
    expect(JSON.stringify(await deployment.store.findRun('support', runId))).not.toContain(SECRET);
    await deployment.approve(paused);
    await expect(deployment.start().resume(runId)).rejects.toThrow(
      'configurable.apiKey, context.clock',
    );
    await deployment.start().resume(runId, live);
    expect(deployment.model.received).toEqual([`eu,gold,${SECRET},noon`]);
  });

  it('runs a call with the very defaults that were shown', async () => {
    const schema = z.object({
      key: z.string().default(randomUUID),
      at: z.date().default(() => new Date(Math.random() * 1e12)),
    });
    const deployment = createPaymentDeployment({ fields: { schema } });
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    await deployment.approve(paused);
    const {
      runId,
      requests: [{ toolArgs }],
    } = pauseOf(paused);
    expect(pauseOf(await deployment.start().resume(runId))).toBeUndefined();
    expect(deployment.executions).toEqual([
      ['pay', { key: toolArgs.key, at: new Date(toolArgs.at) }],
    ]);
  });

  it.each(['plain', 'by id'])("leaves a tool's own interrupt its own answer (%s)", async (how) => {
    const deployment = createPaymentDeployment({
      answer: () => `paid from ${interrupt('Which account?')}`,
    });
    const approveAndResume = async (paused) => (
      await deployment.approve(paused),
      deployment.start().resume(pauseOf(paused).runId)
    );
    const {
      __interrupt__: [own],
    } = await approveAndResume(await deployment.start().invoke(INPUT, createThreadConfig()));
    expect(own.value).toBe('Which account?');
    const resume = how === 'plain' ? 'savings' : { [own.id]: 'savings' };
    await approveAndResume(
      await deployment.start().invoke(new Command({ resume }), createThreadConfig()),
    );
    expect(deployment.model.received).toEqual(['paid from savings']);
  });

  it.each([undefined, 'per_call'])(
    'follows humanInTheLoopMiddleware (%s)',
    async (interruptMode) => {
      const deployment = createPaymentDeployment({
        middleware: [humanInTheLoopMiddleware({ interruptOn: { pay: true }, interruptMode })],
      });
      expect(pauseOf(await deployment.start().invoke(INPUT, createThreadConfig()))).toBeUndefined();
      const resume = interruptMode ? { type: 'approve' } : { decisions: [{ type: 'approve' }] };
      const paused = await deployment.start().invoke(new Command({ resume }), createThreadConfig());
      await deployment.approve(paused);
      await deployment.start().resume(pauseOf(paused).runId);
      expect(deployment.model.received).toEqual(['pay result']);
      expect(deployment.executions).toHaveLength(1);
    },
  );

  it.each([undefined, true])('pauses in a subgraph (checkpointer: %s)', async (own) => {
    const { listNames, tool } = createRecorder();
    const model = createScriptedModel([createCall('note'), createCall('pay')]);
    const deployment = createDeployment((checkpointer) => {
      const child = AGENT_FACTORIES.StateGraph({
        model,
        tools: [tool('note'), tool('pay')],
        checkpointer: own,
      });
      return new StateGraph(MessagesAnnotation)
        .addNode('child', child)
        .addEdge(START, 'child')
        .compile({ checkpointer });
    });
    const paused = await deployment.start().invoke(INPUT, createThreadConfig());
    await deployment.approve(paused);
    expect(await getAnswer(deployment.start().resume(pauseOf(paused).runId))).toBe('done');
    expect(listNames()).toEqual(['note', 'pay']);
  });

  function createDelegatingAgent(childOptions, ask) {
    const { listNames, tool } = createRecorder();
    const deployment = createDeployment((checkpointer) => {
      const child = createAgent({
        model: createScriptedModel(createCall('pay')),
        tools: [tool('pay')],
        ...childOptions,
      });
      return createAgent({
        model: createScriptedModel(createCall('delegate')),
        tools: [tool('delegate', () => ask(child))],
        checkpointer,
      });
    });
    return { listNames, ...deployment };
  }

  it('waits in process inside a graph that keeps no checkpoints', async () => {
    const deployment = createDelegatingAgent({ checkpointer: false }, (child) =>
      getAnswer(child.invoke(INPUT)),
    );
    const running = deployment.start().invoke(INPUT, createThreadConfig());
    await expect.poll(() => deployment.queue.pending(), { timeout: 30_000 }).toHaveLength(1);
    await deployment.queue.approve((await deployment.queue.pending())[0].id, 'finance-lead');
    expect(pauseOf(await running)).toBeUndefined();
    expect(deployment.listNames()).toEqual(['delegate', 'pay']);
  });

  it('fails when a tool swallows the interrupt', async () => {
    const deployment = createDelegatingAgent({}, (child) =>
      child.invoke(INPUT).catch(() => 'ignored'),
    );
    expect(
      (await captureError(deployment.start().invoke(INPUT, createThreadConfig()))).message,
    ).toMatch(/"pay" needs approval.*caught/);
    expect(deployment.listNames()).toEqual(['delegate']);
  });
});

describe.each(Object.entries(AGENT_FACTORIES))('the request of a paused %s', (_name, build) => {
  function createFixture(calls = [createCall('pay')]) {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel(calls);
    const toolFields = {};
    const deployment = createDeployment((checkpointer) =>
      build({ model, tools: [tool('pay', undefined, toolFields)], checkpointer }),
    );
    return { executions, model, toolFields, ...deployment };
  }

  it.each([false, true])('is withdrawn by a new message (approved: %s)', async (isApproved) => {
    const { start, approve, store, executions } = createFixture();
    const paused = await start().invoke(INPUT, createThreadConfig());
    if (isApproved) await approve(paused);
    await start().invoke({ messages: ['Never mind'] }, createThreadConfig());
    expect(await store.findRequests({ tenantId: 'default' })).toMatchObject([
      { status: 'cancelled' },
    ]);
    expect(await start().resumable()).toEqual([]);
    await expect(start().resume(pauseOf(paused).runId)).rejects.toBeInstanceOf(AdapterError);
    expect(executions).toEqual([]);
  });

  it('is withdrawn by a regeneration from an earlier checkpoint', async () => {
    const { start, queue, executions } = createFixture();
    const stream = await start().stream(INPUT, {
      ...createThreadConfig(),
      streamMode: 'checkpoints',
    });
    const { configurable } = (await collectChunks(stream)).at(-2).config;
    const regenerated = await start().invoke(null, { configurable });
    expect(await queue.pending()).toMatchObject([{ runId: pauseOf(regenerated).runId }]);
    expect(executions).toEqual([]);
  });

  it('survives a store failure during resume', async () => {
    const { start, approve, store, executions, model } = createFixture();
    const paused = await start().invoke(INPUT, createThreadConfig());
    const { runId } = pauseOf(paused);
    await approve(paused);
    const admit = vi.spyOn(store, 'admit').mockImplementation(() => {
      throw new Error('The connection was closed.');
    });
    await expect(start().resume(runId)).rejects.toMatchObject({ result: { rule: 'store' } });
    admit.mockRestore();
    expect(executions).toEqual([]);
    await expect(start().invoke(null, createThreadConfig())).rejects.toThrow(`resume("${runId}")`);
    await start().resume(runId);
    expect(executions).toHaveLength(1);
    expect(model.received).toEqual(['pay result']);
  });

  it('is replaced when a deployment adds a defaulted argument', async () => {
    const { start, approve, toolFields, executions } = createFixture();
    const paused = await start().invoke(INPUT, createThreadConfig());
    await approve(paused);
    toolFields.schema = SCHEMA.extend({ express: z.boolean().default(true) });
    const pausedAgain = await start().resume(pauseOf(paused).runId);
    expect(pauseOf(pausedAgain).requests).toMatchObject([{ toolArgs: { express: true } }]);
    expect(executions).toEqual([]);
    await approve(pausedAgain);
    await start().resume(pauseOf(paused).runId);
    expect(executions).toEqual([['pay', { amount: 10, express: true }]]);
  });

  it.each([1, 2])('covers one of two calls with the same id (amounts 1 and %i)', async (second) => {
    const calls = [1, second].map((amount) => ({ ...createCall('pay', { amount }), id: 'reused' }));
    const { start, approve, executions, store } = createFixture(calls);
    let result = await start().invoke(INPUT, createThreadConfig());
    for (let count = 0; pauseOf(result) && count < 2; count++) {
      await approve(result);
      result = await start().resume(pauseOf(result).runId);
    }
    expect(executions.map(([, { amount }]) => amount).sort((a, b) => a - b)).toEqual([1, second]);
    expect(await store.findRequests({ tenantId: 'default' })).toHaveLength(2);
  });
});

it('rejects a MemorySaver with a durable store', async () => {
  const directory = await mkdtempDisposable(join(tmpdir(), 'gate-langchain-'));
  const store = await openStore(join(directory.path, 'gate.db'));
  onTestFinished(async () => (await store.close(), directory.remove()));
  const agent = createAgent({ model: createScriptedModel(), checkpointer: new MemorySaver() });
  expect(() => wrapAgent(agent, createPolicy(PAUSING), { store })).toThrow(ConfigError);
  expect(() => wrapAgent(agent, createPolicy(), { store })).not.toThrow();
});
