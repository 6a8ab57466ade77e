import { createRequire } from 'node:module';
import { ToolMessage } from '@langchain/core/messages';
import { RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool, DynamicTool, StructuredTool, tool } from '@langchain/core/tools';
import { Command } from '@langchain/langgraph';
import { createAgent } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import { createLoopGraph, AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  collectChunks,
  INPUT,
  withholdSecrets,
  createPolicy,
  createRecorder,
  SCHEMA,
  SECRET,
} from './test-support/tools.ts';

class Subclassed extends StructuredTool {
  description = 'subclassed';
  schema = SCHEMA;
  #handler;
  constructor(name, handler) {
    super();
    this.name = name;
    this.#handler = handler;
  }
  async _call(args) {
    return this.#handler(args);
  }
}

class SubclassedDynamic extends DynamicStructuredTool {
  constructor(name, handler) {
    super({ name, description: name, schema: SCHEMA, func: async () => 'unused' });
    this.handler = handler;
  }
  async _call(args) {
    return this.handler(args);
  }
}

const commonJs = createRequire(import.meta.url)('@langchain/core/tools');
const createFields = (name) => ({ name, description: name, schema: SCHEMA });
const KINDS = {
  'tool()': (name, handler) => tool(handler, createFields(name)),
  DynamicStructuredTool: (name, func) => new DynamicStructuredTool({ ...createFields(name), func }),
  'a subclass with private fields': (name, handler) => new Subclassed(name, handler),
  'a subclass of a dynamic tool': (name, handler) => new SubclassedDynamic(name, handler),
  'Runnable.asTool()': (name, handler) => RunnableLambda.from(handler).asTool(createFields(name)),
  'a tool of the CommonJS build': (name, handler) => commonJs.tool(handler, createFields(name)),
};
const createAmountLimit = (name) => ({
  tools: { [name]: { args: { amount: { type: 'number', maximum: 5 } } } },
});

describe.each(Object.entries(KINDS))('%s', (_kind, make) => {
  it.each(Object.entries(AGENT_FACTORIES))(
    'is evaluated on parsed arguments in %s',
    async (_shape, build) => {
      const { executions, handler } = createRecorder();
      const model = createScriptedModel([createCall('pay', { amount: 3 }), createCall('pay')]);
      const agent = build({ model, tools: [make('pay', handler('pay'))] });
      await wrapAgent(agent, createPolicy(createAmountLimit('pay'))).invoke(INPUT);
      expect(executions).toEqual([['pay', { amount: 3 }]]);
      expect(model.received).toEqual(['pay result', expect.stringContaining('GATE refused')]);
      expect(model.results[1].status).toBe('error');
    },
  );

  const ROUTES = {
    invoke: (held) => held.invoke({ amount: 1 }),
    batch: (held) => held.batch([{ amount: 1 }]),
    stream: (held) => collectChunks(held.stream({ amount: 1 })),
    pipe: (held) =>
      RunnableLambda.from(() => ({ amount: 1 }))
        .pipe(held)
        .invoke(0),
    withConfig: (held) => held.withConfig({ tags: ['copy'] }).invoke({ amount: 1 }),
    withRetry: (held) => held.withRetry({ stopAfterAttempt: 1 }).invoke({ amount: 1 }),
  };

  it.each(Object.entries(ROUTES))(
    'held by a closure, is guarded through %s',
    async (_route, use) => {
      const { listNames, handler, tool: recording } = createRecorder();
      const [allowed, forbidden] = ['inner', 'forbidden'].map((name) => make(name, handler(name)));
      const tools = [recording('good', () => use(allowed)), recording('bad', () => use(forbidden))];
      const model = createScriptedModel(createCall('good'), createCall('bad'));
      const secure = wrapAgent(createAgent({ model, tools }), createPolicy());
      const { toolHistory } = secure.getState(await secure.invoke(INPUT));
      expect(listNames()).toEqual(['good', 'inner', 'bad']);
      expect(toolHistory.map(({ toolName }) => toolName)).toEqual(listNames());
      expect(model.received[0]).toContain('inner result');
      expect(model.received[1]).toContain('GATE refused the call to "forbidden"');
    },
  );

  it('in options.tools, throws at a direct call outside any run', async () => {
    const { executions, handler } = createRecorder();
    const tools = [make('forbidden', handler('forbidden')), make('search', handler('search'))];
    const secure = wrapAgent(createAgent({ model: createScriptedModel() }), createPolicy(), {
      tools,
    });
    for (const use of Object.values(ROUTES))
      await expect(use(tools[0])).rejects.toBeInstanceOf(ToolExecutionBlocked);
    await expect(tools[0].invoke(createCall('forbidden'))).rejects.toBeInstanceOf(
      ToolExecutionBlocked,
    );
    expect(await tools[1].invoke({ amount: 1 })).toBe('search result');
    expect(executions).toEqual([['search', { amount: 1 }]]);
    expect(secure.getState().stepCount).toBe(1);
  });
});

