import { AsyncLocalStorage } from 'node:async_hooks';
import { ConfigError, GateError, memoryStore } from '@guarded-agents/gate-core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ApprovalError, ApprovalQueue } from './index.ts';
import {
  createDraft,
  createRequest,
  createRemoteStore,
  waitForResolution,
} from './test-support/requests.ts';

const idle = () => new Promise(setImmediate);
afterEach(() => vi.restoreAllMocks());

describe.each([
  ['a synchronous store', memoryStore],
  ['an asynchronous store', createRemoteStore],
])('on %s', (_name, createStore) => {
  it('lists open requests oldest first, and keeps who answered', async () => {
    const queue = new ApprovalQueue({ store: createStore() });
    const first = await createRequest(queue);
    const second = await createRequest(queue);
    expect(await queue.pending()).toEqual([first, second]);

    await queue.approve(first.id, 'finance-lead', 'Checked.');
    await queue.reject(second.id, 'controller', 'No receipt.');
    expect(await queue.pending()).toEqual([]);
    expect(await queue.get(first.id)).toMatchObject({
      status: 'approved',
      resolvedAt: expect.any(Number),
      answers: [{ approverId: 'finance-lead', approved: true, note: 'Checked.' }],
    });
    expect(await queue.get(second.id)).toMatchObject({ status: 'rejected' });
  });

  it('lets exactly one of many racing answers win, and rejects the others', async () => {
    const store = createStore();
    const queues = Array.from({ length: 8 }, () => new ApprovalQueue({ store }));
    const { id } = await createRequest(queues[0]);
    const results = await Promise.allSettled(
      queues.map((queue, index) =>
        queue[index % 2 ? 'approve' : 'reject'](id, `approver-${index}`),
      ),
    );
    const winners = results.filter(({ status }) => status === 'fulfilled');
    expect(winners).toHaveLength(1);
    expect(await queues[0].get(id)).toEqual(winners[0].value);
    for (const { reason } of results.filter(({ status }) => status === 'rejected')) {
      expect(reason).toBeInstanceOf(ApprovalError);
      expect(reason).toBeInstanceOf(GateError);
      expect(reason.code).toBe('already-resolved');
      expect(reason.message).toContain(winners[0].value.answers[0].approverId);
    }
  });

  it('loses no approval of a quorum that answers at once', async () => {
    const queue = new ApprovalQueue({ store: createStore() });
    const { id } = await createRequest(queue, { approvers: [{ quorum: 3 }] });
    await Promise.all(['a', 'b', 'c'].map((approverId) => queue.approve(id, approverId)));
    expect(await queue.get(id)).toMatchObject({ status: 'approved', revision: 4 });
  });

  it("shows no tenant another's requests, and takes no answer to them", async () => {
    const queue = new ApprovalQueue({ store: createStore() });
    const heard = [];
    for (const tenant of ['default', 'north', 'south'])
      queue.forTenant(tenant).onResolved(() => heard.push(tenant));
    const { id } = await createRequest(queue, { tenantId: 'north' });
    for (const other of [queue, queue.forTenant('south')]) {
      expect(await other.pending()).toEqual([]);
      expect(await other.get(id)).toBeUndefined();
      for (const answer of [other.approve(id, 'a'), other.reject(id, 'a')])
        await expect(answer).rejects.toMatchObject({ code: 'not-found', request: undefined });
    }
    await queue.forTenant('north').approve(id, 'a');
    await idle();
    expect(heard).toEqual(['north']);
  });

  it('keeps to maxPending for each tenant, unless the changes lift it', async () => {
    const queue = new ApprovalQueue({ store: createStore(), maxPending: 1 });
    const { id } = await createRequest(queue);
    expect(await queue.isFull('default')).toBe(true);
    expect(await queue.createRequests([createDraft()], {})).toBe('full');
    expect(await queue.isFull('north')).toBe(false);
    await queue.reject(id, 'a');
    expect(await queue.isFull('default')).toBe(false);
    await createRequest(queue);
    expect(await queue.createRequests([createDraft()], { maxPending: Infinity })).toHaveLength(1);
  });

  it('notifies a listener once of each resolution by any process', async () => {
    const store = createStore();
    const [here, there] = [new ApprovalQueue({ store }), new ApprovalQueue({ store })];
    const heard = [];
    const stop = here.onResolved(({ id, status }) => heard.push([id, status]));
    const [own, foreign, late] = [
      await createRequest(here),
      await createRequest(there),
      await createRequest(here),
    ];
    const approved = await here.approve(own.id, 'a');
    await store.commit({ requests: [{ ...approved, status: 'used', revision: 3 }] });
    await there.reject(foreign.id, 'a');
    await idle();
    stop();
    await here.approve(late.id, 'a');
    await idle();
    expect(heard).toEqual([
      [own.id, 'approved'],
      [foreign.id, 'rejected'],
    ]);
  });
});

it('creates requests synchronously on a synchronous store', () => {
  const queue = new ApprovalQueue({ store: memoryStore() });
  expect(queue.createRequests([createDraft()], {})).toMatchObject([{ status: 'pending' }]);
  expect(queue.isFull('default')).toBe(false);
});

it('takes its store from an agent, and keeps a listener from before', async () => {
  const queue = new ApprovalQueue();
  const resolved = new Promise((resolve) => queue.onResolved(resolve));
  expect(queue.store).toBeUndefined();
  expect(await queue.pending()).toEqual([]);
  const store = memoryStore();
  queue.useStore(store);
  expect(() => queue.useStore(memoryStore())).toThrow(ConfigError);

  const other = new ApprovalQueue({ store });
  await other.approve((await createRequest(other)).id, 'a');
  expect(await resolved).toMatchObject({ status: 'approved' });
});

