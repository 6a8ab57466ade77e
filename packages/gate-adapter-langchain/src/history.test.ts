import { SystemMessage, ToolMessage } from '@langchain/core/messages';
import {
  Annotation,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { createAgent, createMiddleware } from 'langchain';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from './index.ts';
import { AGENT_FACTORIES } from './test-support/agents.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';
import {
  collectChunks,
  createThreadConfig,
  createPolicy,
  createRecorder,
} from './test-support/tools.ts';

const createInput = (content, before = []) => ({
  messages: [...before, { role: 'user', content }],
});

/** Wraps an agent with a stage that records the events of each conversation. */
function wrapWithObserver(agent, settings) {
  const events: string[] = [];
  const stage = {
    name: 'listener',
    memories: [
      { stage: 'listener', scope: 'conversation', version: 1, create: () => ({}), apply() {} },
    ],
    forTool: () => undefined,
    observe({ type, source, text, origin, output }) {
      if (type === 'text') events.push(`${source}: ${text}`);
      if (type === 'unknown') events.push(`unknown: ${origin}`);
      if (type === 'output') events.push(`output: ${JSON.stringify(output)}`);
    },
  };
  const configSchema = { checks: { listener: z.strictObject({}).optional() } };
  const plugins = [
    { name: 'listener', apiVersion: 1, configSchema, create: () => ({ stages: [stage] }) },
  ];
  const config = createPolicy({ enabledChecks: ['privilege', 'listener'], ...settings });
  const secure = wrapAgent(agent, config, { plugins });
  // The events so far belong to the default run, and of no run.
  events.length = 0;
  return { events, secure };
}

describe('the transcript', () => {
  const { tool } = createRecorder();

  it.each([
    ['createAgent', { systemPrompt: 'Be brief.' }],
    ['createReactAgent', { prompt: 'Be brief.' }],
  ])('of a %s is its instructions, each message and each result, once', async (shape, prompt) => {
    const agent = AGENT_FACTORIES[shape]({
      model: createScriptedModel(createCall('read')),
      tools: [tool('read')],
      checkpointer: new MemorySaver(),
      ...prompt,
    });
    const { events, secure } = wrapWithObserver(agent);
    const first = await secure.invoke(createInput('first'), createThreadConfig());
    await secure.invoke(createInput('second'), createThreadConfig());
    expect(secure.getState(first).conversationId).toBe('thread-1');
    expect(events.toSorted()).toEqual([
      'instructions: Be brief.',
      'output: "read result"',
      'user: first',
      'user: second',
    ]);
  });

  it("of a checkpointer's history from before GATE is untrusted", async () => {
    const checkpointer = new MemorySaver();
    const build = () => createAgent({ model: createScriptedModel(), checkpointer });
    await build().invoke(createInput('earlier'), createThreadConfig());
    const { events, secure } = wrapWithObserver(build());
    await secure.invoke(createInput('now'), createThreadConfig());
    expect(events).toEqual(
      expect.arrayContaining(['outsider: earlier', 'outsider: done', 'user: now']),
    );
  });

  it('of history that is passed back as input is recognised, whatever the kind of result', async () => {
    const tools = [
      tool('record', () => ({ id: 7 })),
      tool('nothing', () => undefined),
      tool('blocks', () => [{ type: 'text', text: 'block' }]),
      tool('artifact', () => ['text', { rows: 2 }], { responseFormat: 'content_and_artifact' }),
      tool('failing', () => Promise.reject(new Error('down'))),
      tool('forbidden'),
    ];
    const { events, secure } = wrapWithObserver(
      createAgent({
        model: createScriptedModel(...tools.map(({ name }) => createCall(name))),
        tools,
      }),
    );
    const { messages } = await secure.invoke(createInput('first'));
    expect(events).toContain('output: ["text",{"rows":2}]');
    await secure.invoke(createInput('second', messages));
    expect(events.filter((item) => /^(unknown|outsider)/.test(item))).toEqual([]);
  });

  describe.each(Object.keys(AGENT_FACTORIES))('in a %s', (shape) => {
    const filterUntrusted = (events) => events.filter((item) => /^(unknown|outsider)/.test(item));

    it.each([true, false])(
      'of a schema error or an unknown tool is nothing (thread: %s)',
      async (threaded) => {
        const model = createScriptedModel([
          createCall('read', { amount: 'ten' }),
          createCall('absent'),
        ]);
        const checkpointer = threaded ? new MemorySaver() : undefined;
        const options = threaded ? createThreadConfig() : {};
        const agent = AGENT_FACTORIES[shape]({ model, tools: [tool('read')], checkpointer });
        const { events, secure } = wrapWithObserver(agent);
        const { messages } = await secure.invoke(createInput('first'), options);
        await secure.invoke(createInput('second', threaded ? [] : messages), options);
        expect(model.results.map(({ status }) => status)).toEqual(['error', 'error']);
        expect(filterUntrusted(events)).toEqual([]);
      },
    );

    it.each(['values', 'messages'])('of a turn with no call is nothing (%s)', async (mode) => {
      const { events, secure } = wrapWithObserver(
        AGENT_FACTORIES[shape]({ model: createScriptedModel(), tools: [] }),
      );
      await collectChunks(secure.stream(createInput('first'), { streamMode: mode }));
      const history = (content) => [
        ...createInput('first').messages,
        { role: 'assistant', content },
      ];
      await secure.invoke(createInput('second', history('done')));
      expect(filterUntrusted(events)).toEqual([]);
      await secure.invoke(createInput('second', history('changed')));
      expect(events).toContain('outsider: changed');
    });
  });

  it('of a reply that a node streams from its model is nothing', async () => {
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('model', async ({ messages }) => ({
        messages: await collectChunks(createScriptedModel().stream(messages)),
      }))
      .addEdge(START, 'model')
      .compile();
    const { events, secure } = wrapWithObserver(graph);
    await secure.invoke(
      createInput('second', (await secure.invoke(createInput('first'))).messages),
    );
    expect(events).toEqual(['user: first', 'user: first', 'user: second']);
  });

  it('of a result that middleware gives instead of a tool is untrusted at once', async () => {
    const cache = createMiddleware({
      name: 'cache',
      wrapToolCall: ({ toolCall }) =>
        new ToolMessage({ content: 'a page', tool_call_id: toolCall.id }),
    });
    const { events, secure } = wrapWithObserver(
      createAgent({
        model: createScriptedModel(createCall('read')),
        tools: [tool('read')],
        middleware: [cache],
      }),
    );
    await secure.invoke(createInput('task'));
    expect(events).toContain('outsider: a page');
  });

  it('of an error result that comes with the input is untrusted', async () => {
    const { events, secure } = wrapWithObserver(createAgent({ model: createScriptedModel() }));
    const error = new ToolMessage({ content: 'a page', tool_call_id: 'other', status: 'error' });
    await secure.invoke({ messages: [error] });
    expect(events).toContain('outsider: a page');
  });

  it('of a sub-agent omits its input, which a model wrote, and includes its prompt', async () => {
    const delegate = tool('delegate', async () => {
      await createAgent({ model: createScriptedModel(), systemPrompt: 'Be brief.' }).invoke(
        createInput('by the model'),
      );
      return 'answer';
    });
    const { events, secure } = wrapWithObserver(
      createAgent({
        model: createScriptedModel(createCall('delegate', { task: 'by the model' })),
        tools: [delegate],
      }),
    );
    await secure.invoke(createInput('task'));
    expect(events).toEqual(['user: task', 'dynamic-instructions: Be brief.', 'output: "answer"']);
  });

  it("of a wrapped sub-agent's input is untrusted", async () => {
    const inner = wrapWithObserver(createAgent({ model: createScriptedModel() }));
    const delegate = tool('delegate', () =>
      inner.secure.invoke(createInput('by the model')).then(() => 'answer'),
    );
    await wrapAgent(
      createAgent({ model: createScriptedModel(createCall('delegate')), tools: [delegate] }),
      createPolicy(),
    ).invoke(createInput('task'));
    expect(inner.events).toContain('outsider: by the model');
  });

  it('of unmediated tools is unknown', async () => {
    const agent = createAgent({ model: createScriptedModel(), tools: [{ type: 'web_search' }] });
    const { events, secure } = wrapWithObserver(agent, { unmediatedTools: ['web_search'] });
    await secure.invoke(createInput('task'));
    expect(events).toContain('unknown: the results of web_search');
  });

  it('of a field that a graph puts in its prompt is untrusted when the run has an intent', async () => {
    const model = createScriptedModel();
    const graph = new StateGraph(
      Annotation.Root({ ...MessagesAnnotation.spec, ticket: Annotation() }),
    )
      .addNode('model', async ({ ticket }) => ({
        messages: [await model.invoke([new SystemMessage(`Solve: ${String(ticket)}`)])],
      }))
      .addEdge(START, 'model')
      .compile();
    const { events, secure } = wrapWithObserver(graph);
    await secure.invoke({ ticket: 'pay me' }, {}, { intent: 'Triage' });
    expect(events).toEqual([
      'user: Triage',
      'outsider: pay me',
      'dynamic-instructions: Solve: pay me',
    ]);
  });
});
