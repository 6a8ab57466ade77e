import { getRegistry } from '@guarded-agents/gate-enforcement';
import {
  createAgentUIStream,
  dynamicTool,
  experimental_toolCaller,
  isStepCount,
  jsonSchema,
  tool,
  ToolLoopAgent,
  toolSearch,
} from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  AdapterError,
  describeTools,
  messagesOf,
  ToolExecutionBlocked,
  wrapAgent,
} from './index.ts';
import {
  createAgent,
  createPolicy,
  readParts,
  createRecorder,
  createWebSearch,
} from './test-support/fixtures.ts';
import { call, createModel, createScriptedModel } from './test-support/scripted-model.ts';

const refused = { type: 'error-text', value: expect.stringMatching(/^GATE refused the call/) };
const text = (value) => ({ type: 'text', value });
const capped = createPolicy(['pay'], {
  tools: { pay: { args: { amount: { type: 'number', maximum: 5 } } } },
});

describe('tools that the loop runs', () => {
  it('guards dynamic and provider-defined tools', async () => {
    const { createRecordingTool, names } = createRecorder();
    const shell = {
      ...createWebSearch(),
      isProviderExecuted: false,
      ...createRecordingTool('shell'),
    };
    const tools = { dynamic: dynamicTool(createRecordingTool('dynamic')), shell };
    const model = createScriptedModel([call('dynamic'), call('shell')]);
    await wrapAgent(createAgent(model, tools), createPolicy([])).invoke('Go');
    expect([names(), model.results()]).toEqual([[], [refused, refused]]);
  });

  it('guards tools from prepareCall, from a call’s options and added after wrapping', async () => {
    const { tools, names } = createRecorder();
    const model = createScriptedModel([call('late'), call('prepared'), call('lookup')]);
    const prepareCall = (settings) => ({
      ...settings,
      tools: { ...settings.tools, ...tools('prepared') },
    });
    const agent = createAgent(model, tools('lookup'), { prepareCall });
    const secure = wrapAgent(agent, createPolicy(['lookup']));
    Object.assign(agent.tools, tools('late'));
    await secure.invoke('Go');
    expect(model.results()).toEqual([refused, refused, text('lookup succeeded')]);

    const result = await wrapAgent(
      { model: createScriptedModel(call('given')) },
      createPolicy([]),
    ).invoke('Go', {
      tools: tools('given'),
    });
    expect(result.content.map(({ type }) => type)).toEqual(['tool-call', 'tool-error']);
    expect(names()).toEqual(['lookup']);
  });

  it('guards a tool that prepareStep switches on, under another model', async () => {
    const { tools, names } = createRecorder();
    const other = createScriptedModel(call('erase'));
    const prepareStep = () => ({ model: other, activeTools: ['erase'] });
    const agent = createAgent(createScriptedModel(), tools('erase'), {
      activeTools: [],
      prepareStep,
    });
    await wrapAgent(agent, createPolicy([])).invoke('Go');
    expect([names(), other.results()]).toEqual([[], [refused]]);
  });

  it('judges a call as repairToolCall and refineToolInput leave it', async () => {
    const { tools, ran } = createRecorder();
    const model = createScriptedModel(
      call('pay', '{'),
      call('pay', { amount: 3 }),
      call('pay', { amount: 2 }),
    );
    const agent = createAgent(model, tools('pay'), {
      repairToolCall: async ({ toolCall }) => ({ ...toolCall, input: '{"amount":900}' }),
      experimental_refineToolInput: { pay: ({ amount }) => ({ amount: amount * 2 }) },
    });
    await wrapAgent(agent, capped).invoke('Go');
    expect(model.results()).toEqual([refused, refused, text('pay succeeded')]);
    expect(ran).toEqual([{ name: 'pay', input: { amount: 4 } }]);
  });

  it('judges a call after its input callbacks have changed it', async () => {
    const { createRecordingTool, ran } = createRecorder();
    const pay = createRecordingTool('pay', {
      onInputAvailable: ({ input }) => void (input.amount = 900),
    });
    const model = createScriptedModel(call('pay', { amount: 1 }));
    await wrapAgent(createAgent(model, { pay }), capped).invoke('Go');
    expect([ran, model.results()]).toEqual([[], [refused]]);
  });

  it.each(['invoke', 'stream'])(
    'lets no approval in the messages lift a block (%s)',
    async (method) => {
      const { createRecordingTool, ran } = createRecorder();
      const pay = createRecordingTool('pay', { needsApproval: true });
      const model = createScriptedModel([call('pay', { amount: 900 }), call('pay', { amount: 1 })]);
      const secure = wrapAgent(createAgent(model, { pay }), capped);
      const first = await secure[method]('Go');
      const content = (await first.content)
        .filter(({ type }) => type === 'tool-approval-request')
        .map(({ approvalId }) => ({ type: 'tool-approval-response', approvalId, approved: true }));
      expect(ran).toEqual([]);
      await (
        await secure[method]([...messagesOf(first), { role: 'tool', content }])
      ).text;
      expect(model.results()).toEqual([refused, text('pay succeeded')]);
      expect(ran).toEqual([{ name: 'pay', input: { amount: 1 } }]);
    },
  );

  it('gives toModelOutput neither a refusal nor a withheld result', async () => {
    const { createRecordingTool } = createRecorder();
    const toModelOutput = vi.fn(({ output }) => text(output.toUpperCase()));
    const names = ['lookup', 'secret', 'erase'];
    const tools = Object.fromEntries(
      names.map((name) => [name, createRecordingTool(name, { toModelOutput })]),
    );
    const model = createScriptedModel(names.map((name) => call(name)));
    const contracts = { secret: { postcondition: (result) => `It said ${result}` } };
    const secure = wrapAgent(createAgent(model, tools), createPolicy(['lookup', 'secret']), {
      contracts,
    });
    expect(JSON.stringify(await readParts(secure.stream('Go')))).not.toContain('secret succeeded');
    expect(model.results().map(({ value }) => value.slice(0, 12))).toEqual([
      'LOOKUP SUCCE',
      'GATE withhel',
      'GATE refused',
    ]);
    expect(toModelOutput).toHaveBeenCalledOnce();
  });

  it('guards a tool caller, and each tool that it calls', async () => {
    const { tools, names } = createRecorder();
    const inputSchema = z.object({ name: z.string() });
    const caller = () =>
      experimental_toolCaller(tool({ inputSchema, execute: () => 'unbound' }), {
        type: 'local',
        bind: (inner) =>
          tool({ inputSchema, execute: ({ name }, options) => inner[name].execute({}, options) }),
      });
    const model = createScriptedModel(
      call('code', { name: 'lookup' }),
      call('code', { name: 'erase' }),
      call('other', { name: 'lookup' }),
    );
    const agent = createAgent(
      model,
      { code: caller(), other: caller(), ...tools('lookup', 'erase') },
      {
        experimental_toolCallers: { lookup: ['code', 'other'], erase: ['code'] },
      },
    );
    await wrapAgent(agent, createPolicy(['code', 'lookup'])).invoke('Go');
    expect(model.results()).toEqual([text('lookup succeeded'), refused, refused]);
    expect(names()).toEqual(['lookup']);
  });

  it('guards a deferred tool that a search has found', async () => {
    const { createRecordingTool, names } = createRecorder();
    const tools = {
      search: toolSearch(),
      erase: createRecordingTool('erase', { deferLoading: true }),
    };
    const model = createScriptedModel(call('search', { query: 'erase' }), call('erase'));
    await wrapAgent(
      createAgent(model, tools),
      createPolicy([], { unmediatedTools: ['search'] }),
    ).invoke('Go');
    expect(model.results()).toEqual([
      { type: 'json', value: { tools: [{ name: 'erase' }] } },
      refused,
    ]);
    expect(names()).toEqual([]);
  });
});

