import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { wrapAgent } from '../index.ts';
import { CHAT_POLICY, ChatPage, serveChat } from '../test-support/chat.ts';
import { createAgent, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

describe.each([undefined, 'chat-1'])('a chat page with the conversationId %s', (conversationId) => {
  /** Opens a page whose first message has paused. The route and the worker share only the store. */
  async function pauseChat(
    replies = [call('pay')],
    { onExecute, isAutomatic, approvers, moreTools } = {},
  ) {
    const { createRecordingTool } = createRecorder();
    const payments = [];
    const execute = async (input) => {
      payments.push(input);
      await onExecute?.();
      return { receipt: payments.length };
    };
    const queue = new ApprovalQueue({ store: memoryStore() });
    const model = createScriptedModel(...replies);
    const policy = {
      ...CHAT_POLICY,
      tools: { pay: { ...CHAT_POLICY.tools.pay, approvers }, ...moreTools },
    };
    const [route, worker] = [0, 1].map(() =>
      wrapAgent(createAgent(model, { pay: createRecordingTool('pay', { execute }) }), policy, {
        approvalQueue: queue,
      }),
    );
    const { server, url } = await serveChat(route);
    onTestFinished(() => void server.close());
    const openPage = (run, options) =>
      new ChatPage(() => url, { userId: 'ann', conversationId, ...run }, options);
    const page = openPage({}, { isAutomatic });
    await page.sendMessage({ text: 'Pay the invoice' });
    const requests = await queue.pending();
    return {
      page,
      openPage,
      payments,
      queue,
      model,
      requests,
      getApproval: (run) =>
        route.getChatApproval(page.toolParts.at(-1).approval.id, {
          userId: 'ann',
          conversationId,
          ...run,
        }),
      approveAll: async () => {
        for (const { id } of await queue.pending()) await queue.approve(id, 'lead');
      },
      runWorker: async () => {
        for (const runId of await worker.resumable()) await worker.resume(runId);
      },
      getStatuses: () => Promise.all(requests.map(async ({ id }) => (await queue.get(id)).status)),
    };
  }
  const expectPaid = (page) => {
    expect([page.status, page.error, page.lastText]).toEqual(['ready', undefined, 'Done.']);
    expect(page.toolParts).toMatchObject([{ state: 'output-available', output: { receipt: 1 } }]);
  };

  it.each(['page', 'worker'])(
    'pays once and shows the result when the %s resumes',
    async (winner) => {
      const { page, payments, queue, model, approveAll, runWorker } = await pauseChat();
      await approveAll();
      if (winner === 'worker') await runWorker();
      await page.answerApprovals(true);
      await runWorker();
      expectPaid(page);
      expect([payments.length, model.prompts.length, await queue.pending()]).toEqual([1, 2, []]);
      await page.sendMessage({ text: 'Thanks' });
      expect([page.status, model.results()]).toEqual([
        'ready',
        [{ type: 'json', value: { receipt: 1 } }],
      ]);
    },
  );

  it.each([true, false])(
    'waits for a worker that is executing the call (approved: %s)',
    async (approved) => {
      const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
      const onExecute = () => (started.resolve(), released.promise);
      const { page, payments, approveAll, runWorker } = await pauseChat(undefined, { onExecute });
      await approveAll();
      const working = runWorker();
      await started.promise;
      setTimeout(() => released.resolve(), 150);
      await Promise.all([page.answerApprovals(approved), working]);
      expectPaid(page);
      expect(payments).toHaveLength(1);
    },
  );

  it('approves nothing by itself, and continues once the queue has', async () => {
    const { page, payments, queue, requests, approveAll } = await pauseChat(undefined, {
      isAutomatic: true,
    });
    await page.addToolApprovalResponse({ id: page.toolParts[0].approval.id, approved: true });
    await vi.waitUntil(() => page.lastMessage.parts.length > 2 && page.status === 'ready', 20_000);
    expect([payments, await queue.pending()]).toEqual([[], requests]);
    await approveAll();
    await page.sendMessage();
    expectPaid(page);
  });

  describe.each([false, true])('with the request approved: %s', (isApproved) => {
    it.each([
      ['Deny', (page) => page.answerApprovals(false)],
      ['a new message', (page) => page.sendMessage({ text: 'Never mind' })],
      ['a regeneration', (page) => page.regenerate()],
    ])('withdraws it on %s', async (_name, act) => {
      const { page, payments, approveAll, runWorker, getStatuses } = await pauseChat();
      if (isApproved) await approveAll();
      await act(page);
      await runWorker();
      expect([page.status, page.lastText]).toEqual(['ready', 'Done.']);
      expect([payments, await getStatuses()]).toEqual([[], ['cancelled']]);
    });
  });

  it('withdraws it on a new message after the page’s Approve', async () => {
    const { page, model, getStatuses } = await pauseChat();
    await page.answerApprovals(true);
    await page.sendMessage({ text: 'Never mind' });
    expect([page.status, await getStatuses()]).toEqual(['ready', ['cancelled']]);
    expect(model.results()).toMatchObject([{ type: 'execution-denied' }]);
  });

  it('withdraws only the denied call of a step', async () => {
    const { page, payments, approveAll, getStatuses } = await pauseChat([
      [call('pay', { id: 1 }), call('pay', { id: 2 })],
    ]);
    await approveAll();
    await page.answerApprovals(true, false);
    expect([payments, await getStatuses()]).toEqual([[{ id: 1 }], ['used', 'cancelled']]);
  });

  it('follows a run that pauses again in the worker', async () => {
    const { page, payments, approveAll, runWorker } = await pauseChat([
      call('pay', { id: 1 }),
      call('pay', { id: 2 }),
    ]);
    await approveAll();
    await runWorker();
    await page.answerApprovals(true);
    expect(page.toolParts.map(({ state }) => state)).toEqual([
      'output-available',
      'approval-requested',
    ]);
    await approveAll();
    await page.answerApprovals(true);
    expect([payments, page.lastText]).toEqual([[{ id: 1 }, { id: 2 }], 'Done.']);
  });

  it('shows the result of a call that the worker executes while Deny is processed', async () => {
    const { page, payments, queue, approveAll, runWorker } = await pauseChat([
      call('pay', { id: 1 }),
      call('pay', { id: 2 }),
    ]);
    await approveAll();
    // The route has found no outcome by the time of this read, and the worker then pauses again.
    vi.spyOn(queue.store, 'findRequests').mockImplementationOnce(async (query) => {
      await runWorker();
      return queue.store.findRequests(query);
    });
    await page.answerApprovals(false);
    expect([payments, await queue.pending()]).toEqual([[{ id: 1 }], []]);
    expect(page.toolParts[0]).toMatchObject({ state: 'output-available', output: { receipt: 1 } });
  });

  it('executes the saved arguments, whatever the history says', async () => {
    const { page, payments, approveAll } = await pauseChat([call('pay', { amount: 5 })]);
    await approveAll();
    page.toolParts[0].input = { amount: 5000 };
    await page.answerApprovals(true);
    expect(payments).toEqual([{ amount: 5 }]);
  });

  it.each([
    ['another user', { userId: 'bob' }, {}],
    ['no user', { userId: undefined }, {}],
    ['another tenant', { tenantId: 'other' }, {}],
    ['an unknown approval id', {}, { approval: { id: 'unknown' } }],
  ])('approves and withdraws nothing for %s', async (_name, run, edits) => {
    const { page, openPage, payments, queue, approveAll, getStatuses } = await pauseChat();
    await approveAll();
    const acts = [(other) => other.answerApprovals(true), (other) => other.answerApprovals(false)];
    if (!edits.approval)
      acts.push(
        (other) => other.sendMessage({ text: 'Stop' }),
        (other) => other.regenerate(),
      );
    for (const act of acts) {
      const other = openPage(run, { messages: page.messages });
      Object.assign(other.toolParts[0], edits);
      await act(other);
      expect(other.status).toBe('ready');
    }
    expect([payments, await getStatuses(), await queue.pending()]).toEqual([[], ['approved'], []]);
  });

  describe('with requester: true', () => {
    const approvers = { requester: true };

    it('approves as the user, and pays once', async () => {
      const { page, payments, queue, requests, runWorker, getApproval } = await pauseChat(
        undefined,
        { approvers },
      );
      expect(await getApproval()).toMatchObject({
        status: 'pending',
        canApprove: true,
        findings: [{ stage: 'contracts' }],
      });
      await page.answerApprovals(true);
      await runWorker();
      expectPaid(page);
      expect(payments).toHaveLength(1);
      expect(await queue.get(requests[0].id)).toMatchObject({
        status: 'used',
        answers: [{ approverId: 'ann', approved: true }],
      });
    });

    it('pays once when two tabs approve at the same time', async () => {
      const { page, openPage, payments } = await pauseChat(undefined, { approvers });
      const tabs = [page, openPage({}, { messages: page.messages })];
      await Promise.all(tabs.map((tab) => tab.answerApprovals(true)));
      tabs.forEach(expectPaid);
      expect(payments).toHaveLength(1);
    });

    it('rejects as the user on Deny', async () => {
      const { page, payments, runWorker, getStatuses } = await pauseChat(undefined, { approvers });
      await page.answerApprovals(false);
      await runWorker();
      expect([page.lastText, payments, await getStatuses()]).toEqual(['Done.', [], ['rejected']]);
    });

    it('waits for the rest of a quorum', async () => {
      const { page, payments, approveAll, getApproval } = await pauseChat(undefined, {
        approvers: { ids: ['lead'], requester: true, quorum: 2 },
      });
      await page.answerApprovals(true);
      await page.sendMessage();
      expect([page.status, payments]).toEqual(['ready', []]);
      expect(await getApproval()).toEqual({ status: 'pending', canApprove: false, findings: [] });
      await approveAll();
      await page.sendMessage();
      expectPaid(page);
    });

    it('does not approve arguments that an approver has edited since', async () => {
      const { page, payments, queue, requests, getApproval } = await pauseChat(
        [call('pay', { amount: 5 })],
        { approvers: { requester: true, quorum: 2 } },
      );
      await queue.approve(requests[0].id, 'lead', undefined, { toolArgs: { amount: 500 } });
      await page.answerApprovals(true);
      expect([page.status, payments]).toEqual(['ready', []]);
      expect(await getApproval()).toMatchObject({ status: 'pending', canApprove: false });
    });

    it('does not answer a later call that reuses the call id', async () => {
      const replies = [1, 2].map((id) => call('pay', { id }, { toolCallId: 'call-0' }));
      const { page, openPage, payments, queue } = await pauseChat(replies, { approvers });
      const staleTab = openPage({}, { messages: page.messages });
      await page.answerApprovals(true);
      await staleTab.answerApprovals(true);
      expect([payments, await queue.pending()]).toMatchObject([[{ id: 1 }], [{ answers: [] }]]);
    });

    it.each([
      ['another user', { userId: 'bob' }, {}],
      ['no user', { userId: undefined }, {}],
      ['another tenant', { tenantId: 'other' }, {}],
      ['another chat', { conversationId: 'chat-2' }, {}],
      ['an unknown approval id', {}, { approval: { id: 'unknown' } }],
      ['edited arguments', {}, { input: { amount: 1 } }],
    ])('approves nothing for %s', async (_name, run, edits) => {
      const { page, openPage, payments, queue, requests, getApproval } = await pauseChat(
        undefined,
        { approvers },
      );
      const other = openPage(run, { messages: page.messages });
      Object.assign(other.toolParts[0], edits);
      await other.answerApprovals(true);
      expect([other.status, payments, await queue.pending()]).toEqual(['ready', [], requests]);
      if (Object.keys(run).length > 0) expect(await getApproval(run)).toBeUndefined();
    });
  });

  it.each([
    ['no rule', {}],
    ['a rule that lists the user', { approvers: { ids: ['ann'] } }],
    [
      'a second rule without requester',
      { approvers: { requester: true }, moreTools: { 'p*': { approvers: { quorum: 1 } } } },
    ],
  ])('says that an approver must answer under %s', async (_name, options) => {
    const { page, payments, queue, requests, getApproval } = await pauseChat(undefined, options);
    expect(page.toolParts[0].approval.requestReason).toMatch(/An approver must answer/);
    expect(await getApproval()).toEqual({ status: 'pending', canApprove: false, findings: [] });
    await page.answerApprovals(true);
    expect([payments, await queue.pending()]).toEqual([[], requests]);
  });

  describe('when a new message follows a call that the worker executed', () => {
    const receipt = { type: 'json', value: { receipt: 1 } };

    it('gives the model the result in every later turn, until the turn is regenerated', async () => {
      const { page, payments, model, approveAll, runWorker } = await pauseChat();
      await approveAll();
      await runWorker();
      for (const text of ['Was it paid?', 'Are you sure?']) {
        await page.sendMessage({ text });
        expect([page.status, model.results()]).toEqual(['ready', [receipt]]);
      }
      await page.regenerate({ messageId: page.messages[1].id });
      await page.sendMessage({ text: 'Was it paid?' });
      expect([model.results(), payments.length]).toEqual([[], 1]);
    });

    it('waits for a handler that is still running', async () => {
      const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
      const onExecute = () => (started.resolve(), released.promise);
      const { page, model, approveAll, runWorker } = await pauseChat(undefined, { onExecute });
      await approveAll();
      const working = runWorker();
      await started.promise;
      setTimeout(() => released.resolve(), 150);
      await Promise.all([page.sendMessage({ text: 'Was it paid?' }), working]);
      expect([model.prompts.at(-1).at(-1).role, model.results()]).toEqual(['user', [receipt]]);
    });

    it('withdraws the call on which the worker paused again', async () => {
      const { page, payments, queue, model, approveAll, runWorker } = await pauseChat([
        call('pay', { id: 1 }),
        call('pay', { id: 2 }),
      ]);
      await approveAll();
      await runWorker();
      await page.sendMessage({ text: 'Stop' });
      expect([payments, await queue.pending()]).toEqual([[{ id: 1 }], []]);
      expect(model.results()).toMatchObject([receipt, { type: 'execution-denied' }]);
    });

    it('gives another user with the same messages nothing', async () => {
      const { page, openPage, model, approveAll, runWorker } = await pauseChat();
      await approveAll();
      await runWorker();
      await openPage({ userId: 'bob' }, { messages: page.messages }).sendMessage({ text: 'Paid?' });
      expect(model.results()).toEqual([]);
    });
  });

  it.each([
    [
      'a regeneration of the first reply',
      (page) => page.regenerate({ messageId: page.messages[1].id }),
    ],
    [
      'an edit of the second message',
      (page) => page.sendMessage({ text: 'No', messageId: page.messages[2].id }),
    ],
  ])('withdraws a later turn’s request on %s', async (_name, act) => {
    const { page, queue } = await pauseChat([{ type: 'text', text: 'Sure?' }, call('pay')]);
    await page.sendMessage({ text: 'Yes' });
    expect(await queue.pending()).toHaveLength(1);
    await act(page);
    expect([page.status, await queue.pending()]).toEqual(['ready', []]);
  });

  it('leaves the request of the same user’s other chat', async () => {
    const { openPage, getStatuses } = await pauseChat();
    await openPage({ conversationId: conversationId && 'chat-2' }).sendMessage({ text: 'Hello' });
    expect(await getStatuses()).toEqual(['pending']);
  });
});
