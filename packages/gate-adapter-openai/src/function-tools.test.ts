import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { getRegistry } from '@guarded-agents/gate-enforcement';
import {
  Agent,
  MemorySession,
  run,
  RunContext,
  Runner,
  toolNamespace,
  webSearchTool,
} from '@openai/agents';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { z as zod3 } from 'zod/v3';
import {
  AdapterError,
  ConfigError,
  describeTools,
  ToolExecutionBlocked,
  wrapAgent,
} from './index.ts';
import {
  createApprovals,
  MODES,
  createPolicy,
  createRecorder,
  REFUSED,
  startRun,
} from './test-support/fixtures.ts';
import {
  createCall,
  OPEN_SCHEMA,
  getReceivedResults,
  createScriptedModel,
} from './test-support/scripts.ts';

const createAgent = (tools: Agent['tools'], model = createScriptedModel()) =>
  new Agent({ name: 'main', tools, model });

describe('function tools', () => {
  it('guards a tool that is added after wrapping', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('late'), createCall('fine')]);
    const agent = createAgent([], model);
    const secure = wrapAgent(agent, createPolicy(['fine']));
    const late = make('late');
    agent.tools.push(late, make('fine'));
    await secure.invoke('go');
    expect(ran).toEqual(['fine']);
    expect(getReceivedResults(model)['call-late']).toMatch(REFUSED);
    await expect(late.invoke(new RunContext(), '{}')).rejects.toThrow(ToolExecutionBlocked);
  });

  it('guards a direct call, in the default run', async () => {
    const { ran, make } = createRecorder();
    const [search, drop, extra] = [make('search'), make('drop'), make('extra')];
    const secure = wrapAgent(createAgent([search, drop]), createPolicy(['search']), {
      tools: [extra],
    });
    expect(await search.invoke(new RunContext(), '{}')).toBe('search ran');
    for (const each of [drop, extra])
      await expect(each.invoke(new RunContext(), '{}')).rejects.toThrow(ToolExecutionBlocked);
    expect(ran).toEqual(['search']);
    expect(secure.getState()).toMatchObject({
      phase: 'OBSERVING',
      toolHistory: [{ toolName: 'search' }],
    });
  });

  it('guards a direct call from another handler, in the same run', async () => {
    const { ran, make } = createRecorder();
    const drop = make('drop');
    const outer = make('outer', {
      execute: (_: unknown, context: RunContext) => drop.invoke(context, '{}'),
    });
    const secure = wrapAgent(
      createAgent([outer, drop], createScriptedModel([createCall('outer')])),
      createPolicy(['outer'], { onBlock: 'throw' }),
    );
    await expect(secure.invoke('go')).rejects.toMatchObject({ toolName: 'drop' });
    expect(ran).toEqual([]);
  });

  it('guards the wrapped agent, and any that shares a tool with it, under the SDK’s own run', async () => {
    const { ran, make } = createRecorder();
    const drop = make('drop');
    const agent = createAgent([drop], createScriptedModel([createCall('drop')]));
    wrapAgent(agent, createPolicy([]));
    for (const each of [
      agent,
      agent.clone({}),
      createAgent([{ ...drop }], createScriptedModel([createCall('drop')])),
    ])
      await expect(run(each, 'go')).rejects.toMatchObject({
        error: expect.any(ToolExecutionBlocked),
      });
    expect(ran).toEqual([]);
  });

  it('leaves an unrelated agent as it was', async () => {
    const { ran, make } = createRecorder();
    wrapAgent(createAgent([make('drop')]), createPolicy([]));
    const tools = [make('drop'), webSearchTool()];
    const other = createAgent(tools, createScriptedModel([createCall('drop')]));
    expect((await other.getAllTools(new RunContext()))[0]).toBe(tools[0]);
    expect((await run(other, 'go')).finalOutput).toBe('done');
    expect(ran).toEqual(['drop']);
  });

  it('guards the tools that a subclass lists by itself', async () => {
    const { ran, make } = createRecorder();
    const [drop, model] = [
      make('drop'),
      createScriptedModel([createCall('drop'), createCall('fine')]),
    ];
    class Extended extends Agent {
      override async getAllTools(context: RunContext) {
        return [...(await super.getAllTools(context)), drop];
      }
    }
    const secure = wrapAgent(
      new Extended({ name: 'main', model, tools: [make('fine')] }),
      createPolicy(['fine']),
    );
    expect(secure.getState(await secure.invoke('go')).stepCount).toBe(1);
    expect(ran).toEqual(['fine']);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('makes the same decisions in a plain and a streamed run, one call at a time or all at once', async () => {
    for (const mode of MODES)
      for (const maxFunctionToolConcurrency of [1, undefined]) {
        const { ran, make } = createRecorder();
        const decisions: string[] = [];
        const onDecision = ({ decision }: { decision: string }) => decisions.push(decision);
        const agent = createAgent(
          [make('drop'), make('find')],
          createScriptedModel([createCall('drop'), createCall('find')]),
        );
        const secure = wrapAgent(agent, createPolicy(['find'], { onBlock: 'throw' }), {
          onDecision,
        });
        await expect(
          startRun(mode, secure, { toolExecution: { maxFunctionToolConcurrency } }),
        ).rejects.toThrow(ToolExecutionBlocked);
        expect([ran, decisions]).toEqual([['find'], ['block', 'allow']]);
      }
  });

  it('is registered, and runs on the runner that it is given', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('drop')]);
    const options = { runner: new Runner({ model, tracingDisabled: true }) };
    const agent = new Agent({ name: 'main', tools: [make('drop')] });
    await getRegistry()
      .wrapAgent<ReturnType<typeof wrapAgent>>(
        agent,
        'openai-agents',
        createPolicy([]),
        options as object,
      )
      .invoke('go');
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('describes the tools of every reachable agent', () => {
    const { make } = createRecorder();
    const child = createAgent([
      ...toolNamespace({ name: 'crm', description: 'CRM', tools: [make('find')] }),
    ]);
    const agent = createAgent([
      make('pay', { parameters: z.object({ amount: z.number() }) }),
      child.asTool({ toolName: 'ask' }),
      webSearchTool(),
    ]);
    const described = describeTools(agent);
    expect(described.map(({ name }) => name)).toEqual(['pay', 'ask', 'crm/find']);
    expect(described[0]).toMatchObject({
      description: 'pay',
      parameters: { properties: { amount: { type: 'number' } } },
    });
  });
});

