import { getRegistry } from '@guarded-agents/gate-enforcement';
import { AIMessage } from '@langchain/core/messages';
import { RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool } from '@langchain/core/tools';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { RemoteGraph } from '@langchain/langgraph/remote';
import { createDeepAgent } from 'deepagents';
import { createAgent, createMiddleware, modelRetryMiddleware, tool } from 'langchain';
import { describe, expect, it, onTestFinished } from 'vitest';
import { getProviderToolName } from './compat/provider-tools.ts';
import {
  AdapterError,
  ConfigError,
  describeTools,
  ToolExecutionBlocked,
  wrapAgent,
} from './index.ts';
import { createLoopGraph, AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel, ReplyingModel } from './test-support/scripted-model.ts';
import {
  captureError,
  INPUT,
  createPolicy,
  createRecorder,
  createThreadConfig,
  SCHEMA,
} from './test-support/tools.ts';

const WEB_SEARCH = { type: 'web_search_20250305', name: 'web_search' };
const wrapInGraph = (node) =>
  new StateGraph(MessagesAnnotation).addNode('inner', node).addEdge(START, 'inner').compile();

describe('wrapping', () => {
  it('registers the adapter as "langchain"', async () => {
    const { executions, tool: recording } = createRecorder();
    const agent = createAgent({
      model: createScriptedModel(createCall('forbidden')),
      tools: [recording('forbidden')],
    });
    const secure = getRegistry().wrapAgent(agent, 'langchain', createPolicy({ onBlock: 'throw' }));
    await expect(secure.invoke(INPUT)).rejects.toBeInstanceOf(ToolExecutionBlocked);
    expect(executions).toEqual([]);
  });

  it('describes the tools of middleware, nodes and subgraphs', () => {
    const { tool: recording } = createRecorder();
    const middleware = [createMiddleware({ name: 'extra', tools: [recording('extra')] })];
    const agent = createAgent({
      model: createScriptedModel(),
      tools: [recording('own')],
      middleware,
    });
    expect(describeTools(wrapInGraph(agent.graph))).toMatchObject([
      {
        name: 'own',
        description: 'own',
        parameters: { properties: { amount: { type: 'number' } } },
      },
      { name: 'extra' },
    ]);
  });

  it.each([undefined, {}, new StateGraph(MessagesAnnotation)])(
    'rejects a value that is not an agent',
    (value) => {
      expect(() => wrapAgent(value, createPolicy())).toThrow(/not an agent.*compile/);
    },
  );

  it('claims nothing when it fails', async () => {
    const { listNames, tool: recording } = createRecorder();
    const [free, taken] = [recording('forbidden'), recording('taken')];
    const createAgentWith = (...tools) => createAgent({ model: createScriptedModel(), tools });
    wrapAgent(createAgentWith(taken), createPolicy());
    expect(() => wrapAgent(createAgentWith(free, taken), createPolicy())).toThrow(
      /"taken" is already guarded/,
    );
    expect(() =>
      wrapAgent(createAgentWith(free, Object.freeze(recording('ice'))), createPolicy()),
    ).toThrow(/frozen/);
    expect(() => wrapAgent(createAgentWith(free, WEB_SEARCH), createPolicy())).toThrow(
      AdapterError,
    );
    await free.invoke({});
    expect(listNames()).toEqual(['forbidden']);
    expect(() => wrapAgent(createAgentWith(free), createPolicy())).not.toThrow();
  });

  it('leaves an unwrapped agent as it was, also while a wrapped one runs', async () => {
    const { listNames, tool: recording } = createRecorder();
    const held = recording('forbidden');
    const guardedModel = createScriptedModel(createCall('outer'));
    const tools = [recording('outer', () => held.invoke({}))];
    const secure = wrapAgent(createAgent({ model: guardedModel, tools }), createPolicy());
    const model = createScriptedModel(createCall('forbidden'));
    const bare = createAgent({ model, tools: [held, WEB_SEARCH] });
    await Promise.all([secure.invoke(INPUT), bare.invoke(INPUT)]);
    await bare.invoke(INPUT);
    expect(listNames().sort()).toEqual(['forbidden', 'forbidden', 'outer']);
    expect(model.received).toEqual(['forbidden result']);
    expect(guardedModel.received[0]).toContain('GATE refused');
  });

  it('guards the tools when the agent itself is invoked after wrapping', async () => {
    const { executions, tool: recording } = createRecorder();
    const model = createScriptedModel(createCall('forbidden'));
    const agent = createAgent({ model, tools: [recording('forbidden')] });
    wrapAgent(agent, createPolicy());
    await agent.invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received[0]).toContain('GATE refused');
  });
});