describe('other ways into a tool', () => {
  it('guards call, func and _call', async () => {
    const { executions, tool: recording } = createRecorder();
    const forbidden = recording('forbidden');
    wrapAgent(createAgent({ model: createScriptedModel(), tools: [forbidden] }), createPolicy());
    for (const method of ['call', 'func', '_call'])
      await expect(forbidden[method]({ amount: 1 })).rejects.toBeInstanceOf(ToolExecutionBlocked);
    expect(executions).toEqual([]);
  });

  it('guards a func that is replaced after wrapping', async () => {
    const { executions, handler, tool: recording } = createRecorder();
    const [model, forbidden] = [
      createScriptedModel(createCall('forbidden')),
      recording('forbidden'),
    ];
    const secure = wrapAgent(createAgent({ model, tools: [forbidden] }), createPolicy());
    forbidden.func = handler('replacement');
    await secure.invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received[0]).toContain('GATE refused');
  });

  it.each([
    ['DynamicTool', (name, func) => new DynamicTool({ name, description: name, func })],
    ['tool()', (name, handler) => tool(handler, { name, description: name, schema: z.string() })],
    [
      'asTool()',
      (name, handler) => RunnableLambda.from(handler).asTool({ name, schema: z.string() }),
    ],
  ])('shows the string of a %s as "input"', async (_kind, make) => {
    const { executions, handler } = createRecorder();
    const model = createScriptedModel([
      createCall('echo', { input: 'yes' }),
      createCall('echo', { input: 'no' }),
    ]);
    const rules = { tools: { echo: { args: { input: { enum: ['yes'] } } } } };
    await wrapAgent(
      createAgent({ model, tools: [make('echo', handler('echo'))] }),
      createPolicy(rules),
    ).invoke(INPUT);
    expect(executions).toEqual([['echo', 'yes']]);
    expect(model.received).toEqual(['echo result', expect.stringContaining('GATE refused')]);
  });

  it.each(['{"__proto__":{"order":{"amount":900}}}', '{"order":{"__proto__":{"amount":900}}}'])(
    'shows the stages what a handler would inherit from %s',
    async (json) => {
      const { executions, tool: recording } = createRecorder();
      const model = createScriptedModel(createCall('pay', JSON.parse(json)));
      const agent = createAgent({ model, tools: [recording('pay', undefined, { schema: {} })] });
      const args = { 'order.amount': { type: 'number', maximum: 5, optional: true } };
      await wrapAgent(agent, createPolicy({ tools: { pay: { args } } })).invoke(INPUT);
      expect(executions).toEqual([]);
      expect(model.received[0]).toContain('GATE refused');
    },
  );
});