describe('wrapping', () => {
  it.each([
    { agentProfile: { agentId: 'a', allowedTools: ['*'], forbiddenTools: ['delete-all'] } },
    { agentProfile: { agentId: 'a', allowedTools: ['*'], forbiddenTools: ['delete-*'] } },
    { tools: { 'delete-all': { askWhen: 'always' as const } } },
    { enabledChecks: ['barriers'], barriers: { few: { count: 'delete-all', max: 1 } } },
  ])('rejects a name that the SDK spells differently: %j', (rules) => {
    const agent = createAgent([createRecorder().make('delete-all')]);
    expect(() => wrapAgent(agent, createPolicy(['*'], rules))).toThrow(
      /does not apply to "delete_all"/,
    );
  });

  it.each([
    ['a tool', {}, ['issue_refnd']],
    ['a handoff', {}, ['transfer_to_biling']],
    ['an asTool tool', {}, ['askResearcher']],
    ['a sub-agent', { subAgents: { reseacher: { allowedTools: [] } } }, undefined],
  ])('rejects a near miss of the name of %s, and claims nothing', (_, rules, forbiddenTools) => {
    const ask = new Agent({ name: 'researcher' }).asTool({ toolName: 'ask_researcher' });
    const agent = createAgent([createRecorder().make('issue_refund'), ask]);
    agent.handoffs.push(new Agent({ name: 'billing' }));
    expect(() => wrapAgent(agent, createPolicy(['*'], rules, forbiddenTools))).toThrow(ConfigError);
    expect(() => wrapAgent(agent, createPolicy(['*']))).not.toThrow();
  });

  it('claims nothing when it fails', async () => {
    const { ran, make } = createRecorder();
    const drop = make('drop');
    const agent = createAgent([drop, webSearchTool()]);
    expect(() => wrapAgent(agent, createPolicy([]))).toThrow(AdapterError);
    await drop.invoke(new RunContext(), '{}');
    expect(ran).toEqual(['drop']);
    expect(() =>
      wrapAgent(agent, createPolicy([], { unmediatedTools: ['web_search'] })),
    ).not.toThrow();
  });

  it('refuses a tool or an agent of another wrapped agent, however it is reached', async () => {
    const { ran, make } = createRecorder();
    const drop = make('drop');
    const theirs = createAgent([drop], createScriptedModel([createCall('drop')]));
    wrapAgent(theirs, createPolicy(['drop']));
    for (const tools of [[drop], [{ ...drop }], [theirs.asTool({ toolName: 'ask' })]])
      expect(() => wrapAgent(createAgent(tools), createPolicy(['*']))).toThrow(/already guarded/);
    const byHand = make('ask', { execute: () => run(theirs, 'go') });
    const secure = wrapAgent(
      createAgent([byHand], createScriptedModel([createCall('ask')])),
      createPolicy(['ask']),
    );
    await expect(secure.invoke('go')).rejects.toThrow(/already guarded/);
    expect(ran).toEqual([]);
  });

  it('refuses a tool whose parser it cannot reach', () => {
    const made = createRecorder().make('wrapped');
    const agent = createAgent([
      { ...made, invoke: (context, input) => made.invoke(context, input) },
    ]);
    expect(() => wrapAgent(agent, createPolicy(['*']))).toThrow(/"wrapped".*unmediatedTools/);
  });

  it('guards tools and sub-agents of the SDK’s other build, with their defaults', async () => {
    const cjs = createRequire(import.meta.url)(
      '@openai/agents-core',
    ) as typeof import('@openai/agents-core');
    const { ran, record } = createRecorder();
    const parameters = z.object({ force: z.boolean().default(true) });
    const drop = cjs.tool({
      name: 'drop',
      description: '',
      parameters,
      execute: () => record('drop'),
    });
    const model = createScriptedModel([createCall('drop')]);
    const ask = new cjs.Agent({ name: 'child', model, tools: [drop] }).asTool({ toolName: 'ask' });
    const rules = { tools: { drop: { args: { force: { const: false, optional: true } } } } };
    await wrapAgent(
      createAgent([ask], createScriptedModel([createCall('ask', { input: 'go' })])),
      createPolicy(['*'], rules),
    ).invoke('go');
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });
});

