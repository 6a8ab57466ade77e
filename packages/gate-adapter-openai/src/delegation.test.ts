import {
  Agent,
  Handoff,
  handoff as sdkHandoff,
  MemorySession,
  run,
  Runner,
  RunState,
} from '@openai/agents';
import { InMemoryMemoryStore, memory, SandboxAgent, shell } from '@openai/agents/sandbox';
import { assistantMessage, scriptedSandboxSession } from '@openai/agents/testing';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { handoff, wrapAgent } from './index.ts';
import { MODES, createPolicy, createRecorder, REFUSED, startRun } from './test-support/fixtures.ts';
import { createCall, getReceivedResults, createScriptedModel } from './test-support/scripts.ts';

describe.each(MODES)('handoffs (%s)', (mode) => {
  it('guards every agent of a cycle, with one budget and a shared tool', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel(
      [createCall('transfer_to_b')],
      [createCall('find'), createCall('drop')],
      [createCall('transfer_to_a')],
      [createCall('drop', {}, 'back')],
    );
    const tools = [make('find'), make('drop')];
    const a = new Agent({ name: 'a', model, tools });
    a.handoffs.push(new Agent({ name: 'b', model, tools, handoffs: [a] }));
    const secure = wrapAgent(a, createPolicy(['find']));
    const result = await startRun(mode, secure);
    expect(ran).toEqual(['find']);
    expect(getReceivedResults(model)).toMatchObject({
      'call-drop': expect.stringMatching(REFUSED),
      back: expect.stringMatching(REFUSED),
    });
    expect(secure.getState(result).toolHistory.map(({ toolName }) => toolName)).toEqual([
      'transfer_to_b',
      'find',
      'transfer_to_a',
    ]);
  });

  it('guards a target that is chosen at run time', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('transfer_to_declared')], [createCall('drop')]);
    const chosen = new Agent({ name: 'chosen', model, tools: [make('drop')] });
    const route = new Handoff(new Agent({ name: 'declared' }), () => chosen);
    await startRun(
      mode,
      wrapAgent(new Agent({ name: 'main', model, handoffs: [route] }), createPolicy([])),
    );
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it.each([
    ['forbidden', createPolicy([], {}, ['transfer_to_billing'])],
    [
      'against a contract',
      createPolicy(['*'], {
        tools: { transfer_to_billing: { args: { reason: { enum: ['refund'] } } } },
      }),
    ],
  ])('refuses one that is %s', async (_, rules) => {
    const { ran, record } = createRecorder();
    const model = createScriptedModel([createCall('transfer_to_billing', { reason: 'other' })]);
    const route = handoff(new Agent({ name: 'billing', model }), {
      inputType: z.object({ reason: z.string() }),
      onHandoff: () => void record('onHandoff'),
      inputFilter: (data) => ({ ...data, newItems: [] }),
    });
    const result = await startRun(
      mode,
      wrapAgent(new Agent({ name: 'main', model, handoffs: [route] }), rules),
    );
    expect([ran, result.lastAgent?.name]).toEqual([[], 'main']);
    expect(getReceivedResults(model)['call-transfer_to_billing']).toMatch(REFUSED);
  });

  describe('with an inputType', () => {
    const NAME = 'transfer_to_billing';
    const inputType = z.object({ team: z.string().trim(), urgent: z.boolean().default(true) });
    function createRoutedAgent(make, sent) {
      const got = [];
      const model = createScriptedModel([createCall(NAME, sent)]);
      const route = make(new Agent({ name: 'billing', model }), {
        inputType,
        onHandoff: (_context, input) => void got.push(input),
      });
      return { got, model, agent: new Agent({ name: 'main', model, handoffs: [route.clone()] }) };
    }

    it('is evaluated and recorded as its callback gets it', async () => {
      const { got, agent } = createRoutedAgent(handoff, { team: ' legal ' });
      const seen = [];
      const precondition = ({ toolArgs }) => seen.push(toolArgs) > 0;
      const secure = wrapAgent(agent, createPolicy(['*']), {
        contracts: { [NAME]: { precondition } },
      });
      const result = await startRun(mode, secure);
      const parsed = [{ team: 'legal', urgent: true }];
      expect([got, seen, result.lastAgent?.name]).toEqual([parsed, parsed, 'billing']);
      expect(secure.getState(result).toolHistory[0]?.toolArgs).toEqual(parsed[0]);
    });

    it('cannot slip a default past a rule', async () => {
      const { got, model, agent } = createRoutedAgent(handoff, { team: 'legal' });
      const tools = { [NAME]: { args: { urgent: { const: false, optional: true } } } };
      await startRun(mode, wrapAgent(agent, createPolicy(['*'], { tools })));
      expect(got).toEqual([]);
      expect(getReceivedResults(model)[`call-${NAME}`]).toMatch(REFUSED);
    });

    it.each([handoff, sdkHandoff])('fails on bad input as the bare SDK does', async (make) => {
      const { got, agent } = createRoutedAgent(make, { team: 7 });
      await expect(startRun(mode, wrapAgent(agent, createPolicy([])))).rejects.toThrow(
        'Invalid JSON provided',
      );
      expect(got).toEqual([]);
    });

    it.each([
      [{ tools: { [NAME]: { askWhen: 'always' } } }, {}],
      [{}, { contracts: { [NAME]: { precondition: () => true } } }],
    ])('is refused where a rule would miss what the SDK parses', async (rules, options) => {
      const { got, agent } = createRoutedAgent(sdkHandoff, { team: 'legal' });
      const wayOut = /"transfer_to_billing".*handoff\(\) of/;
      expect(() => wrapAgent(agent, createPolicy(['*'], rules), options)).toThrow(wayOut);
      const late = agent.handoffs.splice(0);
      const secure = wrapAgent(agent, createPolicy(['*'], rules), options);
      agent.handoffs.push(...late);
      await expect(startRun(mode, secure)).rejects.toThrow(wayOut);
      expect(got).toEqual([]);
    });

    it('needs no change where no rule reads it', async () => {
      const { got, agent } = createRoutedAgent(sdkHandoff, { team: 'legal' });
      await startRun(
        mode,
        wrapAgent(agent, { agentProfile: { agentId: 'main', allowedTools: [] } }),
      );
      expect(got).toEqual([{ team: 'legal', urgent: true }]);
    });
  });

  it('guards the open call of a state that was restored for an agent that GATE has not met', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('transfer_to_late')], [createCall('drop')]);
    const agent = new Agent({ name: 'main', model });
    const secure = wrapAgent(agent, createPolicy([]));
    const late = () =>
      new Agent({ name: 'late', model, tools: [make('drop', { needsApproval: true })] });
    const saved = (
      await run(new Agent({ name: 'main', model, handoffs: [late()] }), 'go')
    ).state.toString();
    agent.handoffs.push(late());
    const state = await RunState.fromString(agent, saved);
    state.approve(state.getInterruptions()[0]!);
    await startRun(mode, secure, {}, state);
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('passes on the error of a handoff’s own callback', async () => {
    const broken = new Error('broken');
    const route = handoff(new Agent({ name: 'b' }), { onHandoff: () => Promise.reject(broken) });
    const secure = wrapAgent(
      new Agent({
        name: 'main',
        model: createScriptedModel([createCall('transfer_to_b')]),
        handoffs: [route],
      }),
      createPolicy([]),
    );
    await expect(startRun(mode, secure)).rejects.toBe(broken);
    expect(secure.getState(broken).toolHistory).toMatchObject([{ outcome: 'failed' }]);
  });

  it('keeps the runner’s input filter', async () => {
    const model = createScriptedModel();
    const runner = new Runner({ handoffInputFilter: (data) => ({ ...data, newItems: [] }) });
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([createCall('transfer_to_b')]),
      handoffs: [new Agent({ name: 'b', model })],
    });
    await startRun(mode, wrapAgent(agent, createPolicy([]), { runner }));
    expect(model.requests[0]?.input).toHaveLength(1);
  });
});

