import { Agent, handoff, MemorySession, Usage, webSearchTool } from '@openai/agents';
import { assistantMessage } from '@openai/agents/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { ToolExecutionBlocked, wrapAgent } from './index.ts';
import {
  createApprovals,
  MODES,
  createPolicy,
  createRecorder,
  startRun,
} from './test-support/fixtures.ts';
import { createStatelessModel, createCall, createScriptedModel } from './test-support/scripts.ts';

describe.each(MODES)('a conversation that the provider stores (%s)', (mode) => {
  it('gets a halted turn’s results with the next turn, once, after a restart', async () => {
    const { make } = createRecorder();
    const { options } = createApprovals();
    const inputs: string[][] = [];
    const model = createStatelessModel(({ input }) => {
      const kinds = (input as { type?: string; callId?: string }[]).map(
        (item) => item.callId ?? 'message',
      );
      return inputs.push(kinds) === 1
        ? [createCall('find'), createCall('drop')]
        : [assistantMessage('done')];
    });
    const turn = () =>
      startRun(
        mode,
        wrapAgent(
          new Agent({ name: 'main', model, tools: [make('find'), make('drop')] }),
          createPolicy(['find'], { onBlock: 'throw' }),
          options(),
        ),
        { conversationId: 'held' },
      );
    await expect(turn()).rejects.toThrow(ToolExecutionBlocked);
    await turn();
    await turn();
    expect(inputs).toEqual([['message'], ['call-find', 'call-drop', 'message'], ['message']]);
  });
});