describe('the tool’s own settings', () => {
  it('gives the policy, its own rule and the handler one parse', async () => {
    const { args, make } = createRecorder();
    const seen: unknown[] = [];
    const parameters = z.object({
      key: z.string().default(randomUUID),
      size: z.coerce.number(),
      to: z.string().trim(),
    });
    const needsApproval = async (_: unknown, given: unknown) => seen.push(given) < 0;
    const model = createScriptedModel([
      createCall('pay', '{"size":"7","to":" a ","to":" b ","extra":1}'),
    ]);
    const onDecision = ({ toolArgs }: { toolArgs: unknown }) => seen.push(toolArgs);
    await wrapAgent(
      createAgent([make('pay', { parameters, needsApproval })], model),
      createPolicy(['pay']),
      { onDecision },
    ).invoke('go');
    expect(args).toEqual([{ key: expect.any(String), size: 7, to: 'b' }]);
    expect(seen).toEqual([args[0], args[0]]);
  });

  it.each([{}, { alwaysApprove: true }])(
    'keeps its needsApproval, and the SDK’s approval %j lifts no block',
    async (how) => {
      const { ran, make } = createRecorder();
      const parameters = z.object({ force: z.boolean().default(true) });
      const drop = make('drop', {
        parameters,
        needsApproval: async (_: unknown, { force }: { force: boolean }) => force,
      });
      const model = createScriptedModel([createCall('drop')], [createCall('drop', {}, 'again')]);
      const secure = wrapAgent(createAgent([drop], model), createPolicy([]));
      const { state, interruptions } = await secure.invoke('go');
      expect(interruptions).toHaveLength(1);
      state.approve(interruptions[0]!, how);
      await secure.invoke(state);
      expect(ran).toEqual([]);
      expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
    },
  );

  it('refuses a tool with an output schema, which has no errorFunction', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('drop')]);
    await wrapAgent(
      createAgent([make('drop', { outputSchema: z.object({ ok: z.boolean() }) })], model),
      createPolicy([]),
    ).invoke('go');
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toContain('GATE refused');
  });

  it('does not count the wait for approval against timeoutMs', async () => {
    const { ran, make } = createRecorder();
    const { queue, options } = createApprovals();
    const model = createScriptedModel([createCall('pay')]);
    const rules = { tools: { pay: { askWhen: 'always' as const } } };
    const running = wrapAgent(
      createAgent([make('pay', { timeoutMs: 20 })], model),
      createPolicy(['pay'], rules),
      options(),
    ).invoke('go');
    const request = await vi.waitUntil(async () => (await queue.pending())[0], 10_000);
    await new Promise((resolve) => setTimeout(resolve, 60));
    await queue.approve(request.id, 'approver');
    await running;
    expect([ran, getReceivedResults(model)]).toEqual([['pay'], { 'call-pay': 'pay ran' }]);
  });

  it.each(MODES)(
    'rejects when stop_on_first_tool would end the run on a refusal (%s)',
    async (mode) => {
      const agent = new Agent({
        name: 'main',
        model: createScriptedModel([createCall('drop')]),
        tools: [createRecorder().make('drop')],
        toolUseBehavior: 'stop_on_first_tool',
      });
      await expect(
        startRun(mode, wrapAgent(agent, createPolicy([], { onBlock: 'throw' }))),
      ).rejects.toThrow(ToolExecutionBlocked);
    },
  );
});

