import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { generateText, isStepCount, streamText, tool } from 'ai';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { AdapterError, ConfigError, ToolExecutionBlocked, wrapAgent } from '../index.ts';
import {
  createAgent,
  createPolicy,
  createRecorder,
  createWebSearch,
} from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

const LOOPS = {
  'agent.generate': (settings) =>
    createAgent(settings.model, settings.tools, settings).generate({ prompt: 'Help' }),
  'agent.stream': (settings) =>
    createAgent(settings.model, settings.tools, settings).stream({ prompt: 'Help' }),
  generateText: (settings) =>
    generateText({ ...settings, prompt: 'Help', stopWhen: isStepCount(5) }),
  streamText: (settings) =>
    streamText({ ...settings, prompt: 'Help', stopWhen: isStepCount(5), onError() {} }),
};
const createDelegateTool = (start) =>
  tool({ inputSchema: z.object({}), execute: async () => (await start()).text });
const createParent = (start) =>
  createAgent(createScriptedModel(call('delegate')), { delegate: createDelegateTool(start) });

describe.each(Object.entries(LOOPS))('a sub-agent run with %s', (_name, loop) => {
  it.each(['invoke', 'stream'])(
    'is guarded in its parent’s run, at any depth (%s)',
    async (method) => {
      const { tools, names } = createRecorder();
      const inner = {
        model: createScriptedModel([call('lookup'), call('erase')]),
        tools: tools('lookup', 'erase'),
      };
      const middle = {
        model: createScriptedModel(call('delegate')),
        tools: { delegate: createDelegateTool(() => loop(inner)) },
      };
      const secure = wrapAgent(
        createParent(() => loop(middle)),
        createPolicy(['delegate', 'lookup']),
      );
      const result = await secure[method]('Go');
      await result.text;
      expect(names()).toEqual(['lookup']);
      expect(inner.model.results()[1].value).toMatch(/^GATE refused/);
      expect(secure.getState(result).stepCount).toBe(3);
    },
  );

  it('ends the parent’s run with its block', async () => {
    const { tools, names } = createRecorder();
    const inner = { model: createScriptedModel(call('erase')), tools: tools('erase') };
    const secure = wrapAgent(
      createParent(() => loop(inner)),
      createPolicy(['delegate'], { onBlock: 'throw' }),
    );
    await expect(secure.invoke('Go')).rejects.toThrow(ToolExecutionBlocked);
    expect(names()).toEqual([]);
  });

  const LAZY_HANDLERS = {
    'a lazy promise': (start) => () => ({
      // oxlint-disable-next-line unicorn/no-thenable
      then: (resolve, reject) => start().then(resolve, reject),
    }),
    'a lazy stream': (start) => () => ({
      [Symbol.asyncIterator]() {
        const started = start();
        return (async function* () {
          yield await started;
        })();
      },
    }),
  };
  it.each(Object.entries(LAZY_HANDLERS))(
    'is guarded when %s starts it',
    async (_kind, createHandler) => {
      const { tools, names } = createRecorder();
      const inner = {
        model: createScriptedModel([call('lookup'), call('erase')]),
        tools: tools('lookup', 'erase'),
      };
      const execute = createHandler(async () => (await loop(inner)).text);
      const parent = createAgent(createScriptedModel(call('delegate')), {
        delegate: tool({ inputSchema: z.object({}), execute }),
      });
      await wrapAgent(parent, createPolicy(['delegate', 'lookup'])).invoke('Go');
      expect(names()).toEqual(['lookup']);
    },
  );

  it.each([undefined, { integrations: [] }])(
    'has its frozen tools guarded, with the telemetry %j',
    async (telemetry) => {
      const { tools, names } = createRecorder();
      const set = tools('erase', 'lookup', 'pay');
      Object.freeze(set.erase);
      const inner = {
        model: createScriptedModel([call('erase'), call('lookup'), call('pay')]),
        tools: set,
        telemetry,
      };
      await wrapAgent(
        createParent(() => loop(inner)),
        createPolicy(['delegate', 'lookup']),
      ).invoke('Go');
      expect(names()).toEqual(['lookup']);
    },
  );

  it('cannot use a tool that runs at the provider', async () => {
    const inner = { model: createScriptedModel(), tools: { web_search: createWebSearch() } };
    const parent = createParent(() => loop(inner));
    await wrapAgent(parent, createPolicy(['delegate'])).invoke('Go');
    expect(inner.model.prompts).toEqual([]);
    expect(parent.settings.model.results()[0].type).toBe('error-text');
  });

  it('is left alone outside a guarded run', async () => {
    const { tools, names } = createRecorder();
    const own = tools('erase');
    const start = () => loop({ model: createScriptedModel(call('erase')), tools: own });
    await wrapAgent(createParent(start), createPolicy(['delegate'])).invoke('Go');
    expect(names()).toEqual([]);
    await (
      await start()
    ).text;
    expect(names()).toEqual(['erase']);
  });

  it.each([{ recordOutputs: false }, { integrations: [{}] }])(
    'is guarded with the telemetry %j',
    async (telemetry) => {
      const { tools, names } = createRecorder();
      const inner = {
        model: createScriptedModel(call('erase')),
        tools: tools('erase'),
        telemetry,
        headers: { authorization: 'mock' },
      };
      await wrapAgent(
        createParent(() => loop(inner)),
        createPolicy(['delegate']),
      ).invoke('Go');
      expect([names(), inner.model.results()[0].type]).toEqual([[], 'error-text']);
    },
  );
});

