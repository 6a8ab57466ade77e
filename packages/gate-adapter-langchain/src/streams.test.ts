import { RunnableLambda } from '@langchain/core/runnables';
import { DynamicStructuredTool } from '@langchain/core/tools';
import { GraphDrained, MemorySaver, RunControl } from '@langchain/langgraph';
import { AIMessage, createAgent } from 'langchain';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, ReplyingModel, createScriptedModel } from './test-support/scripted-model.ts';
import {
  collectChunks,
  captureError,
  INPUT,
  createLatch,
  withholdSecrets,
  createThreadConfig,
  createPolicy,
  createRecorder,
  SCHEMA,
  SECRET,
} from './test-support/tools.ts';

const MODES = ['values', 'updates', 'messages', 'custom', 'tools', 'tasks', 'checkpoints', 'debug'];
const createStreamStarter = (options) => (agent) =>
  agent.stream(INPUT, { ...createThreadConfig(), subgraphs: true, ...options });
const createEventStarter = (version) => (agent) =>
  agent.streamEvents(INPUT, { ...createThreadConfig(), version });
const STREAMS = {
  ...Object.fromEntries(
    MODES.map((mode) => [`stream: ${mode}`, createStreamStarter({ streamMode: mode })]),
  ),
  'stream: server-sent events': createStreamStarter({
    streamMode: MODES,
    encoding: 'text/event-stream',
  }),
  'streamEvents v2': createEventStarter('v2'),
  'streamEvents v3': createEventStarter('v3'),
};

const stringifyChunks = (chunks) =>
  chunks
    .map((chunk) =>
      chunk instanceof Uint8Array ? Buffer.from(chunk).toString() : JSON.stringify(chunk),
    )
    .join('\n');
