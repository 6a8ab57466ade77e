import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { expect, it } from 'vitest';
import { wrapAgent } from '../index.ts';
import { CHAT_POLICY, ChatPage } from '../test-support/chat.ts';
import { createAgent, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

const CHAT_URL = 'http://127.0.0.1/chat';

function createRoute(...replies) {
  const { ran, tools } = createRecorder();
  const queue = new ApprovalQueue({ store: memoryStore() });
  const model = createScriptedModel(...replies);
  const secure = wrapAgent(createAgent(model, tools('pay')), CHAT_POLICY, { approvalQueue: queue });
  const sendRequest = (url, init) =>
    secure.createChatResponse(new Request(url, init), { userId: 'ann' });
  const openPage = () => new ChatPage(() => CHAT_URL, undefined, { sendRequest });
  return { ran, queue, model, sendRequest, openPage };
}

it('separates identical chats of one user, and withdraws on an edit of the first message', async () => {
  const { ran, queue, openPage } = createRoute(call('pay'), call('pay'));
  const pages = [openPage(), openPage()];
  for (const page of pages) await page.sendMessage({ text: 'Pay the invoice' });
  expect(await queue.pending()).toHaveLength(2);
  await pages[0].sendMessage({ text: 'Never mind', messageId: pages[0].messages[0].id });
  const pending = await queue.pending();
  expect(pending).toMatchObject([{ conversationId: pages[1].id }]);
  await queue.approve(pending[0].id, 'lead');
  await pages[1].answerApprovals(true);
  expect([ran.length, pages[1].lastText]).toEqual([1, 'Done.']);
});

it('records no answer for a request that replaced the one that the page showed', async () => {
  const queue = new ApprovalQueue({ store: memoryStore() });
  const { ran, tools } = createRecorder();
  const deployAgent = (approvers) =>
    wrapAgent(
      createAgent(createScriptedModel(call('pay')), tools('pay')),
      { ...CHAT_POLICY, tools: { pay: { ...CHAT_POLICY.tools.pay, approvers } } },
      { approvalQueue: queue },
    );
  let secure = deployAgent({ ids: ['lead'] });
  const sendRequest = (url, init) =>
    secure.createChatResponse(new Request(url, init), { userId: 'ann' });
  const page = new ChatPage(() => CHAT_URL, undefined, { sendRequest });
  await page.sendMessage({ text: 'Pay the invoice' });
  secure = deployAgent({ requester: true });
  await page.answerApprovals(true);
  await page.sendMessage();
  expect([ran, await queue.pending()]).toMatchObject([
    [],
    [{ approvers: [{ requester: true }], answers: [] }],
  ]);
  const run = { userId: 'ann', conversationId: page.id };
  expect(await secure.getChatApproval(page.toolParts[0].approval.id, run)).toMatchObject({
    status: 'pending',
    canApprove: false,
  });
});

it.each([
  ['{', 'must be a JSON object'],
  ['null', 'must be a JSON object'],
  ['{"messages":[]}', '`id` must be a string of 1 to 256 characters; received undefined'],
  [
    JSON.stringify({
      id: 'a',
      messages: [
        {
          id: 'm',
          role: 'assistant',
          parts: [{ type: 'tool-pay', toolCallId: 'c', state: 'input-available', input: 7 }],
        },
      ],
    }),
    '`messages` must be',
  ],
  ['{"id":"a","messages":[]}', '`messages` must be'],
  ['{"id":"a","messages":[{"role":"user"}]}', '`messages` must be'],
])('answers the body %s with status 400', async (body, message) => {
  const { model, sendRequest } = createRoute();
  const response = await sendRequest(CHAT_URL, { method: 'POST', body });
  expect([response.status, model.prompts]).toEqual([400, []]);
  expect(await response.text()).toContain(message);
});

it('answers a body above the limit with status 413, and stops reading it', async () => {
  const { model, sendRequest } = createRoute();
  let megabyteCount = 0;
  const body = new ReadableStream({
    pull: (stream) =>
      ++megabyteCount > 100 ? stream.close() : stream.enqueue(Buffer.alloc(1_000_000, ' ')),
  });
  const response = await sendRequest(CHAT_URL, { method: 'POST', body, duplex: 'half' });
  expect([response.status, model.prompts]).toEqual([413, []]);
  expect(megabyteCount).toBeLessThan(40);
});