describe.each(['generateText', 'streamText'])('a nested %s with hidden tools', (name) => {
  it.each([
    [{ isEnabled: false }, {}],
    [{ isEnabled: false }, { inputExamples: [] }],
    [{ recordInputs: false }, {}],
    [{ recordInputs: false, integrations: [] }, {}],
  ])('is refused with the telemetry %j and the tool options %j', async (telemetry, options) => {
    const { createRecordingTool, names } = createRecorder();
    const tools = { erase: createRecordingTool('erase', options) };
    const start = () =>
      LOOPS[name]({ model: createScriptedModel(call('erase')), tools, telemetry });
    const parent = createParent(start);
    await wrapAgent(parent, createPolicy(['delegate'])).invoke('Go');
    expect([names(), parent.settings.model.results()[0].type]).toEqual([[], 'error-text']);
    await (
      await start()
    ).text;
    expect(names()).toEqual(['erase']);
  });
});

it('leaves the probed property names usable on other objects', () => {
  wrapAgent(createAgent(createScriptedModel(), {}), createPolicy([]));
  const object = {};
  expect([object.inputExamples, Object.keys(Object.prototype)]).toEqual([undefined, []]);
  object.inputExamples = 1;
  expect(JSON.stringify(object)).toBe('{"inputExamples":1}');
});

it('ends the run at a frozen tool that it cannot replace, and guards the others', async () => {
  const { tools, names } = createRecorder();
  const set = Object.freeze(tools('lookup', 'erase'));
  Object.freeze(set.lookup);
  const inner = {
    model: createScriptedModel(call('erase')),
    tools: set,
    telemetry: { integrations: [] },
  };
  const secure = wrapAgent(
    createParent(() => LOOPS.generateText(inner)),
    createPolicy(['delegate']),
  );
  const error = await secure.invoke('Go').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AdapterError);
  expect([error.message, names()]).toEqual([expect.stringContaining('"lookup" is frozen'), []]);
});

it('leaves a frozen tool that has a guard to its own agent’s policy', async () => {
  const { tools, names } = createRecorder();
  const set = tools('erase');
  wrapAgent(createAgent(createScriptedModel(), set), createPolicy(['lookup']));
  Object.freeze(set.erase);
  const inner = { model: createScriptedModel(call('erase')), tools: set };
  await wrapAgent(
    createParent(() => LOOPS.generateText(inner)),
    createPolicy(['delegate', 'erase']),
  ).invoke('Go');
  expect([names(), inner.model.results()[0].type]).toEqual([[], 'error-text']);
});

it.each([
  ['agent.generate', { subAgents: { reseacher: { allowedTools: [] } } }],
  ['agent.generate', { tools: { issue_refnd: { effect: 'write', askWhen: 'always' } } }],
  ['generateText', { tools: { issue_refnd: { effect: 'write', askWhen: 'always' } } }],
])('rejects a policy that misspells a name of a nested %s: %j', async (name, rules) => {
  const { tools, names } = createRecorder();
  const inner = {
    id: 'researcher',
    model: createScriptedModel(call('issue_refund')),
    tools: tools('issue_refund'),
  };
  const secure = wrapAgent(
    createParent(() => LOOPS[name](inner)),
    { ...createPolicy(['*']), ...rules },
  );
  await expect(secure.invoke('Go')).rejects.toThrow(ConfigError);
  expect(names()).toEqual([]);
});

it('narrows a sub-agent by its id, whatever its telemetry', async () => {
  const { tools, names } = createRecorder();
  const settings = { id: 'researcher', telemetry: { isEnabled: false } };
  const child = createAgent(
    createScriptedModel([call('lookup'), call('pay')]),
    tools('lookup', 'pay'),
    settings,
  );
  const subAgents = { researcher: { allowedTools: ['lookup'] } };
  const policy = createPolicy(['delegate', 'lookup', 'pay'], { subAgents });
  await wrapAgent(
    createParent(() => child.generate({ prompt: 'Help' })),
    policy,
  ).invoke('Go');
  expect(names()).toEqual(['lookup']);
});

it.each([{ isEnabled: false }, { integrations: [] }, { recordInputs: false }])(
  'guards the tools of a generateText with the telemetry %j through options.tools',
  async (telemetry) => {
    const { tools, names } = createRecorder();
    const inner = {
      model: createScriptedModel([call('erase'), call('lookup')]),
      tools: tools('erase', 'lookup'),
      telemetry,
    };
    const parent = createParent(() => LOOPS.generateText(inner));
    await wrapAgent(parent, createPolicy(['delegate', 'lookup']), { tools: [inner.tools] }).invoke(
      'Go',
    );
    expect([names(), inner.model.results()[0].type]).toEqual([['lookup'], 'error-text']);
  },
);

it('leaves a wrapped sub-agent to its own policy', async () => {
  const { tools, names } = createRecorder();
  const child = wrapAgent(
    createAgent(createScriptedModel([call('lookup'), call('erase')]), tools('lookup', 'erase')),
    createPolicy(['lookup']),
  );
  await wrapAgent(
    createParent(() => child.invoke('Help')),
    createPolicy(['delegate']),
  ).invoke('Go');
  expect(names()).toEqual(['lookup']);
});

it('leaves the tracing channel to its subscribers, and is not displaced by them', async () => {
  const { tools, names } = createRecorder();
  const telemetry = { integrations: [] };
  const inner = { model: createScriptedModel(call('erase')), tools: tools('erase'), telemetry };
  const secure = wrapAgent(
    createParent(() => LOOPS.generateText(inner)),
    createPolicy(['delegate']),
  );
  const spans = [];
  const listen = ({ type }) => spans.push(type);
  subscribe('tracing:ai:telemetry:start', listen);
  onTestFinished(() => void unsubscribe('tracing:ai:telemetry:start', listen));
  await secure.invoke('Go');
  expect(names()).toEqual([]);
  expect(spans.filter((type) => type === 'generateText')).toHaveLength(2);
});