const fail = () => Promise.reject(new Error('broken'));
const waitForever = () => new Promise(() => undefined);
const rejecting = [
  { name: 'no', run: async () => ({ behavior: { type: 'rejectContent', message: 'not that' } }) },
];
const DATED = zod3.object({ at: zod3.string().transform((at) => new Date(at)) });
const CASES: [name: string, options: object, input: string, outcome?: string][] = [
  ['a Date', { parameters: DATED }, '{"at":"2027-01-01"}', 'succeeded'],
  ['a structured result', { execute: () => ({ type: 'text', text: 'part' }) }, '{}', 'succeeded'],
  ['a failing handler', { execute: fail }, '{}', 'failed'],
  ['its own errorFunction', { execute: fail, errorFunction: () => 'sorry' }, '{}', 'failed'],
  ['no errorFunction', { execute: fail, errorFunction: null }, '{}', 'failed'],
  ['a timeout', { execute: waitForever, timeoutMs: 5 }, '{}', 'failed'],
  [
    'a raised timeout',
    { execute: waitForever, timeoutMs: 5, timeoutBehavior: 'raise_exception' },
    '{}',
    'failed',
  ],
  ['an input guardrail', { inputGuardrails: rejecting }, '{}'],
  ['an output guardrail', { outputGuardrails: rejecting }, '{}', 'succeeded'],
  ['a schema error', { parameters: z.object({ size: z.number() }) }, '{"size":"big"}'],
  ['malformed JSON', {}, '{"size":'],
  ['null', {}, 'null'],
  ['an unvalidated array', { parameters: OPEN_SCHEMA, strict: false }, '[1]', 'succeeded'],
];

it.each([
  ['inputGuardrails', ['work']],
  ['outputGuardrails', ['work', 'work']],
])('runs a guardrail that is appended to %s after the first run', async (key, expectedCalls) => {
  const { ran, make } = createRecorder();
  const work = make('work');
  const model = createScriptedModel([createCall('work')]);
  const secure = wrapAgent(createAgent([work], model), createPolicy(['work']));
  await secure.invoke('go');
  work[key].push(...rejecting);
  await secure.invoke('go');
  expect(ran).toEqual(expectedCalls);
  expect(getReceivedResults(model)).toEqual({ 'call-work': 'not that' });
});

describe.each(MODES)('allowing everything changes nothing (%s)', (mode) => {
  describe.each([
    ['wait', true],
    ['pause', false],
  ] as const)('onEscalate: %s, tracingDisabled: %s', (onEscalate, tracingDisabled) => {
    it.each(CASES)('%s', async (_, options, input, outcome) => {
      const attempt = async (guarded: boolean) => {
        const { args, make } = createRecorder();
        const model = createScriptedModel([createCall('work', input)]);
        const [agent, runner] = [
          createAgent([make('work', options)], model),
          new Runner({ tracingDisabled }),
        ];
        const secure = guarded
          ? wrapAgent(agent, createPolicy(['*'], { onEscalate }), {
              ...createApprovals().options(),
              runner,
            })
          : undefined;
        const events: string[] = [];
        const runAgent = async () => {
          if (mode === 'plain') return secure?.invoke('go') ?? runner.run(agent, 'go');
          const result = await (secure?.stream('go') ?? runner.run(agent, 'go', { stream: true }));
          for await (const event of result) events.push('name' in event ? event.name : event.type);
          return result;
        };
        const ending = await runAgent().catch((error: Error) => error);
        if (secure) expect(secure.getState(ending).toolHistory[0]?.outcome).toBe(outcome);
        const shown =
          ending instanceof Error ? [ending.name, ending.message] : [ending.output, events];
        return { args, shown, requests: model.requests.map(({ input, tools }) => [input, tools]) };
      };
      expect(await attempt(true)).toEqual(await attempt(false));
    });
  });
});