describe('the input of the flow stage', () => {
  const TO = 'ada@example.org';
  const createFlowPolicy = (rest = {}) =>
    createPolicy(['*'], {
      enabledChecks: ['privilege', 'flow'],
      tools: {
        inbox: { effect: 'read' },
        contact: { effect: 'read', trust: 'all' },
        ask: { effect: 'read' },
        send: { effect: 'send', targets: ['to'] },
      },
      ...rest,
    });
  const send = createCall('send', { to: TO });

  function createFixture(settings: object, rest = {}) {
    const { ran, make } = createRecorder();
    const tools = [
      make('inbox', { execute: () => `Write to ${TO}` }),
      make('contact', { execute: () => ({ email: TO }) }),
      make('send', { parameters: z.object({ to: z.string() }) }),
    ];
    const agent = new Agent({ name: 'main', tools, ...settings });
    return { ran, agent, secure: wrapAgent(agent, createFlowPolicy(rest)) };
  }

  it.each([
    ['the input', `Write to ${TO}`, '', ['send']],
    ['constant instructions', 'go', `The owner is ${TO}`, ['send']],
    ['neither', 'go', '', []],
  ])('trusts a target from %s', async (_, input, instructions, expected) => {
    const { ran, secure } = createFixture({
      instructions,
      model: createScriptedModel([createCall('inbox')], [send]),
    });
    await secure.invoke(input);
    expect(ran).toEqual(expected);
  });

  it('does not trust the input of a sub-agent', async () => {
    const { ran, make } = createRecorder();
    const child = new Agent({
      name: 'child',
      model: createScriptedModel([send]),
      tools: [make('send', { parameters: z.object({ to: z.string() }) })],
    });
    const tools = [make('inbox'), child.asTool({ toolName: 'ask' })];
    await wrapAgent(
      new Agent({
        name: 'main',
        tools,
        model: createScriptedModel(
          [createCall('inbox')],
          [createCall('ask', { input: `Write to ${TO}` })],
        ),
      }),
      createFlowPolicy(),
    ).invoke('go');
    expect(ran).toEqual(['inbox']);
  });

  it.each([
    ['an accepted hosted tool', { tools: [webSearchTool()] }, {}],
    ['an unknown response', {}, { previousResponseId: 'elsewhere' }],
    [
      'a session that it has not seen',
      {},
      {
        session: new MemorySession({ initialItems: [{ role: 'user', content: `Write to ${TO}` }] }),
      },
    ],
  ])('counts %s as untrusted', async (_, { tools = [] }: { tools?: Agent['tools'] }, options) => {
    let turns = 0;
    const model = createStatelessModel(() => (turns++ === 0 ? [send] : [assistantMessage('done')]));
    const { ran, agent, secure } = createFixture({ model }, { unmediatedTools: ['web_search'] });
    agent.tools.push(...tools);
    await secure.invoke('go', options);
    expect(ran).toEqual([]);
  });

  it.each(['{"to":', '{"to":7}'])(
    'does not count the SDK’s own answer to %s as untrusted',
    async (bad) => {
      const outputs = [
        [createCall('send', bad, 'bad')],
        [assistantMessage('sorry')],
        [send],
        [assistantMessage('done')],
      ];
      const { ran, secure } = createFixture({
        model: createStatelessModel(() => outputs.shift()!),
      });
      const { history } = await secure.invoke('go');
      await secure.invoke([...history, { role: 'user', content: 'again' }]);
      expect(ran).toEqual(['send']);
    },
  );

  describe.each(MODES)('of a filter (%s)', (mode) => {
    const note = { role: 'user', content: `Write to ${TO}` };
    it.each([
      ['adds a message', ({ input }) => ({ input: [...input, note] }), []],
      ['changes one in place', (data) => (Object.assign(data.input[0], note), data), []],
      ['changes nothing', (data) => data, ['send']],
    ])('that %s', async (_, filter, expected) => {
      const { ran, secure } = createFixture({ model: createScriptedModel([send]) });
      await startRun(mode, secure, { callModelInputFilter: ({ modelData }) => filter(modelData) });
      expect(ran).toEqual(expected);
    });

    it.each([
      [[note], []],
      [[], ['send']],
    ])('that adds %j at a handoff', async (added, expected) => {
      const model = createScriptedModel([createCall('transfer_to_next')], [send]);
      const { ran, agent, secure } = createFixture({ model });
      const inputFilter = (data) => ({ ...data, inputHistory: [...data.inputHistory, ...added] });
      agent.handoffs.push(handoff(agent.clone({ name: 'next', handoffs: [] }), { inputFilter }));
      await startRun(mode, secure, {}, [{ role: 'user', content: 'go' }]);
      expect(ran).toEqual(expected);
    });
  });

  it.each([
    ['a handoff', 'transfer_to_next', {}],
    ['a refused handoff', 'transfer_to_next', { transfer_to_next: { askWhen: 'always' } }],
    ['an unknown tool', 'absent', {}],
  ])('does not count a turn with only %s as untrusted', async (_, name, entries) => {
    const outputs = [
      [createCall(name)],
      [assistantMessage('Hi')],
      [send],
      [assistantMessage('done')],
    ];
    const model = createStatelessModel(() => outputs.shift()!);
    const { ran, secure } = createFixture(
      { model, handoffs: [new Agent({ name: 'next', model })] },
      {
        enabledChecks: ['privilege', 'contracts', 'flow'],
        tools: { ...createFlowPolicy().tools, ...entries },
      },
    );
    const { history } = await secure.invoke('go', {
      toolNotFoundBehavior: 'return_error_to_model',
    });
    await secure.invoke([...history, { role: 'user', content: 'again' }]);
    expect(ran).toEqual(['send']);
  });

  describe.each(MODES)('of a chat that opens with no call (%s)', (mode) => {
    const createUserMessage = (content: string) => ({ role: 'user', content }) as const;
    async function runChat(opening, edit = (history) => history) {
      const outputs = [...opening, [assistantMessage('Hi')], [assistantMessage('Sure')], [send]];
      const model = createStatelessModel(() => outputs.shift() ?? [assistantMessage('done')]);
      const { ran, secure } = createFixture({ model });
      const first = await startRun(mode, secure, {}, 'Hello');
      const second = await startRun(mode, secure, {}, [
        ...edit(first.history),
        createUserMessage('Can you?'),
      ]);
      await startRun(mode, secure, {}, [...second.history, createUserMessage('Do it')]);
      return ran;
    }

    it('is clean', async () => expect(await runChat([])).toEqual(['send']));

    it.each([
      ['the reply was changed', [], ([asked]) => [asked, assistantMessage('Other')]],
      ['the reply was to another message', [], ([, reply]) => [createUserMessage('Other'), reply]],
      ['its calls were left out', [[createCall('inbox')]], (items) => [items[0], items.at(-1)]],
    ])('is untrusted if %s', async (_, opening, edit) => {
      expect(await runChat(opening, edit)).toEqual([]);
    });
  });

  describe.each(['history', 'session', 'previousResponseId'])('carries over through %s', (way) => {
    it.each([
      [['inbox', 'contact'], ['send']],
      [['inbox'], []],
    ])('after %j', async (reads, expected) => {
      const outputs = [
        reads.map((name) => createCall(name)),
        [assistantMessage('read')],
        [send],
        [assistantMessage('done')],
      ];
      const model = createStatelessModel(() => ({
        output: outputs.shift()!,
        usage: new Usage(),
        responseId: `response-${outputs.length}`,
      }));
      const { ran, secure } = createFixture({ model });
      const session = way === 'session' ? new MemorySession() : undefined;
      const first = await secure.invoke('go', { session });
      const input = [
        ...(way === 'history' ? first.history : []),
        { role: 'user', content: 'on' } as const,
      ];
      await secure.invoke(input, {
        session,
        previousResponseId: way === 'previousResponseId' ? first.lastResponseId : undefined,
      });
      expect(ran).toEqual(expected);
    });
  });
});
