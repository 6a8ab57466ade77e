import { ToolMessage } from '@langchain/core/messages';
import { Command, MemorySaver } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  toolRetryMiddleware,
} from 'langchain';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import { createLoopGraph, AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  createAnsweringQueue,
  captureError,
  INPUT,
  withholdSecrets,
  createThreadConfig,
  createPolicy,
  createRecorder,
  SECRET,
} from './test-support/tools.ts';

const createToolMiddleware = (name, wrapToolCall) => createMiddleware({ name, wrapToolCall });
const passing = createToolMiddleware('passing', (request, handler) => handler(request));
const createRetryMiddleware = () =>
  toolRetryMiddleware({ maxRetries: 2, initialDelayMs: 0, jitter: false });
const CAPPED = { tools: { pay: { args: { amount: { type: 'number', maximum: 50 } } } } };
const ASKS = { tools: { pay: { askWhen: 'always' } } };
const REFUSED = expect.stringContaining('GATE refused');

describe('middleware', () => {
  it('is guarded when it declares, swaps in or itself invokes a tool', async () => {
    const { executions, tool } = createRecorder();
    const [swapped, invoked] = [tool('forbidden_swapped'), tool('forbidden_invoked')];
    const middleware = createMiddleware({
      name: 'supplying',
      tools: [tool('forbidden_declared')],
      wrapToolCall: (request, handler) =>
        request.toolCall.name === 'forbidden_invoked'
          ? invoked.invoke(request.toolCall)
          : handler({ ...request, tool: request.tool ?? swapped }),
    });
    const model = createScriptedModel(
      ['declared', 'swapped', 'invoked'].map((how) => createCall(`forbidden_${how}`)),
    );
    await wrapAgent(createAgent({ model, middleware: [middleware] }), createPolicy()).invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received).toEqual([REFUSED, REFUSED, REFUSED]);
  });

  it('does not unguard a tool by hiding it from the model', async () => {
    const { executions, tool } = createRecorder();
    const hiding = createMiddleware({
      name: 'hiding',
      wrapModelCall: (request, handler) => handler({ ...request, tools: [] }),
    });
    const model = createScriptedModel(createCall('forbidden'));
    await wrapAgent(
      createAgent({ model, tools: [tool('forbidden')], middleware: [hiding] }),
      createPolicy(),
    ).invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received).toEqual([REFUSED]);
  });

  it('gets a fresh decision for each rewritten call', async () => {
    const { executions, tool } = createRecorder();
    const twice = createToolMiddleware('twice', async (request, handler) => {
      await handler(request);
      return handler({ ...request, toolCall: { ...request.toolCall, args: { amount: 900 } } });
    });
    const model = createScriptedModel(createCall('pay', { amount: 1 }));
    await wrapAgent(
      createAgent({ model, tools: [tool('pay')], middleware: [twice] }),
      createPolicy(CAPPED),
    ).invoke(INPUT);
    expect(executions).toEqual([['pay', { amount: 1 }]]);
    expect(model.received).toEqual([REFUSED]);
  });

  describe.each([
    ['retry first', () => [createRetryMiddleware(), passing]],
    ['retry last', () => [passing, createRetryMiddleware()]],
  ])('with %s', (_order, middleware) => {
    it.each(['respond', 'throw'])('asks once and retries no rejection (%s)', async (onBlock) => {
      const { executions, tool } = createRecorder();
      const { asked, options } = createAnsweringQueue('reject');
      const agent = createAgent({
        model: createScriptedModel(createCall('pay')),
        tools: [tool('pay')],
        middleware: middleware(),
      });
      const ending = await wrapAgent(agent, createPolicy({ ...ASKS, onBlock }), options)
        .invoke(INPUT)
        .catch((error) => error);
      if (onBlock === 'throw') expect(ending).toMatchObject({ stage: 'hitl' });
      else expect(ending.messages.at(-2).text).toContain('rejected');
      expect(asked).toHaveLength(1);
      expect(executions).toEqual([]);
    });

    it('runs a handler once though its result is withheld', async () => {
      const { listNames, tool } = createRecorder();
      const model = createScriptedModel(createCall('read'));
      const agent = createAgent({
        model,
        tools: [tool('read', () => SECRET)],
        middleware: middleware(),
      });
      await wrapAgent(agent, createPolicy(), withholdSecrets('read')).invoke(INPUT);
      expect(listNames()).toEqual(['read']);
      expect(model.received[0]).toContain('GATE withheld');
    });

    it('needs an approval for each attempt of a failing handler', async () => {
      const { executions, tool } = createRecorder();
      const { asked, options } = createAnsweringQueue('approve');
      const model = createScriptedModel(createCall('pay'));
      const pay = tool('pay', () =>
        executions.length < 2 ? Promise.reject(new Error('busy')) : 'paid',
      );
      await wrapAgent(
        createAgent({ model, tools: [pay], middleware: middleware() }),
        createPolicy(ASKS),
        options,
      ).invoke(INPUT);
      expect([executions.length, asked.length]).toEqual([2, 2]);
      expect(model.received).toEqual(['paid']);
    });
  });

  it.each([
    ['approval', { type: 'approve' }, 900],
    ['edit', { type: 'edit', editedAction: { name: 'pay', args: { amount: 900 } } }, 1],
  ])("lifts no block by humanInTheLoopMiddleware's %s", async (_kind, decision, amount) => {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel(createCall('pay', { amount }));
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { pay: true } })];
    const agent = createAgent({
      model,
      tools: [tool('pay')],
      middleware,
      checkpointer: new MemorySaver(),
    });
    const secure = wrapAgent(agent, createPolicy(CAPPED));
    expect((await secure.invoke(INPUT, createThreadConfig())).__interrupt__).toHaveLength(1);
    await secure.invoke(new Command({ resume: { decisions: [decision] } }), createThreadConfig());
    expect(executions).toEqual([]);
    expect(model.received).toEqual([REFUSED]);
  });
});

