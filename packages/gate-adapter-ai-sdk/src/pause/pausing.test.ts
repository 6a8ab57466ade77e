import { randomUUID } from 'node:crypto';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { messagesOf, pauseOf, ToolExecutionBlocked, wrapAgent } from '../index.ts';
import { createAgent, createPolicy, createRecorder } from '../test-support/fixtures.ts';
import { call, listParts, createScriptedModel } from '../test-support/scripted-model.ts';

/** `wrap` builds and wraps the agent anew, as after a restart. */
function setUp(replies, { pay = {}, lookup = {}, settings = {}, rules = {} } = {}) {
  const { createRecordingTool, ran, names } = createRecorder();
  const queue = new ApprovalQueue({ store: memoryStore() });
  const model = createScriptedModel(...replies);
  const policy = createPolicy(['pay', 'lookup'], {
    onEscalate: 'pause',
    tools: { pay: { askWhen: 'always' } },
    ...rules,
  });
  const wrap = () => {
    const tools = {
      pay: createRecordingTool('pay', pay),
      lookup: createRecordingTool('lookup', lookup),
      erase: createRecordingTool('erase'),
    };
    return wrapAgent(createAgent(model, tools, settings), policy, { approvalQueue: queue });
  };
  const approve = async (result) => {
    const { runId, requests } = pauseOf(result);
    for (const { id } of requests) await queue.approve(id, 'approver');
    return runId;
  };
  return { wrap, approve, queue, model, ran, names };
}

it('stops with the SDK’s own approval request, which gives the reason', async () => {
  const { wrap } = setUp([call('pay')]);
  const result = await wrap().invoke('Go');
  const [{ reason }] = pauseOf(result).requests;
  expect(result.stoppedBy).toBe('approval');
  expect(result.content.at(-1)).toMatchObject({ type: 'tool-approval-request', reason });
});

it.each([
  ['a parsed date', z.object({ day: z.iso.date().transform((day) => new Date(day)) })],
  [
    'a default that is new at each parse',
    z.object({ day: z.string(), key: z.string().default(randomUUID) }),
  ],
])('runs the arguments that were shown, with %s', async (_what, inputSchema) => {
  const settings = { experimental_toolApprovalSecret: 'mock-secret' };
  const { wrap, approve, ran } = setUp([call('pay', { day: '2030-01-02' })], {
    pay: { inputSchema },
    settings,
  });
  const paused = await wrap().invoke('Go');
  await wrap().resume(await approve(paused));
  expect(ran).toEqual([{ name: 'pay', input: paused.toolCalls[0].input }]);
});

it('keeps the bytes of a file, and no others', async () => {
  const { wrap, approve, model } = setUp([call('pay')]);
  const file = { type: 'file', data: Buffer.from('invoice'), mediaType: 'application/pdf' };
  await wrap().resume(await approve(await wrap().invoke([{ role: 'user', content: [file] }])));
  const [before, after] = model.prompts.map((prompt) => listParts(prompt, 'file'));
  expect(after).toEqual(before);
  expect(after).toHaveLength(1);
});

it.each([
  ['a table', { pay: 'denied' }],
  ['a function for the tool', { pay: () => 'denied' }],
  ['one function', () => ({ type: 'denied' })],
])('asks nobody about a call that toolApproval denies, as %s', async (_form, toolApproval) => {
  const { wrap, model, names, queue } = setUp([call('pay')], { settings: { toolApproval } });
  expect(pauseOf(await wrap().invoke('Go'))).toBeUndefined();
  expect([names(), await queue.pending(), model.results()[0].type]).toEqual([
    [],
    [],
    'execution-denied',
  ]);
});

it.each([{ pay: 'approved' }, () => 'approved'])(
  'pauses a call that toolApproval approves',
  async (toolApproval) => {
    const { wrap, names } = setUp([call('pay')], { settings: { toolApproval } });
    expect(pauseOf(await wrap().invoke('Go')).requests).toHaveLength(1);
    expect(names()).toEqual([]);
  },
);

it('finds the one request of a call that returns as history, and executes it once', async () => {
  const { wrap, approve, queue, names } = setUp([call('pay')]);
  const paused = await wrap().invoke('Go');
  const { approvalId } = paused.content.at(-1);
  const content = [{ type: 'tool-approval-response', approvalId, approved: true }];
  const history = [...messagesOf(paused), { role: 'tool', content }];
  expect(pauseOf(await wrap().invoke(history))).toEqual(pauseOf(paused));
  expect([names(), (await queue.pending()).length]).toEqual([[], 1]);
  await approve(paused);
  expect((await wrap().invoke(history)).text).toBe('Done.');
  await expect(wrap().invoke(history)).rejects.toThrow('resumed by another caller');
  expect(names()).toEqual(['pay']);
});

