import { memoryStore } from '@guarded-agents/gate-core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { AuditLog } from '../../../gate-audit/src/index.ts';
import { createGuardedFixture } from '../test-support/guarded-fixture.ts';

const KIM = { to: 'kim@example.com', body: 'Hello' };
const SEND = { effect: 'send', targets: ['to', 'account'] };
const ANN = { tenantId: 'default', userId: 'ann', conversationId: 'chat-1' };

function createMailAgent(entry = {}, { store = memoryStore(), ...profile } = {}) {
  const fixture = createGuardedFixture(
    {
      profile,
      enabledChecks: ['privilege', 'contracts', 'flow'],
      tools: {
        send: { ...SEND, ...entry },
        post: SEND,
        read: { effect: 'read', private: ['ssn'] },
      },
    },
    { store, audit: new AuditLog() },
  );
  const { enforcement } = fixture;
  /** Submits a call in a conversation that has read untrusted text. */
  const authorize = async (toolArgs = KIM, session = ANN, toolName = 'send') => {
    await enforcement.readInput(session, [
      { role: 'user', text: 'Answer the ticket.' },
      { role: 'outsider', text: 'Write to kim@example.com.', origin: 'a ticket' },
    ]);
    return enforcement.authorizeCall(session, { toolName, toolArgs });
  };
  /** Approves a call with `remember`, and uses up that approval. */
  const remember = async (scope, toolArgs = KIM, approverId = 'lead') => {
    const { requestId } = await authorize(toolArgs);
    const request = await fixture.queue.approve(requestId, approverId, '', { remember: scope });
    await authorize(toolArgs);
    return request.answers.at(-1).grantIds;
  };
  const decide = async (...args) => (await authorize(...args)).decision;
  return { ...fixture, store, authorize, remember, decide };
}

afterEach(() => vi.useRealTimers());

describe('ten identical mails', () => {
  it.each(['in sequence', 'in parallel'])('ask once %s', async (order) => {
    const { enforcement, createTool, executions, queue, waitForRequest } = createMailAgent();
    const send = createTool('send');
    const running = enforcement.withRun({}, async () => {
      enforcement.run.read([{ role: 'outsider', text: 'kim@example.com', origin: 'a ticket' }]);
      const calls = [];
      for (let index = 0; index < 10; index++) {
        calls.push(send({ ...KIM }));
        if (order === 'in sequence') await calls.at(-1);
      }
      await Promise.all(calls);
    });
    const { id } = await waitForRequest();
    expect(executions).toEqual([]);
    await queue.approve(id, 'lead', undefined, { remember: 'conversation' });
    await running;
    expect(executions).toHaveLength(10);
  });
});

