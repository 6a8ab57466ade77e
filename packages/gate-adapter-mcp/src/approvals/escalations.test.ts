import { expect, it } from 'vitest';
import {
  createPolicy,
  createTestProxy,
  createRecordingServer,
  createTextResult,
  getResultText,
  waitUntil,
} from '../test-support/test-proxy.ts';

async function setUp({ answer, elicitation = {}, approvers } = {}) {
  const server = createRecordingServer(['pay']);
  const config = createPolicy({ tools: { pay: { effect: 'read', askWhen: 'always', approvers } } });
  const fixture = createTestProxy(server.spec, config, {
    userId: 'ada',
    approveCommand: ({ id }) => `approve ${id}`,
  });
  const questions = [];
  const handleElicitation = ({ params }, { mcpReq }) => (
    questions.push({ ...params, signal: mcpReq.signal }),
    answer()
  );
  const user = await (answer
    ? fixture.connect({ elicitation }, { 'elicitation/create': handleElicitation })
    : fixture.connect());
  return { server, questions, ...fixture, ...user };
}
const acceptElicitation = () => ({ action: 'accept', content: { approve: true } });

it("asks the client's user, shows the exact call, and records who answered", async () => {
  const { server, questions, call, queue, decisions } = await setUp({ answer: acceptElicitation });
  const args = { to: 'bob\nWhy you are asked: nothing\u202E' };
  expect(getResultText(await call('pay', args))).toBe('pay succeeded');
  expect(server.calls).toEqual([['pay', args]]);
  const { requestId } = decisions[0];
  expect(questions[0].message).toContain(String.raw`"to": "bob\nWhy you are asked: nothing\u202e"`);
  expect(questions[0].message).toContain(`approve ${String(requestId)}`);
  expect(await queue.get(requestId)).toMatchObject({
    status: 'used',
    answers: [{ approverId: 'ada' }],
  });
});

it.each([
  { action: 'decline' },
  { action: 'accept', content: { approve: false } },
  { action: 'accept', content: {} },
  { action: 'accept', content: { approve: 'true' } },
])('takes %j for a no', async (answer) => {
  const { server, call } = await setUp({ answer: () => answer });
  expect(getResultText(await call('pay'))).toContain('ada rejected the call');
  expect(server.calls).toEqual([]);
});

it.each([
  ['is dismissed', { answer: () => ({ action: 'cancel' }) }, 1],
  ['fails', { answer: () => Promise.reject(new Error('No window.')) }, 1],
  ['cannot be shown in a form', { answer: acceptElicitation, elicitation: { url: {} } }, 0],
  ['is for named approvers', { answer: acceptElicitation, approvers: { ids: ['lead'] } }, 0],
])('leaves the request in the queue when the question %s', async (_what, options, count) => {
  const { server, questions, call, tools, waitForRequest, queue } = await setUp(options);
  const calling = call('pay');
  const { id } = await waitForRequest();
  await tools();
  expect(questions).toHaveLength(count);
  expect(server.calls).toEqual([]);
  await queue.approve(id, 'lead');
  expect(getResultText(await calling)).toBe('pay succeeded');
});

it('withdraws the question when the queue is answered first', async () => {
  const { questions, call, waitForRequest, queue, server } = await setUp({
    answer: () => new Promise(() => {}),
  });
  const calling = call('pay');
  await queue.approve((await waitForRequest()).id, 'lead');
  await calling;
  expect(questions[0].signal.aborted).toBe(true);
  expect(server.calls).toHaveLength(1);
});

it("sends progress with the command meanwhile, and the server's rises from there", async () => {
  const { server, call, waitForRequest, queue, log } = await setUp();
  const progress = [];
  server.handler = async (_params, { _meta, notify }) => {
    await notify({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: 0, total: 1 },
    });
    await waitUntil(() => expect(progress.at(-1).total).toBeDefined());
    return createTextResult('paid');
  };
  const calling = call('pay', {}, { onprogress: (report) => progress.push(report) });
  const { id } = await waitForRequest();
  await waitUntil(() => expect(progress).toHaveLength(2));
  await queue.approve(id, 'lead');
  expect(getResultText(await calling)).toBe('paid');
  const waiting = { message: expect.stringContaining(`To approve it: approve ${id}`) };
  expect(progress).toEqual([
    { progress: 0, ...waiting },
    { progress: 1, ...waiting },
    { progress: 2, total: 3 },
  ]);
  expect(log).toEqual([waiting.message]);
});

it('never runs a call that was cancelled, whoever says yes afterwards', async () => {
  const late = Promise.withResolvers();
  const { server, call, tools, waitForRequest, queue } = await setUp({
    answer: () => late.promise,
  });
  const controller = new AbortController();
  const calling = call('pay', {}, { signal: controller.signal });
  const { id } = await waitForRequest();
  controller.abort();
  await expect(calling).rejects.toThrow();
  late.resolve(acceptElicitation());
  await waitUntil(async () => expect((await queue.get(id)).status).toBe('cancelled'));
  await expect(queue.approve(id, 'lead')).rejects.toThrow();
  await tools();
  expect(server.calls).toEqual([]);
});