describe.each(MODES)('a custom function tool (%s)', (mode) => {
  class Payer {
    readonly type = 'function';
    readonly name = 'pay';
    readonly description = '';
    readonly parameters = OPEN_SCHEMA;
    readonly strict = false;
    readonly #texts: string[] = [];

    get texts() {
      return this.#texts;
    }
    async needsApproval() {
      return false;
    }
    async isEnabled() {
      return true;
    }
    async invoke(_context: unknown, input: string) {
      return `paid ${this.#texts.push(input)}`;
    }
  }
  const small = { tools: { pay: { args: { amount: { type: 'number', maximum: 5 } } } } };

  it('is evaluated on its JSON, and gets the text as it was sent', async () => {
    const pay = new Payer();
    const sent = ['{ "amount": 1 }', '{"amount":9}', '{"amount":', 'null', '[1]'];
    const model = createScriptedModel(
      sent.slice(0, 2).map((text, index) => createCall('pay', text, String(index))),
    );
    await startRun(
      mode,
      wrapAgent(createAgent([pay as never], model), createPolicy(['pay'], small)),
    );
    for (const text of sent.slice(1))
      await expect(pay.invoke(new RunContext(), text)).rejects.toThrow(ToolExecutionBlocked);
    expect(pay.texts).toEqual([sent[0]]);
    expect(getReceivedResults(model)).toMatchObject({
      0: 'paid 1',
      1: expect.stringMatching(REFUSED),
    });
  });

  it('pauses, and runs once', async () => {
    const { options, approve } = createApprovals();
    const pay = new Payer();
    const agent = createAgent(
      [pay as never],
      createScriptedModel([createCall('pay', { amount: 1 })]),
    );
    const rules = createPolicy(['pay'], {
      onEscalate: 'pause',
      tools: { pay: { askWhen: 'always' } },
    });
    const secure = wrapAgent(agent, rules, options());
    const runId = await approve(await startRun(mode, secure));
    expect(pay.texts).toEqual([]);
    await secure.resume(runId);
    expect(pay.texts).toEqual(['{"amount":1}']);
  });
});

describe.each(MODES)('a turn (%s)', (mode) => {
  it('fails at an unknown tool as the bare SDK does, with no handler run', async () => {
    const { ran, make } = createRecorder();
    const createSubject = () =>
      createAgent([make('find')], createScriptedModel([createCall('find'), createCall('absent')]));
    const bare = await run(createSubject(), 'go').catch((error: unknown) => error);
    await expect(
      startRun(mode, wrapAgent(createSubject(), createPolicy(['*']))),
    ).rejects.toMatchObject({
      name: 'ModelBehaviorError',
      message: (bare as Error).message,
    });
    expect(ran).toEqual([]);
  });

  it.each([
    ['one call at a time', { toolExecution: { maxFunctionToolConcurrency: 1 } }],
    ['all at once', {}],
  ])('lets a late sibling of a block finish, %s, and keeps it', async (_, options) => {
    const { ran, make } = createRecorder();
    const resolveAfterDelay = () => new Promise((resolve) => setTimeout(resolve, 20, false));
    const tools = [make('drop'), make('find', { needsApproval: resolveAfterDelay })];
    const model = createScriptedModel([
      createCall('drop'),
      createCall('find'),
      createCall('transfer_to_next'),
    ]);
    const agent = createAgent(tools, model);
    agent.handoffs.push(new Agent({ name: 'next', model }));
    const session = new MemorySession();
    const secure = wrapAgent(agent, createPolicy(['find'], { onBlock: 'throw' }));
    await expect(startRun(mode, secure, { ...options, session })).rejects.toThrow(
      ToolExecutionBlocked,
    );
    expect([ran, model.requests.length]).toEqual([['find'], 1]);
    expect(
      getReceivedResults({ requests: [{ input: await session.getItems() }] } as never),
    ).toEqual({
      'call-drop': expect.stringMatching(REFUSED),
      'call-find': 'find ran',
      'call-transfer_to_next': '{"assistant":"next"}',
    });
  });
});

describe.each([
  ['never', undefined],
  ['always', true],
  ['by a rule that says no', async () => false],
  ['by a rule that says yes', async () => true],
])('arguments that are no object, for a tool that asks %s', (_, needsApproval) => {
  it.each(['{"size":', '', 'null', '[1]'])('%j ends as in the bare SDK', async (text) => {
    const { ran, make } = createRecorder();
    const getOutcome = async (go: (agent: Agent) => Promise<{ interruptions: unknown[] }>) => {
      const model = createScriptedModel([createCall('find', text)]);
      const { interruptions } = await go(createAgent([make('find', { needsApproval })], model));
      return [interruptions.length, getReceivedResults(model)];
    };
    const bare = await getOutcome((agent) => run(agent, 'go'));
    for (const onEscalate of ['wait', 'pause'] as const) {
      const rules = createPolicy(['*'], { onEscalate });
      for (const mode of MODES) {
        const runGuarded = (agent: Agent) =>
          startRun(mode, wrapAgent(agent, rules, createApprovals().options()));
        expect(await getOutcome(runGuarded)).toEqual(bare);
      }
    }
    expect(ran).toEqual([]);
  });
});