function createNestedAgents(
  depth: number,
  tools: Agent['tools'],
  model: ReturnType<typeof createScriptedModel>,
): Agent {
  let agent = new Agent({ name: 'inner', model, tools });
  for (let level = 1; level <= depth; level++) {
    const name = `ask_${level}`;
    agent = new Agent({
      name: `level_${level}`,
      model: createScriptedModel([createCall(name, { input: 'go' })]),
      tools: [agent.asTool({ toolName: name })],
    });
  }
  return agent;
}

describe.each(MODES)('sub-agents (%s)', (mode) => {
  it('guards asTool children at any depth, narrowed by each agent on the way', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('find'), createCall('pay'), createCall('drop')]);
    const rules = createPolicy(['ask_*', 'find', 'pay'], {
      subAgents: { level_1: { forbiddenTools: ['pay'] } },
    });
    await startRun(
      mode,
      wrapAgent(createNestedAgents(3, [make('find'), make('pay'), make('drop')], model), rules),
    );
    expect(ran).toEqual(['find']);
    expect(getReceivedResults(model)['call-pay']).toContain('"level_1"');
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('stops every level at a block that the SDK would swallow, and keeps the turn', async () => {
    const { ran, make } = createRecorder();
    const [model, session] = [createScriptedModel([createCall('drop')]), new MemorySession()];
    const secure = wrapAgent(
      createNestedAgents(2, [make('drop')], model),
      createPolicy(['ask_*'], { onBlock: 'throw' }),
    );
    await expect(startRun(mode, secure, { session })).rejects.toMatchObject({
      toolName: 'drop',
      stage: 'privilege',
    });
    expect([ran, model.requests.length]).toEqual([[], 1]);
    expect((await session.getItems()).map(({ type }) => type)).toEqual([
      'message',
      'function_call',
      'function_call_result',
    ]);
    expect((await startRun(mode, secure, { session })).finalOutput).toBe('done');
  });

  it('guards an agent that a handler builds and runs by itself', async () => {
    const { ran, make } = createRecorder();
    const model = createScriptedModel([createCall('drop')]);
    const ask = make('ask', {
      execute: async () =>
        (await run(new Agent({ name: 'made', model, tools: [make('drop')] }), 'go')).finalOutput,
    });
    await startRun(
      mode,
      wrapAgent(
        new Agent({ name: 'main', model: createScriptedModel([createCall('ask')]), tools: [ask] }),
        createPolicy(['ask']),
      ),
    );
    expect(ran).toEqual([]);
    expect(getReceivedResults(model)['call-drop']).toMatch(REFUSED);
  });

  it('fails the run at a hosted tool that a child’s run settings hide', async () => {
    const model = createScriptedModel();
    const runConfig = { modelSettings: { providerData: { tools: [{ type: 'web_search' }] } } };
    const ask = new Agent({ name: 'child', model }).asTool({ toolName: 'ask', runConfig });
    const secure = wrapAgent(
      new Agent({
        name: 'main',
        model: createScriptedModel([createCall('ask', { input: 'go' })]),
        tools: [ask],
      }),
      createPolicy(['ask']),
    );
    await expect(startRun(mode, secure)).rejects.toThrow(/"web_search".*unmediatedTools/);
    expect(model.requests).toEqual([]);
  });

  it.each([
    [[], false],
    [['exec_command'], true],
  ])('guards the agents that write a sandbox’s memories, allowing %j', async (allowed, runs) => {
    const { ran, record } = createRecorder();
    const extracted = { rollout_summary: 'Chat', rollout_slug: 'chat', raw_memory: 'Likes tea' };
    const phaseOneModel = createScriptedModel([assistantMessage(JSON.stringify(extracted))]);
    const phaseTwoModel = createScriptedModel([createCall('exec_command', { cmd: 'marker' })]);
    const doNothing = async () => undefined;
    const session = Object.assign(scriptedSandboxSession([]), {
      execCommand: async ({ cmd }) => (cmd === 'marker' ? record('exec') : ''),
      createEditor: () => ({ createFile: doNothing, updateFile: doNothing, deleteFile: doNothing }),
      materializeEntry: doNothing,
      applyManifest: doNothing,
      pathExists: async () => false,
      readFile: async () => '',
    });
    const generate = { phaseOneModel, phaseTwoModel };
    const capabilities = [memory({ read: false, generate, store: new InMemoryMemoryStore() })];
    const agent = new SandboxAgent({ name: 'main', model: createScriptedModel(), capabilities });
    await startRun(mode, wrapAgent(agent, createPolicy(allowed)), { sandbox: { session } });
    expect(ran).toEqual(runs ? ['exec'] : []);
    expect(getReceivedResults(phaseTwoModel)['call-exec_command']).toMatch(
      runs ? /exec ran/ : REFUSED,
    );
  });

  it('guards the tools of a sandbox agent’s capabilities', async () => {
    const { ran, record } = createRecorder();
    const model = createScriptedModel([createCall('exec_command', { cmd: 'marker' })]);
    const session = Object.assign(scriptedSandboxSession([]), {
      execCommand: async () => record('exec'),
    });
    const createSandboxAgent = () =>
      new SandboxAgent({ name: 'main', model, capabilities: [shell()] });
    await startRun(mode, wrapAgent(createSandboxAgent(), createPolicy([])), {
      sandbox: { session },
    });
    expect(getReceivedResults(model)['call-exec_command']).toMatch(REFUSED);
    const bare = createSandboxAgent();
    wrapAgent(bare, createPolicy([]));
    await expect(run(bare, 'go', { sandbox: { session } })).rejects.toThrow(/GATE refused/);
    expect(ran).toEqual([]);
    await startRun(mode, wrapAgent(createSandboxAgent(), createPolicy(['exec_command'])), {
      sandbox: { session },
    });
    expect(ran).toEqual(['exec']);
  });
});