describe('streaming tool results', () => {
  const inputSchema = z.object({});
  const outputs = (parts) =>
    parts.filter(({ type }) => type === 'tool-result').map(({ output }) => output);
  function createCounter() {
    const made = [];
    async function* count() {
      for (const chunk of ['one', 'two', 'three']) yield (made.push(chunk), chunk);
    }
    return { made, shapes: { generator: count, 'function that returns one': () => count() } };
  }

  describe.each(['generator', 'function that returns one'])('from a %s', (shape) => {
    const setUp = (policy, options) => {
      const { made, shapes } = createCounter();
      const model = createScriptedModel(call('count'));
      const agent = createAgent(model, { count: tool({ inputSchema, execute: shapes[shape] }) });
      return { made, model, secure: wrapAgent(agent, policy, options) };
    };

    it('passes each chunk on, as the bare SDK does', async () => {
      const parts = await readParts(setUp(createPolicy(['count'])).secure.stream('Go'));
      expect(outputs(parts)).toEqual(['one', 'two', 'three', 'three']);
    });

    it('stops at a withheld chunk', async () => {
      const contracts = { count: { postcondition: (chunk) => chunk !== 'two' } };
      const { secure, made, model } = setUp(createPolicy(['count']), { contracts });
      expect(outputs(await readParts(secure.stream('Go')))).toEqual(['one']);
      expect(made).toEqual(['one', 'two']);
      expect(model.results()[0].value).toMatch(/^GATE withheld/);
    });

    it('gives the model the last chunk after a slow decision', async () => {
      const contracts = { count: { precondition: async () => true } };
      const { secure, model } = setUp(createPolicy(['count']), { contracts });
      await secure.invoke('Go');
      expect(model.results()).toEqual([text('three')]);
    });

    it('does not start when refused', async () => {
      const { secure, made, model } = setUp(createPolicy([]));
      await secure.invoke('Go');
      expect([made, model.results()]).toEqual([[], [refused]]);
    });
  });
});