it('commits a record with each answer and cancellation of an audited request only', async () => {
  const store = createRemoteStore();
  const queue = new ApprovalQueue({ store });
  await queue.approve((await createRequest(queue)).id, 'a');
  const { id } = await createRequest(queue, {
    audited: true,
    privateValues: ['DE02120300000000202051'],
    approvers: [{ quorum: 2 }],
  });
  await queue.approve(id, 'a', 'Paid to DE02120300000000202051, password=hunter2222');
  await queue.reject(id, 'b');
  await queue.approve(id, 'c').catch(() => {});
  const abandoned = await createRequest(queue, { audited: true });
  await queue.wait(abandoned, AbortSignal.abort());
  await idle();

  const record = (requestId, rest) => ({
    type: 'answer',
    at: expect.any(Number),
    tenantId: 'default',
    agentId: 'support',
    userId: 'customer-17',
    runId: 'run-1',
    toolName: 'issue_refund',
    requestId,
    ...rest,
  });
  expect(store.records).toEqual([
    record(id, {
      approverId: 'a',
      approved: true,
      note: expect.stringMatching(/^Paid to \D+$/),
      status: 'pending',
    }),
    record(id, { approverId: 'b', approved: false, status: 'rejected' }),
    record(abandoned.id, { approved: false, status: 'cancelled' }),
  ]);
});

describe('channels and listeners', () => {
  it('cannot lose, change or approve a request by throwing, hanging or returning', async () => {
    const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const heard = [];
    const fail = () => {
      throw new Error('down');
    };
    const channels = [
      { name: 'throws', onRequest: fail, onResolved: async () => fail() },
      { name: 'hangs', onRequest: () => new Promise(() => {}) },
      { name: 'edits', onRequest: (request) => Object.assign(request, { status: 'approved' }) },
      {
        name: 'works',
        onRequest: ({ status }) => heard.push(status),
        onResolved: ({ status }) => heard.push(status),
      },
    ];
    const queue = new ApprovalQueue({ store: memoryStore(), channels });
    queue.onResolved(fail);
    const request = await createRequest(queue);
    const waiting = waitForResolution(queue, request);
    await idle();
    expect(await queue.pending()).toMatchObject([{ id: request.id, status: 'pending' }]);
    await queue.reject(request.id, 'a');
    expect(await waiting).toMatchObject({ status: 'rejected' });
    await idle();
    expect(heard).toEqual(['pending', 'rejected']);
    expect(emitWarning.mock.calls.map(([message]) => String(message)).sort()).toEqual([
      'An onResolved listener failed.',
      'The channel "throws" failed.',
      'The channel "throws" failed.',
    ]);
  });

  it('run outside the run that created the request', async () => {
    const scope = new AsyncLocalStorage();
    const seen = [];
    const onRequest = ({ id }, answers) => {
      seen.push(scope.getStore());
      return answers.approve(id, 'a');
    };
    const queue = new ApprovalQueue({ store: memoryStore(), channels: [{ name: 'c', onRequest }] });
    queue.onResolved(() => seen.push(scope.getStore()));
    await scope.run('run', () => createRequest(queue));
    await idle();
    expect(seen).toEqual([undefined, undefined]);
  });
});

describe('bad input', () => {
  it.each([
    [{ expirySecond: 5 }, /Did you mean "expirySeconds"/],
    [{ expirySeconds: 0 }, /expirySeconds/],
    [{ expirySeconds: '60' }, /expirySeconds/],
    [{ expirySeconds: Infinity }, /expirySeconds/],
    [{ maxPending: 1.5 }, /maxPending/],
    [{ channels: [() => {}] }, /onRequest/],
    [{ store: Promise.resolve(memoryStore()) }, /await/],
  ])('refuses the options %o', (options, message) => {
    expect(() => new ApprovalQueue(options)).toThrow(message);
  });

  it('rejects an answer with an invalid id, approverId or note', async () => {
    const queue = new ApprovalQueue({ store: memoryStore() });
    const { id } = await createRequest(queue);
    for (const answer of [
      [undefined, 'a'],
      [id],
      [id, ' '],
      [id, 'a', {}],
      [id, 'a', 'x'.repeat(10_001)],
    ])
      await expect(queue.approve(...answer)).rejects.toMatchObject({ code: 'invalid-answer' });
    expect(await queue.get(undefined)).toBeUndefined();
    expect(() => queue.forTenant(undefined)).toThrow(/tenant/);
    expect(await queue.get(id)).toMatchObject({ status: 'pending', answers: [] });
  });
});

it('cancels pending and approved requests atomically with their records and other changes', async () => {
  const store = createRemoteStore();
  const queue = new ApprovalQueue({ store });
  const [pending, stale] = [
    await createRequest(queue, { audited: true }),
    await createRequest(queue),
  ];
  const approved = await queue.approve(stale.id, 'finance-lead');
  const changes = { documents: [{ namespace: 'test', key: 'key', revision: 1, value: 1 }] };
  const waiting = queue.wait(pending, new AbortController().signal);
  expect(await queue.cancelRequests([pending, stale], changes)).toBe('conflict');
  expect(await queue.cancelRequests([{ ...approved, status: 'used' }], changes)).toBe('conflict');
  expect(await queue.cancelRequests([pending, approved], changes)).toBe('committed');
  expect(await waiting).toMatchObject({ status: 'cancelled' });
  expect(await queue.get(approved.id)).toMatchObject({ status: 'cancelled', revision: 3 });
  expect(store.records).toMatchObject([{ requestId: pending.id, status: 'cancelled' }]);
  expect(store.inner.findDocuments({ namespace: 'test' })).toHaveLength(1);
});