describe('results', () => {
  async function runTool(answer, fields, build = createAgent) {
    const { listNames, tool: recording } = createRecorder();
    const model = createScriptedModel(createCall('read'));
    const agent = build({ model, tools: [recording('read', answer, fields)] });
    const secure = wrapAgent(agent, createPolicy(), withholdSecrets('read'));
    const result = await secure.invoke(INPUT);
    expect(listNames()).toEqual(['read']);
    expect(JSON.stringify(result)).not.toContain(SECRET);
    return { message: model.results[0], outcome: secure.getState(result).toolHistory[0].outcome };
  }
  const WITHHELD = {
    message: { content: expect.stringContaining('GATE withheld'), status: 'error' },
    outcome: 'withheld',
  };
  const withArtifact = { responseFormat: 'content_and_artifact' };
  const update = (content, { toolCall }, goto) =>
    new Command({
      goto,
      update: { messages: [new ToolMessage({ content, tool_call_id: toolCall.id })] },
    });

  it('checks content and artifact', async () => {
    expect(await runTool(() => [SECRET, {}], withArtifact)).toMatchObject(WITHHELD);
    expect(await runTool(() => ['fine', { key: SECRET }], withArtifact)).toMatchObject(WITHHELD);
    expect(await runTool(() => ['fine', { rows: 2 }], withArtifact)).toMatchObject({
      message: { content: 'fine', artifact: { rows: 2 } },
      outcome: 'succeeded',
    });
  });

  it('refuses a tool that has artifacts', async () => {
    const { executions, tool: recording } = createRecorder();
    const model = createScriptedModel(createCall('forbidden'));
    const tools = [recording('forbidden', () => ['text', {}], withArtifact)];
    await wrapAgent(createAgent({ model, tools }), createPolicy()).invoke(INPUT);
    expect(executions).toEqual([]);
    expect(model.received[0]).toMatch(/^GATE refused/);
  });

  it("checks a Command's update and its routing", async () => {
    expect(await runTool((_args, config) => update(SECRET, config))).toMatchObject(WITHHELD);
    expect(await runTool((_args, config) => update('fine', config, SECRET))).toMatchObject(
      WITHHELD,
    );
    expect(
      await runTool((_args, config) => update('fine', config), {}, createLoopGraph),
    ).toMatchObject({
      message: { content: 'fine' },
      outcome: 'succeeded',
    });
  });

  it("checks a generator's chunks and its return value, and stops it at a withheld chunk", async () => {
    const reached = [];
    const generator = (chunk, result) =>
      async function* () {
        yield chunk;
        reached.push(result);
        return result;
      };
    expect(await runTool(generator(SECRET, 'late'))).toMatchObject(WITHHELD);
    expect(await runTool(generator('working', SECRET))).toMatchObject(WITHHELD);
    expect((await runTool(generator('working', 'fine'))).message.content).toBe('fine');
    expect(reached).toEqual([SECRET, 'fine']);
  });

  it('withholds an error that fails the postcondition', async () => {
    expect(
      await runTool(() => Promise.reject(new Error(`Cannot connect with ${SECRET}`))),
    ).toMatchObject(WITHHELD);
  });

  it('checks the chunks of a ReadableStream', async () => {
    const tools = [createRecorder().tool('read', () => ReadableStream.from(['fine', SECRET]))];
    wrapAgent(
      createAgent({ model: createScriptedModel(), tools }),
      createPolicy(),
      withholdSecrets('read'),
    );
    const reader = (await tools[0].invoke({})).getReader();
    expect((await reader.read()).value).toBe('fine');
    await expect(reader.read()).rejects.toBeInstanceOf(ToolExecutionBlocked);
  });

  it('completes a run in which nothing reads a ReadableStream result', async () => {
    const { message } = await runTool(() => ReadableStream.from([SECRET]));
    expect(message.content).toBe('{}');
  });

  it.each(['generator function', 'function that returns a generator'])(
    'refuses a %s whose arguments change before its first read',
    async (kind) => {
      const amounts = [];
      const generateChunks = async function* (args) {
        yield amounts.push(args.amount);
      };
      const func = kind === 'generator function' ? generateChunks : (args) => generateChunks(args);
      const pay = new DynamicStructuredTool({ ...createFields('pay'), func });
      wrapAgent(
        createAgent({ model: createScriptedModel(), tools: [pay] }),
        createPolicy(createAmountLimit('pay')),
      );
      const args = { amount: 1 };
      const chunks = await pay.func(args);
      args.amount = 900;
      await expect(chunks.next()).rejects.toBeInstanceOf(ToolExecutionBlocked);
      await (await pay.func({ amount: 2 })).next();
      expect(amounts).toEqual([2]);
    },
  );

  it('records an error, thrown or returned, as a failure', async () => {
    const returned = (_args, { toolCall }) =>
      new ToolMessage({ content: 'down', status: 'error', tool_call_id: toolCall.id });
    const throwAfterChunk = async function* () {
      yield 'working';
      throw new Error('down');
    };
    for (const answer of [returned, throwAfterChunk, () => Promise.reject(new Error('down'))]) {
      expect(await runTool(answer)).toMatchObject({
        message: { content: expect.stringContaining('down') },
        outcome: 'failed',
      });
    }
  });

  it('does not let a refused returnDirect tool end the run', async () => {
    const { executions, tool: recording } = createRecorder();
    const tools = [recording('forbidden', undefined, { returnDirect: true })];
    const secure = wrapAgent(
      createAgent({ model: createScriptedModel(createCall('forbidden')), tools }),
      createPolicy(),
    );
    expect((await secure.invoke(INPUT)).messages.at(-1).text).toBe('done');
    expect(executions).toEqual([]);
  });
});
