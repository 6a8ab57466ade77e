import {
  AdapterError,
  type ApprovalRequest,
  type Json,
  type PausedRun,
} from '@guarded-agents/gate-core';
import { getRequestStatus, toJson } from '@guarded-agents/gate-core/internal';
import { createDeadline, type Services } from '../engine/services.ts';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import type { Pause } from '../runs/run-results.ts';
import { scheduleRetry } from '../state/retry-queue.ts';
import { parseSavedRun, reviseRun, SAVED_RUN_VERSION, type SavedRun } from '../state/saved-run.ts';
import type { Session } from '../state/session.ts';
import { assertRunEnabled } from '../stops/stop-check.ts';

// Only the time until the first admission, which makes a resume final.
const CLAIM_MS = 30_000;

/** Another caller has claimed, resumed or withdrawn the run. */
export class RunClaimError extends AdapterError {}

/** A paused run that this process has claimed. */
export interface RunClaim {
  readonly stored: PausedRun;
  readonly saved: SavedRun;
}

/** Claims that this process could not release, since the store was down. It may take them over. */
const abandonedClaims = new Set<string>();
const getClaimKey = ({ runId, revision }: PausedRun): string => `${runId}/${revision}`;

/** Claims a paused run. Of several processes that try at once, one succeeds. */
export function* claimRun(services: Services, runId: string): Coroutine<RunClaim> {
  const { store, policy, memories } = services;
  const { agentId } = policy.agentProfile;
  const deadline = createDeadline(services);
  const found = yield* awaitWithDeadline(store.findRun(agentId, runId), deadline);
  if (!found)
    throw new AdapterError(`The store has no paused run ${runId} of the agent "${agentId}".`);
  if (found.status === 'resumed') throw new RunClaimError(`Run ${runId} was already resumed.`);
  const saved = parseSavedRun(found, memories);
  yield* assertRunEnabled(services, found, saved);
  const stored = reviseRun(found, { claimedUntil: store.now() + CLAIM_MS });
  const isClaimed =
    (found.claimedUntil ?? 0) > store.now() && !abandonedClaims.has(getClaimKey(found));
  const outcome =
    isClaimed || (yield* awaitWithDeadline(store.commit({ runs: [stored], deadline }), deadline));
  if (outcome !== 'committed') throw new RunClaimError(`Run ${runId} is already being resumed.`);
  return { stored, saved };
}

/** Stores a run together with its new requests. `presentedKeys` are the calls that were submitted again. */
export function* saveRun(
  session: Session,
  framework: Json,
  elapsedMs: number,
  presentedKeys: ReadonlySet<string>,
): Coroutine<Pause> {
  const { services, state, record } = session;
  const { runId, agentId, tenantId, userId } = state;
  const { queue, store } = services;
  if (!queue || record.waiting.size === 0)
    throw new AdapterError(`Run ${runId} cannot be saved: none of its calls awaits approval.`);
  const deadline = createDeadline(services);
  yield* session.loadState(deadline);
  session.transcript.digests?.writeBatch();
  using _lock = yield* session.acquireWriteLock();

  const drafts = [...record.waiting.values()].flatMap(({ draft }) => draft ?? []);
  const stored = yield* readWaitingRequests(session, deadline);
  // A call that came back with other arguments, as after a change to its schema, has a new request.
  const superseded = stored.filter(
    ({ callKey, callId, toolName }) =>
      !presentedKeys.has(callKey) &&
      drafts.some((draft) => draft.callId === callId && draft.toolName === toolName),
  );
  session.appendFacts(superseded.map(({ callKey }) => ({ type: 'wait', key: callKey })));
  const waiting = [...record.waiting];
  const run: PausedRun = {
    runId,
    agentId,
    tenantId,
    userId,
    revision: (record.pausedRun?.revision ?? 0) + 1,
    status: 'paused',
    requestIds: waiting.map(([, { requestId }]) => requestId),
    conversationKey: session.conversation?.ref.key,
    updatedAt: Date.now(),
    saved: toJson(createSavedRun(session, elapsedMs, framework) as unknown),
  };
  // The queue had capacity when each call was escalated, and it is too late to refuse one now.
  const records = waiting.flatMap(([, call]) => (call.record ? [call.record] : []));
  const changes = { runs: [run], records, maxPending: Infinity, deadline };
  const facts = waiting.map(
    ([key, { requestId }]) => ({ type: 'wait', key, call: { requestId } }) as const,
  );
  for (;;) {
    const created = yield* session.commitChanges(facts, changes, (all) =>
      queue.createRequests(drafts, all),
    );
    if (typeof created !== 'string') {
      record.pausedRun = { ...run, saved: null };
      yield* cancelRequests(services, superseded);
      const pending = stored.filter(
        (request) =>
          !superseded.includes(request) && getRequestStatus(request, store.now()) === 'pending',
      );
      return { runId, requests: [...pending, ...created] };
    }
    const { revision } = session;
    yield* session.refreshState(deadline);
    if (session.revision === revision)
      throw new RunClaimError(`Run ${runId} was resumed or withdrawn by another process.`);
  }
}

