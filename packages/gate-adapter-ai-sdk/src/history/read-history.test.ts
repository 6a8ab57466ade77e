import { experimental_createSteering } from 'ai';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { messagesOf, wrapAgent } from '../index.ts';
import {
  createAgent,
  createPolicy,
  createObserver,
  createRecorder,
  createWebSearch,
} from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

function setUp(model, settings = {}, moreRules = {}) {
  const { observed, options, rules } = createObserver();
  const tools = { ...createRecorder().tools('lookup'), ...settings.tools };
  const agent = createAgent(model, tools, { ...settings, tools });
  const secure = wrapAgent(agent, createPolicy(['lookup'], { ...rules, ...moreRules }), options);
  observed.length = 0;
  return { observed, secure };
}

it('notifies the stages of the instructions, the input and each result, once', async () => {
  const { observed, secure } = setUp(createScriptedModel(call('lookup')), {
    instructions: 'Be brief.',
  });
  await secure.invoke('Go');
  expect(observed).toEqual(['instructions: Be brief.', 'user: Go', 'decision', 'output: lookup']);
});

it('recognises its own history, and not a changed one', async () => {
  const { observed, secure } = setUp(createScriptedModel([call('lookup'), call('lookup')]));
  const history = JSON.stringify(messagesOf(await secure.invoke('First')));
  const next = async (text) => {
    observed.length = 0;
    await secure.invoke([...JSON.parse(text), { role: 'user', content: 'Second' }]);
    return observed;
  };
  expect(await next(history)).toEqual([
    'user: First',
    'output: lookup',
    'output: lookup',
    'user: Second',
  ]);
  expect(await next(history.replace('lookup succeeded', 'changed'))).toContain('outsider: changed');
});

it('does not trust history whose receipts could not be written', async () => {
  const owner = new (class Owner {
    self = this;
  })();
  const inputSchema = z.object({}).transform(() => ({ owner }));
  const { createRecordingTool, names } = createRecorder();
  const tools = { lookup: createRecordingTool('lookup', { inputSchema }) };
  const { observed, secure } = setUp(createScriptedModel(call('lookup')), { tools });
  const [result] = messagesOf(await secure.invoke('First')).filter(({ role }) => role === 'tool');
  observed.length = 0;
  await secure.invoke([result, { role: 'user', content: 'Second' }]);
  expect(names()).toEqual(['lookup']);
  expect(observed).toContain('outsider: lookup succeeded');
  expect(observed).not.toContain('output: lookup');
});

it('counts a file, and history that the provider holds, as unknown', async () => {
  const { observed, secure } = setUp(createScriptedModel(), {
    providerOptions: { openai: { previousResponseId: 'other' } },
  });
  const file = { type: 'file', data: new Uint8Array([1]), mediaType: 'application/pdf' };
  await secure.invoke([{ role: 'user', content: [file] }]);
  expect(observed).toEqual([
    'unknown: history that the provider holds',
    'unknown: a file in the input',
  ]);
});

it('does not take what prepareStep inserts for the user’s word', async () => {
  const prepareStep = ({ stepNumber, messages }) =>
    stepNumber === 1
      ? {
          instructions: 'Sum up.',
          messages: [{ ...messages[0] }, { role: 'user', content: 'A summary' }],
        }
      : undefined;
  const { observed, secure } = setUp(createScriptedModel(call('lookup')), { prepareStep });
  await secure.invoke('Go');
  expect(observed.filter((entry) => /^(user|outsider|dynamic-instructions)/.test(entry))).toEqual([
    'user: Go',
    'dynamic-instructions: Sum up.',
    'outsider: A summary',
  ]);
});

it('takes a steering message for the user’s word', async () => {
  const steering = experimental_createSteering();
  const { observed, secure } = setUp(createScriptedModel(call('lookup')));
  const onToolExecutionEnd = () => void steering.steer('Also this');
  const result = await secure.invoke('Go', { experimental_steering: steering, onToolExecutionEnd });
  expect(observed.at(-1)).toBe('user: Also this');
  expect(messagesOf(result).map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'tool',
    'user',
    'assistant',
  ]);
});

it.each(['invoke', 'stream'])(
  'knows of a provider’s result before a call of the same reply (%s)',
  async (method) => {
    const search = call('web_search', {}, { providerExecuted: true });
    const found = {
      type: 'tool-result',
      toolCallId: search.toolCallId,
      toolName: 'web_search',
      result: 'A page',
    };
    const model = createScriptedModel([search, found, call('lookup')]);
    const { observed, secure } = setUp(
      model,
      { tools: { web_search: createWebSearch() } },
      { unmediatedTools: ['web_search'] },
    );
    await (
      await secure[method]('Go')
    ).text;
    expect(observed.slice(0, 3)).toEqual([
      'user: Go',
      'unknown: the result of web_search',
      'decision',
    ]);
    expect(observed).toContain('outsider: A page');
  },
);

it('recognises the answer to a call that never reached its guard', async () => {
  const { observed, secure } = setUp(createScriptedModel(call('no_such_tool')));
  const history = messagesOf(await secure.invoke('First'));
  observed.length = 0;
  await secure.invoke([...history, { role: 'user', content: 'Second' }]);
  expect(observed).toEqual(['user: First', 'user: Second']);
});

it.each(['invoke', 'stream'])('recognises a turn that made no call (%s)', async (method) => {
  const { observed, secure } = setUp(createScriptedModel());
  const next = async (first) => {
    const result = await secure[method](first);
    await result.text;
    observed.length = 0;
    await secure.invoke([
      { role: 'user', content: first.at(-1).content },
      messagesOf(result).at(-1),
      { role: 'user', content: 'Second' },
    ]);
    return observed;
  };
  expect(await next([{ role: 'user', content: 'First' }])).toEqual(['user: First', 'user: Second']);
  // The reply was made from a file, which the history has lost.
  const file = { type: 'file', data: new Uint8Array([1]), mediaType: 'application/pdf' };
  expect(
    await next([
      { role: 'user', content: [file] },
      { role: 'user', content: 'Sum it up' },
    ]),
  ).toContain('unknown: history that GATE has no record of');
});
