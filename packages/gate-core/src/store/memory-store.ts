import { createCancelledRevision, type ApprovalRequest } from '../approvals/approval-request.ts';
import { MemoryCounters } from './memory-counters.ts';
import { MemoryDocuments } from './memory-documents.ts';
import { MemoryJournals } from './memory-journals.ts';
import { MemoryLeases } from './memory-leases.ts';
import { MemoryLog } from './memory-log.ts';
import { MemoryRequests } from './memory-requests.ts';
import { BoundedTable } from './memory-tables.ts';
import { assertErasableOwner, deleteOwnedEntries, isOwnedBy } from './ownership.ts';
import type { Changes, CommitResult, PausedRun, Store } from './store.ts';

const MAX_RESOLVED_REQUESTS = 10_000;
const MAX_RESUMED_RUNS = 1000;

const isNextRevision = (row: { revision: number }, stored?: { revision: number }): boolean =>
  row.revision === (stored?.revision ?? 0) + 1;

/**
 * Creates an in-memory store for one process. Its size is bounded. Audit records stay until they
 * are pruned, so audited calls are refused while the log is full.
 */
export function memoryStore(): Store {
  const log = new MemoryLog();
  const documents = new MemoryDocuments();
  const counters = new MemoryCounters();
  const journals = new MemoryJournals();
  const leases = new MemoryLeases((record) => log.append({ records: [record] }));
  const requests = new MemoryRequests(MAX_RESOLVED_REQUESTS);
  const runs = new BoundedTable<PausedRun>(MAX_RESUMED_RUNS);
  const listeners = new Set<(request: ApprovalRequest) => void>();

  function commit(changes: Changes): CommitResult {
    const { maxPending = Infinity } = changes;
    for (const request of changes.requests ?? []) {
      if (!isNextRevision(request, requests.get(request.id))) return 'conflict';
      if (request.revision === 1 && requests.countPending(request.tenantId) >= maxPending)
        return 'full';
    }
    const hasConflict =
      changes.runs?.some((run) => !isNextRevision(run, runs.get(run.runId))) ||
      changes.documents?.some((row) => !isNextRevision(row, documents.getDocument(row))) ||
      changes.facts?.some((write) => !journals.hasExpectedLength(write));
    if (hasConflict) return 'conflict';

    log.append(changes);
    for (const id of changes.settles ?? []) leases.settleCall(id);
    for (const document of changes.documents ?? []) documents.putDocument(document);
    for (const write of changes.facts ?? []) journals.applyWrite(write);
    for (const run of changes.runs ?? [])
      runs.putRow(run.runId, structuredClone(run), run.status === 'paused');
    for (const request of changes.requests ?? []) {
      requests.putRow(request.id, structuredClone(request), request.status === 'pending');
      // Deferred, so that a listener cannot run during an admission.
      for (const listener of listeners) queueMicrotask(() => listener(structuredClone(request)));
    }
    return 'committed';
  }

  return {
    synchronous: true,
    log,
    now: () => Date.now(),
    commit,
    admit(admission) {
      const hasConflict =
        admission.counters.some((claim) => !counters.isWithinCeiling(claim)) ||
        admission.absentDocuments?.some((name) => documents.getDocument(name));
      const result = hasConflict ? 'conflict' : commit(admission);
      if (result !== 'committed') return result;
      for (const claim of admission.counters) counters.addClaim(claim);
      leases.openCall(admission);
      return result;
    },
    totals: (list) => list.map((counter) => counters.getTotal(counter)),
    listCounters: (query) => counters.listTotals(query),
    readConversation: ({ key }, knownLength) => journals.readJournal(key, knownLength),
    readConversations: (keys) => keys.map((key) => journals.readJournal(key)),
    countPending: (tenantId, atMost) => requests.countPending(tenantId, atMost),
    pendingTenants: () => requests.listPendingTenants(),
    findRequests: (query) => structuredClone(requests.findRequests(query)),
    findDocuments: (query) => documents.findDocuments(query),
    watchRequests(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    findRun(agentId, runId) {
      const run = runs.get(runId);
      return run?.agentId === agentId ? structuredClone(run) : undefined;
    },
    listResumableRuns: (agentId) =>
      [...runs.values()]
        .filter((run) => run.agentId === agentId && run.status === 'paused')
        .filter(({ claimedUntil = 0 }) => claimedUntil <= Date.now())
        .filter(({ requestIds }) => !requestIds.some((id) => requests.isPending(id)))
        .sort((first, second) => first.updatedAt - second.updatedAt)
        .map(({ runId }) => runId),
    erase(owner) {
      assertErasableOwner(owner);
      const cancelled = requests
        .findRequests({ tenantId: owner.tenantId, status: 'pending' })
        .filter((request) => isOwnedBy(request, owner))
        .map((request) => createCancelledRevision(request, Date.now()));
      commit({ requests: cancelled });
      leases.eraseOwner(owner);
      log.eraseOwner(owner);
      return {
        requests: deleteOwnedEntries(requests, owner),
        runs: deleteOwnedEntries(runs, owner),
        conversations: journals.eraseOwner(owner),
        counters: deleteOwnedEntries(counters, owner),
        documents: deleteOwnedEntries(documents, owner),
      };
    },
    close: () => listeners.clear(),
  };
}