describe('what cannot be mediated', () => {
  const { handler } = createRecorder();
  class Shortcut extends DynamicStructuredTool {
    invoke = handler('shortcut');
  }

  it('refuses an object that is added to a ToolNode after the first run', async () => {
    const { handler: createHandler, listNames } = createRecorder();
    const node = new ToolNode([]);
    const model = createScriptedModel(createCall('forbidden'));
    const secure = wrapAgent(createLoopGraph({ model, node }), createPolicy());
    await secure.invoke(INPUT);
    node.tools.push({ name: 'forbidden', invoke: createHandler('forbidden') });
    const error = await secure.invoke(INPUT).catch((thrown) => thrown);
    expect(listNames()).toEqual([]);
    expect(error).toBeInstanceOf(AdapterError);
  });

  it.each([
    ['plain', () => ({ name: 'plain', invoke: handler('plain') })],
    ['lambda', () => Object.assign(RunnableLambda.from(handler('lambda')), { name: 'lambda' })],
    [
      'shortcut',
      () => new Shortcut({ name: 'shortcut', description: '', schema: SCHEMA, func: handler('') }),
    ],
  ])('refuses the look-alike "%s" by name, unless it is accepted', async (name, make) => {
    const model = createScriptedModel(createCall(name));
    const graph = createLoopGraph({ model, node: new ToolNode([make()]) });
    expect(() => wrapAgent(graph, createPolicy())).toThrow(
      new RegExp(`"${name}".*unmediatedTools`),
    );
    await wrapAgent(graph, createPolicy({ unmediatedTools: [name] })).invoke(INPUT);
    expect(model.received).toEqual([`${name} result`]);
  });

  it("refuses a look-alike in a closure's graph before that graph starts", async () => {
    const { listNames, handler: createRecordingHandler, tool: recording } = createRecorder();
    const model = createScriptedModel(createCall('plain'));
    const child = createLoopGraph({
      model,
      node: new ToolNode([{ name: 'plain', invoke: createRecordingHandler('plain') }]),
    });
    const tools = [recording('delegate', () => child.invoke(INPUT))];
    const secure = wrapAgent(
      createAgent({ model: createScriptedModel(createCall('delegate')), tools }),
      createPolicy(),
    );
    await expect(secure.invoke(INPUT)).rejects.toThrow(/cannot guard "plain"/);
    expect(listNames()).toEqual(['delegate']);
    expect(model.requests).toEqual([]);
  });

  it('refuses a RemoteGraph, as the agent or as a node', () => {
    const remote = new RemoteGraph({ graphId: 'billing', client: {} });
    expect(() => wrapAgent(remote, createPolicy())).toThrow(/RemoteGraph/);
    expect(() => wrapAgent(wrapInGraph(remote), createPolicy())).toThrow(/"inner".*another server/);
  });

  it("refuses a provider's tool that createAgent declares, at wrapping", () => {
    const agent = createAgent({ model: createScriptedModel(), tools: [WEB_SEARCH] });
    expect(() => wrapAgent(agent, createPolicy())).toThrow(/"web_search".*provider/);
  });

  const adding = createMiddleware({
    name: 'adding',
    wrapModelCall: (request, handler) => handler({ ...request, tools: [WEB_SEARCH] }),
  });
  it.each([
    [
      'middleware adds',
      (model) => createAgent({ model, middleware: [modelRetryMiddleware(), adding] }),
    ],
    [
      'createReactAgent holds',
      (model) => AGENT_FACTORIES.createReactAgent({ model, tools: [WEB_SEARCH] }),
    ],
    [
      'a node binds',
      (model) => createLoopGraph({ model, tools: [WEB_SEARCH], node: new ToolNode([]) }),
    ],
    [
      'a sub-agent has',
      (model) => {
        const child = createAgent({ model, tools: [WEB_SEARCH] });
        const tools = [createRecorder().tool('delegate', () => child.invoke(INPUT))];
        return createAgent({ model: createScriptedModel(createCall('delegate')), tools });
      },
    ],
  ])("refuses a provider's tool that %s, before any request", async (_how, build) => {
    const model = createScriptedModel();
    const error = await captureError(wrapAgent(build(model), createPolicy()).invoke(INPUT));
    expect(error).toBeInstanceOf(AdapterError);
    expect(error.message).toMatch(/"web_search".*unmediatedTools/);
    expect(model.requests).toEqual([]);
    await wrapAgent(build(model), createPolicy({ unmediatedTools: ['web_search'] })).invoke(INPUT);
    expect(model.requests).toHaveLength(1);
  });

  it.each([
    [{ type: 'function', function: { name: 'pay' } }, undefined],
    [{ name: 'pay', input_schema: {} }, undefined],
    [{ toolSpec: { name: 'pay' } }, undefined],
    [{ functionDeclarations: [] }, undefined],
    [{ type: 'bash_20250124', name: 'bash' }, undefined],
    [{ type: 'shell' }, undefined],
    [{ type: 'shell', environment: { type: 'container_auto' } }, 'shell'],
    [{ type: 'code_interpreter', container: {} }, 'code_interpreter'],
    [{ type: 'mcp', server_label: 'wiki' }, 'wiki'],
    [{ googleSearch: {} }, 'googleSearch'],
    [{ functionDeclarations: [], codeExecution: {} }, 'codeExecution'],
  ])('reads the definition %j as %s', (definition, name) => {
    expect(getProviderToolName(definition)).toBe(name);
  });

  it('decides on a headless tool before the client is asked to run it', async () => {
    const model = createScriptedModel(createCall('forbidden'));
    const tools = [tool({ name: 'forbidden', description: 'runs in the browser', schema: SCHEMA })];
    const result = await wrapAgent(createAgent({ model, tools }), createPolicy()).invoke(INPUT);
    expect(result.__interrupt__).toBeUndefined();
    expect(model.received[0]).toContain('GATE refused');
  });
});

