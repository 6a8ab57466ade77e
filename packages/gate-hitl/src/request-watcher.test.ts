import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ApprovalQueue } from './index.ts';
import {
  createRequest,
  insertRequest,
  createRemoteStore,
  waitForResolution,
} from './test-support/requests.ts';

const DAY_MS = 86_400_000;
const pass = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);
let store, queue, elsewhere;

function createWaiter(request, signal = new AbortController().signal) {
  const call = { status: 'waiting' };
  void queue.wait(request, signal).then(({ status }) => (call.status = status));
  return call;
}

beforeEach(() => {
  vi.useFakeTimers();
  store = createRemoteStore();
  queue = new ApprovalQueue({ store, expirySeconds: 600 });
  elsewhere = new ApprovalQueue({ store: store.inner });
});
afterEach(() => vi.useRealTimers());

describe('a waiting call', () => {
  it('is released by the answer that meets the quorum, from another queue', async () => {
    const request = await createRequest(queue, { approvers: [{ quorum: 2 }] });
    const call = createWaiter(request);
    await elsewhere.approve(request.id, 'a');
    await pass();
    expect(call.status).toBe('waiting');
    await elsewhere.approve(request.id, 'b');
    await pass();
    expect(call.status).toBe('approved');
  });

  it('finds an answer that came before it began to wait', async () => {
    const request = insertRequest(store);
    await elsewhere.approve(request.id, 'a');
    expect(await waitForResolution(queue, request)).toMatchObject({ status: 'approved' });
    expect(await waitForResolution(queue, request)).toMatchObject({ status: 'approved' });
  });

  it('does not take a used approval or a deleted request for an approval', async () => {
    const used = insertRequest(store, { status: 'used' });
    expect(await waitForResolution(queue, { ...used, status: 'pending' })).toMatchObject({
      status: 'used',
    });
    const deleted = { ...used, id: 'deleted', status: 'pending' };
    expect(await waitForResolution(queue, deleted)).toMatchObject({ status: 'cancelled' });
  });

  it('cancels its request on abort, once no other call waits for it', async () => {
    const request = await createRequest(queue);
    const aborts = [new AbortController(), new AbortController()];
    const calls = aborts.map(({ signal }) => createWaiter(request, signal));
    aborts[0].abort();
    await pass();
    expect(calls).toEqual([{ status: 'cancelled' }, { status: 'waiting' }]);
    expect(await queue.pending()).toHaveLength(1);
    aborts[1].abort();
    await pass();
    await expect(queue.approve(request.id, 'a')).rejects.toThrow(/already cancelled/);
  });

  it('shares one subscription with 999 others, and leaks no resources', async () => {
    const requests = await Promise.all(Array.from({ length: 1000 }, () => createRequest(queue)));
    const waiting = Promise.all(requests.map((request) => waitForResolution(queue, request)));
    expect(store.subscriptions).toBe(1);
    for (const [index, { id }] of requests.entries())
      await elsewhere[index % 2 ? 'approve' : 'reject'](id, 'a');
    expect((await waiting).map(({ id, status }) => [id, status])).toEqual(
      requests.map(({ id }, index) => [id, index % 2 ? 'approved' : 'rejected']),
    );
    await pass();
    expect([store.subscriptions, vi.getTimerCount()]).toEqual([0, 0]);
  });
});

it('reads no request by itself when a listener takes over many', async () => {
  for (let count = 0; count < 100; count++)
    insertRequest(store, { expiresAt: Date.now() + DAY_MS });
  const reads = vi.spyOn(store, 'findRequests');
  queue.onResolved(() => {});
  await pass(600_000);
  expect(reads).toHaveBeenCalledOnce();
});

describe('expiry', () => {
  it('ends the wait, and rejects a later answer', async () => {
    const request = await createRequest(queue);
    const call = createWaiter(request);
    await pass(599_999);
    expect(call.status).toBe('waiting');
    await pass(1);
    expect(call.status).toBe('expired');
    await expect(queue.approve(request.id, 'a')).rejects.toThrow(/already expired/);
  });

  it('holds at its time when no process was there to write it', async () => {
    const { id } = insertRequest(store, { expiresAt: Date.now() });
    await expect(queue.approve(id, 'a')).rejects.toMatchObject({ code: 'already-resolved' });
  });

  it('does not come early when it is further off than a timer can be', async () => {
    queue = new ApprovalQueue({ store, expirySeconds: (30 * DAY_MS) / 1000 });
    const call = createWaiter(await createRequest(queue));
    await pass(DAY_MS / 24);
    expect(call.status).toBe('waiting');
    vi.setSystemTime(Date.now() + 30 * DAY_MS);
    await pass(60_000);
    expect(call.status).toBe('expired');
  });

  it('survives a restart, with one record however many processes listen', async () => {
    const overdue = insertRequest(store, { audited: true, expiresAt: Date.now() - 1 });
    const later = insertRequest(store, { audited: true });
    const heard = [[], []];
    for (const list of heard)
      new ApprovalQueue({ store }).onResolved(({ id, status }) => list.push([id, status]));
    await pass();
    expect(heard[0]).toEqual([[overdue.id, 'expired']]);
    await pass(60_000);
    const both = [overdue, later].map(({ id }) => [id, 'expired']);
    expect(heard).toEqual([both, both]);
    expect(store.records.map(({ requestId, status }) => [requestId, status])).toEqual(both);
  });
});

describe('while the store is down', () => {
  it('an answer fails and the call keeps waiting, until one is stored', async () => {
    const request = await createRequest(queue);
    const call = createWaiter(request);
    store.down = true;
    await expect(queue.approve(request.id, 'a')).rejects.toThrow('The store is down.');
    await pass(120_000);
    await elsewhere.approve(request.id, 'a');
    await pass(5000);
    expect(call.status).toBe('waiting');
    store.down = false;
    await pass(1000);
    expect(call.status).toBe('approved');
  });

  it('a waiter and a listener subscribe once it is back', async () => {
    const [request, other] = [
      insertRequest(store),
      insertRequest(store, { expiresAt: Date.now() }),
    ];
    store.down = true;
    const call = createWaiter(request);
    const heard = [];
    queue.onResolved(({ id }) => heard.push(id));
    await pass(5000);
    store.down = false;
    await pass(1000);
    await elsewhere.reject(request.id, 'a');
    await pass();
    expect([call.status, heard]).toEqual(['rejected', [other.id, request.id]]);
  });

  it.each(['down', 'hangs'])(
    'a wait still expires (%s), and that is written later',
    async (fault) => {
      const request = await createRequest(queue);
      const call = createWaiter(request);
      store[fault] = true;
      await pass(599_000);
      expect(call.status).toBe('waiting');
      await pass(30_000);
      expect(call.status).toBe('expired');
      store[fault] = false;
      await pass(30_000);
      expect(store.inner.findRequests({ tenantId: 'default' })).toMatchObject([
        { status: 'expired' },
      ]);
    },
  );

  it('an abort ends the wait at once, and is written later', async () => {
    const request = await createRequest(queue);
    store.down = true;
    expect(await queue.wait(request, AbortSignal.abort())).toMatchObject({ status: 'cancelled' });
    await pass(5000);
    store.down = false;
    await pass(1000);
    expect(await elsewhere.get(request.id)).toMatchObject({ status: 'cancelled' });
  });
});