it.each([
  ['resume', {}],
  ['resumeStream', {}],
  ['resume', { experimental_toolApprovalSecret: 'mock-secret' }],
])('pauses again when a deploy adds a defaulted argument (%s, %j)', async (method, settings) => {
  const pay = { inputSchema: z.object({ amount: z.number().transform((units) => units * 100) }) };
  const { wrap, approve, queue, ran } = setUp([call('pay', { amount: 5 })], { pay, settings });
  const paused = await wrap().invoke('Go');
  const runId = await approve(paused);
  pay.inputSchema = pay.inputSchema.extend({ currency: z.string().default('EUR') });
  const pausedAgain = await wrap()[method](runId);
  await pausedAgain.text;
  const input = { amount: 500, currency: 'EUR' };
  expect([ran, await queue.pending()]).toMatchObject([[], [{ toolArgs: input }]]);
  await wrap().resume(await approve(pausedAgain));
  expect(ran).toEqual([{ name: 'pay', input }]);
});

it.each(['resume', 'resumeStream'])(
  'stays resumable if the store fails during %s',
  async (method) => {
    const { wrap, approve, queue, names, model } = setUp([call('pay')]);
    const runId = await approve(await wrap().invoke('Go'));
    vi.spyOn(queue.store, 'admit').mockRejectedValueOnce(new Error('connection lost'));
    const resuming = wrap()[method](runId);
    await expect(resuming.then((result) => result.text)).rejects.toThrow(ToolExecutionBlocked);
    expect([names(), model.prompts.length, await wrap().resumable()]).toEqual([[], 1, [runId]]);
    await wrap().resume(runId);
    expect(names()).toEqual(['pay']);
  },
);

it('cancels the request of a call that no longer passes its schema', async () => {
  const pay = { inputSchema: z.object({}) };
  const { wrap, approve, queue, names, model } = setUp([call('pay')], { pay });
  const paused = await wrap().invoke('Go');
  pay.inputSchema = z.object({ currency: z.string() });
  await wrap().resume(await approve(paused));
  const { status } = await queue.get(pauseOf(paused).requests[0].id);
  expect([names(), status, model.results()[0].type]).toEqual([[], 'cancelled', 'error-text']);
});

it.each(['invoke', 'stream'])('rejects two paused calls with one id (%s)', async (method) => {
  const calls = [1, 2].map((amount) => call('pay', { amount }, { toolCallId: 'same' }));
  const { wrap, queue, names } = setUp([calls]);
  const running = wrap()[method]('Go');
  await expect(running.then((result) => result.text)).rejects.toThrow('have the id "same"');
  expect([names(), await queue.pending()]).toEqual([[], []]);
});

it('needs the host’s answer for a sibling with needsApproval, and loses nothing without it', async () => {
  const { wrap, approve, names } = setUp([[call('pay'), call('lookup')]], {
    lookup: { needsApproval: () => true },
  });
  const paused = await wrap().invoke('Go');
  const runId = await approve(paused);
  await expect(wrap().resume(runId)).rejects.toThrow('"lookup" waits for your own code');
  expect(names()).toEqual([]);
  const { approvalId } = paused.content.findLast(({ toolCall }) => toolCall?.toolName === 'lookup');
  const answers = [{ type: 'tool-approval-response', approvalId, approved: true }];
  expect((await wrap().resume(runId, { answers })).text).toBe('Done.');
  expect(names()).toEqual(['pay', 'lookup']);
});

it.each(['invoke', 'stream'])(
  'does not pause a run that a sibling’s block ends (%s)',
  async (method) => {
    const { wrap, queue, model, names } = setUp([[call('pay'), call('erase')]], {
      rules: { onBlock: 'throw' },
    });
    const secure = wrap();
    const error = await secure[method]('Go')
      .then((result) => result.text)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ToolExecutionBlocked);
    expect(await queue.pending()).toEqual([]);
    await secure.invoke([...messagesOf(error), { role: 'user', content: 'Next' }]);
    expect([names(), model.results().length]).toEqual([[], 2]);
  },
);