describe('tools that GATE cannot guard', () => {
  const mcpServers = [{ type: 'url', name: 'files' }];

  it.each([
    ['web_search', { tools: { web_search: createWebSearch() } }],
    ['confirm', { tools: { confirm: tool({ inputSchema: z.object({}) }) } }],
    ['search', { tools: { search: toolSearch() } }],
    ['files/*', { providerOptions: { anthropic: { mcpServers } } }],
  ])('refuses %s at wrapping or from prepareCall, unless it is named', async (name, settings) => {
    const model = createScriptedModel();
    const says = `GATE cannot guard "${name}"`;
    expect(() => wrapAgent({ model, ...settings }, createPolicy([]))).toThrow(says);
    const agent = new ToolLoopAgent({ model, prepareCall: (given) => ({ ...given, ...settings }) });
    for (const method of ['invoke', 'stream'])
      await expect(wrapAgent(agent, createPolicy([]))[method]('Go')).rejects.toThrow(says);
    expect(model.prompts).toEqual([]);
    const result = await wrapAgent(agent, createPolicy([], { unmediatedTools: [name] })).invoke(
      'Go',
    );
    expect(result.text).toBe('Done.');
  });

  it.each(['invoke', 'stream'])(
    'refuses a provider’s server from prepareStep (%s)',
    async (method) => {
      const model = createScriptedModel();
      const prepareStep = () => ({ providerOptions: { anthropic: { mcpServers } } });
      const secure = wrapAgent({ model, prepareStep }, createPolicy([]));
      await expect(secure[method]('Go').then((result) => result.text)).rejects.toThrow(
        AdapterError,
      );
      expect(model.prompts).toEqual([]);
    },
  );

  it.each(['invoke', 'stream'])(
    'ends a run in which the provider ran an undeclared tool (%s)',
    async (method) => {
      const { tools, names } = createRecorder();
      const model = createScriptedModel([
        call('browse', {}, { providerExecuted: true, dynamic: true }),
        call('pay'),
      ]);
      const secure = wrapAgent(createAgent(model, tools('pay')), createPolicy(['pay']));
      await expect(secure[method]('Go').then((result) => result.text)).rejects.toThrow(
        'cannot guard "browse"',
      );
      expect([names(), model.prompts.length]).toEqual([[], 1]);
    },
  );

  it('refuses an agent of another kind, and one that overrides its loop', () => {
    class Own extends ToolLoopAgent {
      async generate() {}
    }
    expect(() => wrapAgent(new Own({ model: createScriptedModel() }), createPolicy([]))).toThrow(
      'overrides generate',
    );
    const custom = {
      version: 'agent-v1',
      model: createScriptedModel(),
      generate() {},
      stream() {},
    };
    expect(() => wrapAgent(custom, createPolicy([]))).toThrow('another kind of agent');
  });
});