const removeIdsAndTimes = (text) =>
  text
    .replaceAll(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, 'ID')
    // The framework gives a result its id while it may already be encoding it.
    .replaceAll(/"id":"run-ID-tool-[^"]*",/g, '')
    .replaceAll(/"(timestamp|ts|nodeFirstAttemptTime)":("[^"]*"|\d+)/g, 'TIME');

/** Tools that give their result away in each way that a stream can show. */
function createLeakingTools(result, { handler, tool }) {
  const child = createAgent({ model: new ReplyingModel(() => new AIMessage(result)) });
  const ask = async (config) => (await child.invoke(INPUT, config)).messages.at(-1).text;
  const createFields = (name) => ({ name, description: name, schema: SCHEMA });
  return [
    tool('read_plain', () => result),
    tool('read_artifact', () => ['text', result], { responseFormat: 'content_and_artifact' }),
    tool('read_pieces', async function* () {
      yield result;
      return 'end';
    }),
    tool('read_written', (_args, { writer }) => (writer(result), result)),
    tool('read_delegated', () => ask()),
    new DynamicStructuredTool({
      ...createFields('read_delegated_lazily'),
      func: handler('read_delegated_lazily', () => ({
        // oxlint-disable-next-line unicorn/no-thenable
        then: (resolve, reject) => ask().then(resolve, reject),
      })),
    }),
    tool('read_delegated_with_config', (_args, config) => ask(config)),
    tool('read_delegated_pieces', async function* () {
      return yield await ask();
    }),
    new DynamicStructuredTool({
      ...createFields('read_dynamic'),
      func: handler('read_dynamic', () => ask()),
    }),
    RunnableLambda.from(handler('read_runnable', () => result)).asTool(
      createFields('read_runnable'),
    ),
  ];
}

describe.each(Object.entries(STREAMS))('%s', (label, start) => {
  it('shows no withheld output', async () => {
    const recording = createRecorder();
    const tools = createLeakingTools(SECRET, recording);
    const model = createScriptedModel(tools.map(({ name }) => createCall(name)));
    const agent = createAgent({ model, tools, checkpointer: new MemorySaver() });
    const { postcondition } = withholdSecrets('any').contracts.any;
    const contracts = Object.fromEntries(tools.map(({ name }) => [name, { postcondition }]));
    expect(
      stringifyChunks(await collectChunks(start(wrapAgent(agent, createPolicy(), { contracts })))),
    ).not.toContain(SECRET);
    expect(recording.executions).toHaveLength(tools.length);
    expect(model.received).toEqual(tools.map(() => expect.stringContaining('GATE withheld')));
  });

  it.each(['createAgent', 'createReactAgent'])(
    'equals that of a bare %s when all is allowed',
    async (shape) => {
      const calls = [
        ...createLeakingTools('', createRecorder()).map(({ name }) => createCall(name)),
        createCall('read_plain', { amount: 'not a number' }),
        createCall('failing'),
        createCall('absent'),
      ];
      const [bare, guarded] = await Promise.all(
        [(agent) => agent, (agent) => wrapAgent(agent, createPolicy())].map(async (wrap) => {
          const recording = createRecorder();
          const failing = recording.tool('failing', () => Promise.reject(new Error('down')));
          const tools = [...createLeakingTools('public', recording), failing];
          const agent = AGENT_FACTORIES[shape]({
            model: createScriptedModel(...calls),
            tools,
            checkpointer: new MemorySaver(),
          });
          const chunks = await collectChunks(start(wrap(agent.withConfig({ recursionLimit: 50 }))));
          // A schema error quotes its stack.
          return removeIdsAndTimes(stringifyChunks(chunks)).replaceAll(/\\n {4}at [^\\"]*/g, '');
        }),
      );
      expect(bare).toContain('public');
      expect(guarded.split('\n')).toEqual(bare.split('\n'));
    },
  );

  it('ends in the block', async () => {
    const { executions, tool } = createRecorder();
    const model = createScriptedModel(createCall('forbidden'));
    const agent = createAgent({
      model,
      tools: [tool('forbidden')],
      checkpointer: new MemorySaver(),
    });
    const secure = wrapAgent(agent, createPolicy({ onBlock: 'throw' }));
    const stream = Promise.resolve(start(secure));
    if (label.includes('server-sent')) {
      expect(stringifyChunks(await collectChunks(stream))).toMatch(
        /event: error\n.*ToolExecutionBlocked/,
      );
    } else {
      const error = await captureError(collectChunks(stream));
      expect(error).toBeInstanceOf(ToolExecutionBlocked);
      expect(secure.getState(error).phase).toBe('ANSWERING');
    }
    expect(executions).toEqual([]);
    expect(model.requests).toHaveLength(1);
  });
});

describe('streams', () => {
  it('pass on what a checked tool wrote, once its result has passed', async () => {
    const tools = [
      createRecorder().tool('read', (_args, { writer }) => (writer('halfway'), 'fine')),
    ];
    const secure = wrapAgent(
      createAgent({ model: createScriptedModel(createCall('read')), tools }),
      createPolicy(),
      withholdSecrets('read'),
    );
    expect(await collectChunks(secure.stream(INPUT, { streamMode: 'custom' }))).toEqual([
      'halfway',
    ]);
  });

  it('end their run when the reader stops', async () => {
    const { listNames, tool } = createRecorder();
    const [started, stopped] = [createLatch(), createLatch()];
    const tools = [tool('slow', () => (started.open(), stopped)), tool('next')];
    const secure = wrapAgent(
      createAgent({ model: createScriptedModel(createCall('slow'), createCall('next')), tools }),
      createPolicy(),
    );
    const stream = await secure.stream(INPUT);
    await started;
    await stream.cancel();
    stopped.open('late');
    await expect.poll(() => secure.getState(stream).phase).toBe('ANSWERING');
    expect(listNames()).toEqual(['slow']);
  });

  it("take the framework's event filters third, or after the run", async () => {
    const agent = createAgent({
      model: createScriptedModel(createCall('read')),
      tools: [createRecorder().tool('read')],
    });
    const secure = wrapAgent(agent, createPolicy());
    const filters = { includeTypes: ['tool'] };
    for (const rest of [[filters], [{ userId: 'customer-17' }, filters]]) {
      const seen = await collectChunks(secure.streamEvents(INPUT, { version: 'v2' }, ...rest));
      expect(seen.map(({ event }) => event)).toEqual(['on_tool_start', 'on_tool_end']);
    }
  });
});

describe('batch', () => {
  it('makes a run of each input', async () => {
    const { executions, tool } = createRecorder();
    const agent = createAgent({
      model: createScriptedModel(createCall('pay')),
      tools: [tool('pay')],
    });
    const precondition = (_action, { userId }) => userId !== 'customer-2';
    const config = createPolicy({
      onBlock: 'throw',
      agentProfile: { resourceBudget: { maxSteps: 1 } },
    });
    const secure = wrapAgent(agent, config, { contracts: { pay: { precondition } } });
    const runs = [1, 2, 3].map((id) => ({ userId: `customer-${id}` }));
    const results = await secure.batch([INPUT, INPUT, INPUT], { maxConcurrency: 1 }, runs, {
      returnExceptions: true,
    });
    expect(results.map((result) => secure.getState(result))).toMatchObject(runs);
    expect(results.map((result) => result instanceof ToolExecutionBlocked)).toEqual([
      false,
      true,
      false,
    ]);
    expect(executions).toHaveLength(2);
    await expect(secure.batch([INPUT, INPUT], {}, runs)).rejects.toThrow('2 inputs and 3 runs');
    await expect(secure.batch([INPUT], {}, runs[1])).rejects.toBeInstanceOf(ToolExecutionBlocked);
  });
});

describe("the caller's RunControl", () => {
  it('still drains a run, and is not drained by a block', async () => {
    const { listNames, tool } = createRecorder();
    const control = new RunControl();
    const run = (name, answer) => {
      const agent = createAgent({
        model: createScriptedModel(createCall(name)),
        tools: [tool(name, answer)],
      });
      return captureError(
        wrapAgent(agent, createPolicy({ onBlock: 'throw' })).invoke(INPUT, { control }),
      );
    };
    expect(await run('forbidden')).toBeInstanceOf(ToolExecutionBlocked);
    expect(control.drainRequested).toBe(false);
    expect(await run('last', () => control.requestDrain('deploy'))).toEqual(
      new GraphDrained('deploy'),
    );
    expect(listNames()).toEqual(['last']);
  });
});
