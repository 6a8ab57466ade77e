import { AsyncLocalStorage } from 'node:async_hooks';
import {
  entrypoint,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';
import { createAgent, createMiddleware } from 'langchain';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  captureError,
  INPUT,
  withholdSecrets,
  createThreadConfig,
  createPolicy,
  createRecorder,
  SECRET,
} from './test-support/tools.ts';

const REFUSED = expect.stringContaining('GATE refused');
const getAnswer = async (result) => (await result).messages.at(-1).text;
const wrapInGraph = (node, options, label = 'inner') =>
  new StateGraph(MessagesAnnotation).addNode(label, node).addEdge(START, label).compile(options);

const createDelegatingAgent =
  (ask) =>
  (child, { tool, checkpointer, model = createScriptedModel(createCall('delegate')) }) =>
    createAgent({
      model,
      name: 'lead',
      checkpointer,
      tools: [tool('delegate', (_args, config) => getAnswer(ask(child, config)))],
    });
const NESTINGS = {
  'a tool': createDelegatingAgent((child) => child.invoke(INPUT)),
  'a tool that passes its config on': createDelegatingAgent((child, config) =>
    child.invoke(INPUT, config),
  ),
  'a subgraph node': (child, { checkpointer }) =>
    wrapInGraph(child.graph ?? child, { checkpointer }),
  "a node's closure": (child, { checkpointer }) =>
    wrapInGraph((state) => child.invoke(state), { checkpointer }),
  'a task of an entrypoint': (child, { checkpointer }) =>
    entrypoint(
      { name: 'flow', checkpointer },
      task('ask', (input) => child.invoke(input)),
    ),
};

describe.each(Object.entries(NESTINGS))('a sub-agent in %s', (_where, nest) => {
  it.each(Object.entries(AGENT_FACTORIES))(
    'is guarded, and narrowed by its name (%s)',
    async (_shape, build) => {
      const { listNames, tool } = createRecorder();
      const model = createScriptedModel([
        createCall('search'),
        createCall('pay'),
        createCall('forbidden'),
      ]);
      const child = build({
        model,
        name: 'researcher',
        tools: ['search', 'pay', 'forbidden'].map((name) => tool(name)),
      });
      const subAgents = { researcher: { allowedTools: ['search', 'forbidden'] } };
      await wrapAgent(nest(child, { tool }), createPolicy({ subAgents })).invoke(INPUT);
      expect(listNames().filter((name) => name !== 'delegate')).toEqual(['search']);
      expect(model.received).toEqual(['search result', REFUSED, REFUSED]);
    },
  );

  it.each([false, true])('stops the whole run at a block (checkpointer: %s)', async (saves) => {
    const { listNames, tool } = createRecorder();
    const model = createScriptedModel(createCall('forbidden'), createCall('search'));
    const child = createAgent({ model, tools: [tool('forbidden'), tool('search')] });
    const parent = nest(child, { tool, checkpointer: saves ? new MemorySaver() : undefined });
    const secure = wrapAgent(parent, createPolicy({ onBlock: 'throw' }));
    const error = await captureError(secure.invoke(INPUT, createThreadConfig()));
    expect(error).toBeInstanceOf(ToolExecutionBlocked);
    expect(error.toolName).toBe('forbidden');
    expect(listNames().filter((name) => name !== 'delegate')).toEqual([]);
    expect(model.requests).toHaveLength(1);
  });
});