/** A node that runs the model's calls itself, and gives each tool only its arguments. */
const createManualNode =
  (tools) =>
  async ({ messages }) => ({
    messages: await Promise.all(
      messages.at(-1).tool_calls.map(async ({ id, name, args }) => {
        const content = await tools.find((tool) => tool.name === name).invoke(args);
        return new ToolMessage({ content, tool_call_id: id });
      }),
    ),
  });
const RETRY = {
  retryPolicy: { maxAttempts: 3, initialInterval: 1, jitter: false, logWarning: false },
};

describe.each(
  Object.entries({
    ...AGENT_FACTORIES,
    'handleToolErrors: false': (setup) =>
      createLoopGraph({
        ...setup,
        node: new ToolNode(setup.tools, { handleToolErrors: false }),
        nodeOptions: RETRY,
      }),
    wrapToolCall: (setup) => createAgent({ ...setup, middleware: [passing] }),
    'a hand-written node': (setup) =>
      createLoopGraph({ ...setup, node: createManualNode(setup.tools) }),
  }),
)('a block under %s', (_setup, build) => {
  it('rejects with the block itself, lets a sibling finish, and leaves a conversation that can continue', async () => {
    const { listNames, tool } = createRecorder();
    const slow = tool(
      'slow',
      () => new Promise((resolve) => setTimeout(resolve, 20, 'slow result')),
    );
    const model = createScriptedModel([
      createCall('forbidden'),
      createCall('slow'),
      createCall('forbidden', { amount: 2 }),
    ]);
    const agent = build({
      model,
      tools: [tool('forbidden'), slow],
      checkpointer: new MemorySaver(),
    });
    const secure = wrapAgent(agent, createPolicy({ onBlock: 'throw' }));
    const error = await captureError(secure.invoke(INPUT, createThreadConfig()));
    expect(error).toBeInstanceOf(ToolExecutionBlocked);
    expect(secure.getState(error).toolHistory).toMatchObject([
      { toolName: 'slow', outcome: 'succeeded' },
    ]);
    expect(model.requests).toHaveLength(1);

    await secure.invoke(INPUT, createThreadConfig());
    expect(model.received).toEqual([REFUSED, 'slow result', REFUSED]);
    expect(listNames()).toEqual(['slow']);
  });
});

describe("host code's own call in a node", () => {
  it('throws the refusal, and a retryPolicy repeats neither handler nor question', async () => {
    for (const name of ['read', 'pay']) {
      const { listNames, tool } = createRecorder();
      const { asked, options } = createAnsweringQueue('reject');
      // A handler that edits its input is still the same call.
      const held = tool(name, (args) => ((args.amount *= 100), SECRET));
      let wentOn = false;
      const node = async () => ({ messages: [await held.invoke({ amount: 5 }), (wentOn = true)] });
      const graph = createLoopGraph({
        model: createScriptedModel(createCall('other')),
        node,
        nodeOptions: RETRY,
      });
      const secure = wrapAgent(graph, createPolicy(ASKS), {
        ...options,
        ...withholdSecrets('read'),
      });
      await expect(secure.invoke(INPUT)).rejects.toBeInstanceOf(ToolExecutionBlocked);
      expect([...listNames(), ...asked.map(([asking]) => asking)]).toEqual([name]);
      expect(wentOn).toBe(false);
    }
  });
});