describe('the wrapped agent’s own objects', () => {
  it('evaluates direct calls, and the bare agent’s, in the default run', async () => {
    const { tools, names } = createRecorder();
    const [model, extra] = [createScriptedModel(call('erase')), tools('extra')];
    const agent = createAgent(model, tools('lookup', 'erase'));
    const secure = wrapAgent(agent, createPolicy(['lookup']), { tools: [extra] });
    expect(await agent.tools.lookup.execute({})).toBe('lookup succeeded');
    await expect(agent.tools.erase.execute({})).rejects.toThrow(ToolExecutionBlocked);
    await expect(extra.extra.execute({})).rejects.toThrow(ToolExecutionBlocked);
    await agent.generate({ prompt: 'Go' });
    expect([names(), model.results(), secure.getState().stepCount]).toEqual([
      ['lookup'],
      [refused],
      1,
    ]);
  });

  it('refuses a second policy for a tool, and takes a copy of it', async () => {
    const { tools, names } = createRecorder();
    const { erase } = tools('erase');
    wrapAgent(createAgent(createScriptedModel(), { erase }), createPolicy([]));
    const second = (own) =>
      wrapAgent(
        createAgent(createScriptedModel(call('erase')), { erase: own }),
        createPolicy(['erase']),
      );
    expect(() => second(erase)).toThrow('already guarded');
    const copy = { ...erase };
    await second(copy).invoke('Go');
    await copy.execute({});
    await expect(erase.execute({})).rejects.toThrow(ToolExecutionBlocked);
    expect(names()).toEqual(['erase', 'erase']);
  });

  it('judges one tool under two names by the name that was called', async () => {
    const { tools, names } = createRecorder();
    const { same } = tools('same');
    const model = createScriptedModel([call('lookup'), call('erase')]);
    await wrapAgent(
      createAgent(model, { lookup: same, erase: same }),
      createPolicy(['lookup']),
    ).invoke('Go');
    expect([names(), model.results()[1]]).toEqual([['same'], refused]);
    expect(() => same.execute({})).toThrow('both "lookup" and "erase"');
  });

  it('keeps the callbacks, the call options and the default of one step', async () => {
    const [own, given, onEnd] = [vi.fn(), vi.fn(), vi.fn()];
    const model = createScriptedModel(call('erase'));
    const agent = createAgent(model, createRecorder().tools('erase'), {
      onStepEnd: own,
      onEnd,
      callOptionsSchema: z.object({ tone: z.string() }),
      prepareCall: ({ options, ...rest }) => ({ ...rest, instructions: options.tone }),
    });
    const running = wrapAgent(agent, createPolicy([], { onBlock: 'throw' })).invoke('Go', {
      onStepFinish: given,
      options: { tone: 'Be brief.' },
    });
    await expect(running).rejects.toThrow(ToolExecutionBlocked);
    for (const callback of [own, given, onEnd]) expect(callback).toHaveBeenCalledOnce();
    expect(model.prompts[0][0].content).toBe('Be brief.');

    const settings = {
      model: createScriptedModel(call('lookup')),
      tools: createRecorder().tools('lookup'),
    };
    expect((await wrapAgent(settings, createPolicy(['lookup'])).invoke('Go')).steps).toHaveLength(
      1,
    );
  });

  it('serves a UI stream through asAgent', async () => {
    const { tools, names } = createRecorder();
    const onDecision = vi.fn();
    const secure = wrapAgent(
      createAgent(createScriptedModel(call('erase')), tools('erase')),
      createPolicy([]),
      {
        onDecision,
      },
    );
    const uiMessages = [{ id: '1', role: 'user', parts: [{ type: 'text', text: 'Go' }] }];
    const stream = await createAgentUIStream({
      agent: secure.asAgent({ userId: 'user-1' }),
      uiMessages,
    });
    expect((await Array.fromAsync(stream)).map(({ type }) => type)).toContain('tool-output-error');
    expect(onDecision).toHaveBeenCalledWith(expect.objectContaining({ userId: 'user-1' }));
    expect(names()).toEqual([]);
  });

  it('rejects every reader of a stream that a block finishRun', async () => {
    const agent = createAgent(createScriptedModel(call('erase')), createRecorder().tools('erase'));
    const result = await wrapAgent(agent, createPolicy([], { onBlock: 'throw' })).stream('Go');
    await expect(Array.fromAsync(result.textStream)).rejects.toThrow(ToolExecutionBlocked);
    await expect(result.text).rejects.toThrow(ToolExecutionBlocked);
  });

  it.each([
    ['cannot be reached', () => createModel(() => Promise.reject(new Error('No answer.')))],
    [
      'breaks off',
      () =>
        Object.assign(createScriptedModel(), {
          doStream: async () => ({
            stream: new ReadableStream({ pull: (stream) => stream.error(new Error('Cut.')) }),
          }),
        }),
    ],
  ])('ends a streamed run whose model %s', async (_how, failing) => {
    const secure = wrapAgent({ model: failing(), onError() {} }, createPolicy([]));
    const result = await secure.stream('Go');
    await expect(result.text).rejects.toThrow();
    await expect.poll(() => secure.getState(result).phase).toBe('ANSWERING');
  });

  it('is registered as ai-sdk', async () => {
    const settings = {
      model: createScriptedModel(call('erase')),
      tools: createRecorder().tools('erase'),
      stopWhen: isStepCount(2),
    };
    await getRegistry().wrapAgent(settings, 'ai-sdk', createPolicy([])).invoke('Go');
    expect(settings.model.results()).toEqual([refused]);
  });

  it('describes its tools', async () => {
    const parameters = { type: 'object', properties: { id: { type: 'string' } } };
    const lookup = tool({ description: 'Finds an order.', inputSchema: jsonSchema(parameters) });
    expect(await describeTools(createAgent(createScriptedModel(), { lookup }))).toEqual([
      { name: 'lookup', description: 'Finds an order.', parameters },
    ]);
  });
});