function createSavedRun(session: Session, elapsedMs: number, framework: Json): SavedRun {
  const { memory, phase: _phase, ...state } = session.state;
  const { waiting, suspended } = session.record;
  const memories = Object.entries(memory.run).flatMap(([stage, value]) => {
    const version = session.services.memories.getVersion('run', stage);
    return version === undefined ? [] : [[stage, { version, value }] as const];
  });
  return {
    version: SAVED_RUN_VERSION,
    state,
    memories: Object.fromEntries(memories),
    facts: session.inlineFacts ?? [],
    lastReceipt: session.transcript.digests?.latestKey,
    waiting: Object.fromEntries(waiting.entries().map(([key, call]) => [key, call.requestId])),
    suspended: Object.fromEntries(suspended),
    elapsedMs,
    framework,
  };
}

/**
 * Ends a resumed run that did not pause again. One that failed before its first admission becomes
 * resumable. Otherwise it is final, and the requests that it did not use are cancelled.
 */
export function* releaseRun(
  session: Session,
  claim: RunClaim,
  hasFailed: boolean,
): Coroutine<void> {
  const { services, record } = session;
  const takeover = record.createTakeover();
  if (takeover) {
    const released = hasFailed ? reviseRun(claim.stored) : takeover;
    const key = getClaimKey(claim.stored);
    const release = async (): Promise<void> => {
      await services.store.commit({ runs: [released] });
      abandonedClaims.delete(key);
    };
    try {
      if (hasFailed) abandonedClaims.add(key);
      yield* awaitWithDeadline(release(), createDeadline(services));
    } catch {
      scheduleRetry(release);
    }
    if (hasFailed) return;
  }
  try {
    yield* cancelRequests(services, yield* readWaitingRequests(session, createDeadline(services)));
  } catch {
    // Such a request expires, and its run cannot be resumed again.
  }
}

function* readWaitingRequests(session: Session, deadline: number): Coroutine<ApprovalRequest[]> {
  const { tenantId } = session.state;
  const requests: ApprovalRequest[] = [];
  for (const { requestId: id, draft } of session.record.waiting.values()) {
    if (draft) continue;
    const reading = session.services.store.findRequests({ tenantId, id });
    requests.push(...(yield* awaitWithDeadline(reading, deadline)));
  }
  return requests;
}

function* cancelRequests(
  services: Services,
  requests: readonly ApprovalRequest[],
): Coroutine<void> {
  const open = requests.filter(({ status }) => status === 'pending' || status === 'approved');
  if (open.length === 0) return;
  const deadline = createDeadline(services);
  try {
    yield* awaitWithDeadline(services.queue?.cancelRequests(open, { deadline }), deadline);
  } catch {
    // No stored run refers to these requests, so approving one runs nothing.
  }
}