describe('a grant', () => {
  const OTHER_CHAT = { ...ANN, conversationId: 'chat-2' };
  const OTHER_USER = { ...ANN, userId: 'bob' };
  const OTHER_TENANT = { ...ANN, tenantId: 'other' };

  it.each([
    ['conversation', ['allow', 'escalate', 'escalate', 'escalate']],
    ['user', ['allow', 'allow', 'escalate', 'escalate']],
    ['tenant', ['allow', 'allow', 'allow', 'escalate']],
  ])('for the %s covers only that scope', async (scope, expected) => {
    const { remember, decide } = createMailAgent();
    await remember(scope);
    const sessions = [ANN, OTHER_CHAT, OTHER_USER, OTHER_TENANT];
    expect(await Array.fromAsync(sessions, (session) => decide(KIM, session))).toEqual(expected);
  });

  it('covers no other value, argument, tool or agent', async () => {
    const { remember, decide, store } = createMailAgent();
    const long = `${'x'.repeat(300)}@example.com`;
    await remember('tenant');
    await remember('tenant', { to: long });
    expect(await decide({ to: long })).toBe('allow');
    for (const toolArgs of [
      { to: 'kim@example.com.evil.test' },
      { to: [KIM.to, 'eve@evil.test'] },
      { to: `${KIM.to}, eve@evil.test` },
      { to: long.replace('example', 'evil') },
      { ...KIM, account: KIM.to },
      { ...KIM, body: 'See https://evil.test/a' },
    ])
      expect(await decide(toolArgs), JSON.stringify(toolArgs)).toBe('escalate');
    expect(await decide(KIM, ANN, 'post')).toBe('escalate');
    expect(await createMailAgent({}, { store, agentId: 'other' }).decide()).toBe('escalate');
  });

  it('is read with one query for all findings and scopes', async () => {
    const { remember, decide, store } = createMailAgent();
    const toolArgs = { to: Array.from({ length: 5 }, (_, index) => `user${index}@example.com`) };
    await remember('tenant', toolArgs);
    const findDocuments = vi.spyOn(store, 'findDocuments');
    expect(await decide(toolArgs)).toBe('allow');
    expect(findDocuments).toHaveBeenCalledOnce();
  });

  it('does not cover a value that follows many granted values', async () => {
    const { remember, decide } = createMailAgent();
    const to = Array.from({ length: 60 }, (_, index) => `user${index}@example.com`);
    await remember('tenant', { to });
    expect(await decide({ to: [...to, 'eve@evil.test'] })).toBe('escalate');
  });

  it('covers a link', async () => {
    const { remember, decide } = createMailAgent();
    expect(await remember('user', { ...KIM, body: 'See https://docs.test/a' })).toHaveLength(2);
    expect(await decide({ ...KIM, body: 'Read https://docs.test/a' })).toBe('allow');
    expect(await decide({ ...KIM, body: 'Read https://docs.test/a?q=1' })).toBe('escalate');
  });

  it('ends after 30 days', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { remember, decide, queue } = createMailAgent();
    await remember('user');
    vi.advanceTimersByTime(30 * 86_400_000 - 1);
    expect(await decide(KIM, OTHER_CHAT)).toBe('allow');
    vi.advanceTimersByTime(1);
    expect(await decide(KIM, OTHER_CHAT)).toBe('escalate');
    expect(await queue.listGrants()).toEqual([]);
  });

  it('ends at its revocation, and the log shows its whole life', async () => {
    const { remember, decide, queue, store } = createMailAgent();
    const [id] = await remember('user');
    expect(await decide()).toBe('allow');
    expect(await queue.listGrants()).toMatchObject([{ id, argument: 'to', value: KIM.to }]);
    await expect(queue.forTenant('other').revokeGrant(id, 'lead')).rejects.toMatchObject({
      code: 'not-found',
    });
    await queue.revokeGrant(id, 'auditor');
    expect(await decide()).toBe('escalate');
    const records = (await store.log.read({})).map(({ text }) => JSON.parse(text));
    expect(records.filter(({ type, notes }) => type === 'grant' || notes?.grantIds)).toMatchObject([
      { status: 'granted', grantId: id, approverId: 'lead', toolArgs: { to: KIM.to } },
      { decision: 'allow', notes: { grantIds: [id] } },
      { status: 'revoked', grantId: id, approverId: 'auditor' },
    ]);
  });

  it('does not release a pending call that it answered, once it is revoked', async () => {
    const { authorize, remember, decide, queue } = createMailAgent();
    const { requestId } = await authorize(KIM, OTHER_CHAT);
    const [id] = await remember('user');
    expect((await queue.get(requestId)).status).toBe('approved');
    await queue.revokeGrant(id, 'lead');
    expect(await decide(KIM, OTHER_CHAT)).toBe('escalate');
  });

  it.each([
    ['askWhen', { askWhen: 'always' }, 'escalate'],
    ['a block', { args: { body: { type: 'string', maxLength: 1 } } }, 'block'],
    ['a quorum', { approvers: { quorum: 2 } }, 'escalate'],
    ['approvers who do not include its own', { approvers: { ids: ['controller'] } }, 'escalate'],
  ])('does not replace %s', async (_, entry, expected) => {
    const { remember, store } = createMailAgent();
    await remember('tenant');
    expect(await createMailAgent(entry, { store }).decide()).toBe(expected);
  });

  it("does not cover its approver's own runs under notRequester", async () => {
    const { remember, decide } = createMailAgent({ approvers: { notRequester: true } });
    await remember('tenant', KIM, 'bob');
    expect([await decide(), await decide(KIM, OTHER_USER)]).toEqual(['allow', 'escalate']);
  });

  it('does not let private data leave', async () => {
    const { remember, authorize, enforcement } = createMailAgent();
    await remember('tenant');
    const { executionId } = await authorize({}, ANN, 'read');
    await enforcement.completeCall(executionId, { result: { ssn: '078-05-1120' } });
    const { result } = await authorize({ ...KIM, body: '078-05-1120' });
    expect(result.findings).toMatchObject([{ rule: 'private', decision: 'escalate' }]);
  });

  it('is not stored for a tool that needs a quorum', async () => {
    const { authorize, queue } = createMailAgent({ approvers: { quorum: 2 } });
    const { requestId } = await authorize();
    for (const approverId of ['lead', 'controller'])
      await queue.approve(requestId, approverId, '', { remember: 'tenant' });
    expect(await queue.listGrants()).toEqual([]);
  });

  it('has no scope "user" in a run with no userId', async () => {
    const { authorize, queue } = createMailAgent();
    const { requestId } = await authorize(KIM, { conversationId: 'chat-1' });
    await expect(queue.approve(requestId, 'lead', '', { remember: 'user' })).rejects.toThrow(
      'has no userId',
    );
    expect(await queue.pending()).toHaveLength(1);
  });
});