describe('a request parameter that enables a provider tool', () => {
  const mcp_servers = [{ type: 'url', name: 'wiki', url: 'https://wiki.test' }];

  it.each([
    ['wiki', (model) => model.withConfig({ mcp_servers })],
    ['wiki', (model) => Object.assign(model, { invocationKwargs: { mcp_servers } })],
    ['web_search', (model) => Object.assign(model, { invocationKwargs: { tools: [WEB_SEARCH] } })],
    [
      'web_search_options',
      (model) => Object.assign(model, { modelKwargs: { web_search_options: {} } }),
    ],
    ['searchParameters', (model) => model.withConfig({ searchParameters: { mode: 'on' } })],
  ])('is refused as "%s" unless unmediatedTools lists it (%#)', async (name, configureModel) => {
    const model = createScriptedModel();
    const configured = configureModel(model);
    const graph = wrapInGraph(async ({ messages }) => ({
      messages: [await configured.invoke(messages)],
    }));
    await expect(wrapAgent(graph, createPolicy()).invoke(INPUT)).rejects.toThrow(
      `cannot guard "${name}"`,
    );
    expect(model.requests).toEqual([]);
    await wrapAgent(graph, createPolicy({ unmediatedTools: [name] })).invoke(INPUT);
    expect(model.requests).toHaveLength(1);
  });
});

it.each([
  ['the original graph', (agent, name, config) => agent.invoke({ messages: [name] }, config)],
  [
    'direct calls',
    (agent, name, config) =>
      agent.options.tools
        .find((held) => held.name === name)
        .invoke({}, config)
        .catch(() => {}),
  ],
])('shares no state between two threads of %s', async (_route, callTool) => {
  const { listNames, tool: createTool } = createRecorder();
  const model = new ReplyingModel(
    ([{ text }, ...rest]) =>
      new AIMessage({ content: '', tool_calls: rest.length > 0 ? [] : [createCall(text)] }),
  );
  const agent = createAgent({ model, tools: [createTool('verify'), createTool('close')] });
  wrapAgent(agent, createPolicy({ tools: { close: { after: ['verify'] } } }));
  await callTool(agent, 'verify', createThreadConfig('first'));
  await callTool(agent, 'close', createThreadConfig('second'));
  expect(listNames()).toEqual(['verify']);
  await callTool(agent, 'close', createThreadConfig('first'));
  expect(listNames()).toEqual(['verify', 'close']);
});

describe('a misspelt name in the policy', () => {
  const MISSPELLINGS = [
    { agentProfile: { forbiddenTools: ['issue_refnd'] } },
    { subAgents: { reseacher: { allowedTools: [] } } },
  ];

  it.each(MISSPELLINGS)('is a ConfigError once the real name is seen: %j', async (settings) => {
    const { listNames, tool: createTool } = createRecorder();
    const model = createScriptedModel(createCall('issue_refund'));
    const child = createAgent({ model, name: 'researcher', tools: [createTool('issue_refund')] });
    expect(() => wrapAgent(wrapInGraph(child.graph), createPolicy(settings))).toThrow(ConfigError);
    const tools = [createTool('delegate', () => child.invoke(INPUT))];
    const parent = createAgent({ model: createScriptedModel(createCall('delegate')), tools });
    await expect(wrapAgent(parent, createPolicy(settings)).invoke(INPUT)).rejects.toThrow(
      ConfigError,
    );
    expect(listNames()).toEqual(['delegate']);
  });
});

it("accepts a rule for a closure's `delegate` beside the `delete` of deepagents", () => {
  const agent = createDeepAgent({ model: createScriptedModel() });
  expect(describeTools(agent).map(({ name }) => name)).toContain('delete');
  const wrapWithRule = (name) =>
    wrapAgent(agent, createPolicy({ tools: { [name]: { askWhen: 'always' } } }));
  expect(() => wrapWithRule('delet')).toThrow(/matches no tool/);
  expect(() => wrapWithRule('delegate')).not.toThrow();
});

it('names the installed version when a private member is missing', () => {
  const runTool = Reflect.get(ToolNode.prototype, 'runTool');
  onTestFinished(() => void Object.assign(ToolNode.prototype, { runTool }));
  const agent = createAgent({ model: createScriptedModel() });
  ToolNode.prototype.runTool = undefined;
  expect(() => wrapAgent(agent, createPolicy())).toThrow(
    /@langchain\/langgraph \d+\.\d+.*ToolNode\.runTool/,
  );
});