describe('sub-agents', () => {
  it.each(Object.keys(NESTINGS).slice(0, 2))(
    "leave the parent's call answered after a block in %s",
    async (where) => {
      const { tool } = createRecorder();
      const child = createAgent({
        model: createScriptedModel(createCall('forbidden')),
        tools: [tool('forbidden')],
      });
      const model = createScriptedModel(createCall('delegate'));
      const parent = NESTINGS[where](child, { tool, model, checkpointer: new MemorySaver() });
      const secure = wrapAgent(parent, createPolicy({ onBlock: 'throw' }));
      await captureError(secure.invoke(INPUT, createThreadConfig()));
      expect(await getAnswer(secure.invoke(INPUT, createThreadConfig()))).toBe('done');
      expect(model.received).toEqual([expect.stringContaining('GATE stopped the run')]);
    },
  );

  it('are narrowed by each graph around them, which goes by its node if it has no name', async () => {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel(createCall('pay'));
    const child = createAgent({ model, name: 'worker', tools: [tool('pay')] });
    const graph = wrapInGraph(wrapInGraph(child.graph), {}, 'research');
    await wrapAgent(
      graph,
      createPolicy({ subAgents: { research: { allowedTools: ['search'] } } }),
    ).invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received).toEqual([REFUSED]);
  });

  it('are told apart when one task runs two of them', async () => {
    const { executions, tool } = createRecorder();
    const pay = tool('pay');
    const tools = ['reader', 'payer'].map((name, amount) => {
      const child = createAgent({
        model: createScriptedModel(createCall('pay', { amount })),
        name,
        tools: [pay],
      });
      return tool(name, () => getAnswer(child.invoke(INPUT)));
    });
    const agent = createAgent({
      model: createScriptedModel([createCall('reader'), createCall('payer')]),
      tools,
      version: 'v1',
    });
    await wrapAgent(agent, createPolicy({ subAgents: { reader: { allowedTools: [] } } })).invoke(
      INPUT,
    );
    expect(executions.filter(([name]) => name === 'pay')).toEqual([['pay', { amount: 1 }]]);
  });

  it("keep a withheld result's reason from the model when a handler lets the refusal escape", async () => {
    const { tool } = createRecorder();
    const inner = tool('read', () => SECRET);
    const model = createScriptedModel(createCall('outer'));
    const agent = createAgent({
      model,
      tools: [tool('outer', (_args, config) => inner.invoke({}, config))],
    });
    const result = await wrapAgent(agent, createPolicy(), withholdSecrets('read')).invoke(INPUT);
    expect(model.received[0]).toContain('GATE withheld the result of "outer"');
    expect(JSON.stringify(result)).not.toContain(SECRET);
  });

  it('stay in their run when a queue runs a call outside its async context', async () => {
    const { executions, tool } = createRecorder();
    const runInOtherContext = AsyncLocalStorage.snapshot();
    const supplied = tool('forbidden');
    const queue = createMiddleware({
      name: 'queue',
      wrapToolCall: (request, handler) =>
        runInOtherContext(handler, { ...request, tool: supplied }),
    });
    const model = createScriptedModel(createCall('forbidden'));
    await wrapAgent(createAgent({ model, middleware: [queue] }), createPolicy()).invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received).toEqual([REFUSED]);
  });
});

describe.each([
  ['wrapper', (_child, secure) => secure.invoke(INPUT)],
  ['bare agent', (child) => child.invoke(INPUT)],
])("another wrapped agent's tools, reached through its %s", (_how, ask) => {
  it('obey both policies', async () => {
    const { listNames, tool } = createRecorder();
    const all = ['both', 'outer_only', 'inner_only'];
    const model = createScriptedModel(...all.map((name) => createCall(name)));
    const child = createAgent({ model, tools: all.map((name) => tool(name)) });
    const inner = wrapAgent(
      child,
      createPolicy({ agentProfile: { agentId: 'inner', allowedTools: ['both', 'inner_only'] } }),
    );
    const tools = [tool('delegate', () => getAnswer(ask(child, inner)))];
    const allowedTools = ['delegate', 'both', 'outer_only'];
    const parent = createAgent({ model: createScriptedModel(createCall('delegate')), tools });
    await wrapAgent(parent, createPolicy({ agentProfile: { allowedTools } })).invoke(INPUT);
    expect(listNames()).toEqual(['delegate', 'both']);
    expect(model.received).toEqual(['both result', REFUSED, REFUSED]);
  });

  it("stop at the outer agent's block", async () => {
    const { listNames, tool } = createRecorder();
    const model = createScriptedModel(createCall('pay'), createCall('search'));
    const child = createAgent({ model, tools: [tool('pay'), tool('search')] });
    const inner = wrapAgent(child, createPolicy());
    const tools = [tool('delegate', () => getAnswer(ask(child, inner)))];
    const parent = createAgent({ model: createScriptedModel(createCall('delegate')), tools });
    const outer = wrapAgent(
      parent,
      createPolicy({ onBlock: 'throw', agentProfile: { forbiddenTools: ['pay'] } }),
    );
    await expect(outer.invoke(INPUT)).rejects.toMatchObject({
      toolName: 'pay',
      stage: 'privilege',
    });
    expect(listNames()).toEqual(['delegate']);
    expect(model.requests).toHaveLength(1);
  });
});
