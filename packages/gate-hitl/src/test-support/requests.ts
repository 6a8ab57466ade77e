import { randomUUID } from 'node:crypto';
import { memoryStore } from '@guarded-agents/gate-core';

export function createDraft(overrides = {}) {
  const reason = '"amount" is above 100.';
  return {
    id: randomUUID(),
    tenantId: 'default',
    agentId: 'support',
    userId: 'customer-17',
    runId: 'run-1',
    toolName: 'issue_refund',
    toolArgs: { amount: 250 },
    callKey: 'key',
    reason,
    findings: [{ stage: 'contracts', rule: 'askWhen', decision: 'escalate', reason }],
    earlierCalls: [],
    approvers: [],
    audited: false,
    ...overrides,
  };
}

export async function createRequest(queue, overrides) {
  const [request] = await queue.createRequests([createDraft(overrides)], {});
  return request;
}

export const waitForResolution = (queue, request) =>
  queue.wait(request, new AbortController().signal);

/** An asynchronous store that can simulate outages, and that exposes its records. */
export function createRemoteStore() {
  const inner = memoryStore();
  const wrapAsync = (work) => async (input) => {
    await Promise.resolve();
    if (store.hangs) await new Promise(() => {});
    if (store.down) throw new Error('The store is down.');
    return work(input);
  };
  const store = {
    inner,
    synchronous: false,
    down: false,
    hangs: false,
    records: [],
    subscriptions: 0,
    now: () => inner.now(),
    findRequests: wrapAsync((query) => inner.findRequests(query)),
    countPending: wrapAsync((tenantId) => inner.countPending(tenantId)),
    commit: wrapAsync((changes) => {
      const result = inner.commit(changes);
      if (result === 'committed') store.records.push(...(changes.records ?? []));
      return result;
    }),
    watchRequests(listener) {
      if (store.down) throw new Error('The store is down.');
      store.subscriptions++;
      const stop = inner.watchRequests((request) => store.down || listener(request));
      return () => {
        store.subscriptions--;
        stop();
      };
    },
  };
  return store;
}

/** Stores a request directly, as an exited process would have left it. */
export function insertRequest(store, overrides) {
  const createdAt = Date.now();
  const stored = { revision: 1, status: 'pending', answers: [], createdAt };
  const request = { ...createDraft(), ...stored, expiresAt: createdAt + 60_000, ...overrides };
  store.inner.commit({ requests: [request] });
  return request;
}
