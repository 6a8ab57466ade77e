import {
  recall,
  remember,
  type ApprovalRequest,
  type Notes,
  type ToolAction,
  type ValidationResult,
} from '@guarded-agents/gate-core';
import {
  combineFindings,
  digestCredentials,
  isShadowed,
  stringifyResult,
} from '@guarded-agents/gate-core/internal';
import { isApprovedFinding } from '../approvals/requests.ts';
import { leases } from '../state/engine-memories.ts';
import type { Session, SessionFact } from '../state/session.ts';
import { listStopDocuments } from '../stops/emergency-stop.ts';
import type { Authorization } from './call-request.ts';
import { awaitWithDeadline, type Coroutine } from './coroutine.ts';
import type { PendingCall } from './pending-call.ts';

export const DEFAULT_LEASE_MS = 600_000;

/**
 * Commits a call's claims, its approval and its audit record in one `store.admit` transaction.
 * Returns `undefined` after a conflict.
 */
export function* admitCall(
  call: PendingCall,
  result: ValidationResult,
  approval: ApprovalRequest | undefined,
): Coroutine<Authorization | undefined> {
  const { session, options, deadline, suspended } = call;
  const { services, record } = session;
  if (options.isPreview) return { decision: 'allow', executionId: '', action: call.action, result };
  if (suspended) call.id = suspended.id;
  const { claims: allClaims = [], notes, findings } = suspended ? combineFindings([]) : result;
  // A barrier in shadow mode predicts enforcement, under which a blocked call adds nothing.
  const isUncounted = result.decision === 'block' && isShadowed(call.snapshot.policy, 'barriers');
  const claims = allClaims.filter(({ stage }) => !isUncounted || stage !== 'barriers');
  const unapproved = findings.filter((finding) => !isApprovedFinding(approval, finding));
  const decided = approval ? combineFindings(unapproved, claims, notes) : result;
  const event = suspended ? undefined : call.createDecisionEvent(decided, 'allow');
  const takeover = record.createTakeover();
  const facts = createAdmissionFacts(call, notes, suspended !== undefined);
  for (const claim of claims) if (claim.scope !== 'shared') facts.push(claim);

  const { identity } = call;
  const changes = {
    call: identity,
    absentDocuments: listStopDocuments(identity),
    audited: services.recorder !== undefined,
    leaseMs: options.leaseMs,
    counters: claims.filter((claim) => claim.scope === 'shared'),
    records: call.createDecisionRecords(event),
    requests: approval && [
      { ...approval, status: 'used', revision: approval.revision + 1 } as const,
    ],
    runs: takeover && [takeover],
    deadline,
  };
  call.mayBeOpen = true;
  const outcome = yield* session.commitChanges(facts, changes, (all) => services.store.admit(all));
  call.mayBeOpen = outcome !== 'conflict';
  if (outcome === 'conflict') return undefined;
  if (outcome !== 'committed')
    throw new TypeError(`store.admit returned "${outcome}"; expected "committed" or "conflict".`);
  call.notifyListeners(event);
  return createAllowance(call, decided);
}

/** In shadow mode nothing refuses a call, not even a store that is down. */
export function admitDespiteFailure(call: PendingCall, failure: ValidationResult): Authorization {
  call.reportDecision(call.createDecisionEvent(failure, 'allow'));
  call.session.appendFacts(createAdmissionFacts(call, undefined, false));
  call.session.scheduleWrite();
  return createAllowance(call, failure);
}

/** The model may have read the result of an execution that was never completed. */
export function expireLeases(session: Session): void {
  const { services, state, record, localExecutionIds } = session;
  if (!services.memories.tracksConversations) return;
  for (const [id, endsAt] of recall(leases, state)) {
    if (localExecutionIds.has(id) || endsAt > services.store.now()) continue;
    const origin = 'the result of a call that was never completed';
    session.appendFacts([
      remember(leases, [id]),
      ...session.observeEvents({ type: 'unknown', origin, hasLostCalls: true }),
    ]);
    const entry = record.executions.get(id)?.entry;
    if (entry) entry.outcome = 'unknown';
  }
}

/** Whether another process took or withdrew the run after this one claimed it. */
export function* isResumedElsewhere({ session, deadline }: PendingCall): Coroutine<boolean> {
  const { pausedRun } = session.record;
  if (pausedRun?.claimedUntil === undefined) return false;
  const reading = session.services.store.findRun(pausedRun.agentId, pausedRun.runId);
  return (yield* awaitWithDeadline(reading, deadline))?.revision !== pausedRun.revision;
}

function createAdmissionFacts(
  call: PendingCall,
  notes: Notes | undefined,
  isContinued: boolean,
): SessionFact[] {
  const { session, options, id } = call;
  const action = notes ? Object.freeze({ ...call.action, notes }) : call.action;
  session.record.localActions.set(id, action);
  const at = session.services.store.now();
  const facts: SessionFact[] = [
    isContinued
      ? { type: 'continue', key: call.key, at }
      : {
          type: 'admit',
          id,
          at,
          action: session.runJournal.isStored ? stringifyAction(action) : action,
        },
    ...call.createLeaseFacts(at + (options.leaseMs ?? DEFAULT_LEASE_MS)),
  ];
  if (call.waiting) facts.push({ type: 'wait', key: call.key });
  return facts;
}

function stringifyAction(action: ToolAction): string {
  return digestCredentials(stringifyResult(action) ?? JSON.stringify({ ...action, toolArgs: {} }));
}

function createAllowance(call: PendingCall, result: ValidationResult): Authorization {
  const { session, id, requestId, edit } = call;
  const action = session.record.localActions.get(id) as ToolAction;
  call.markAdmitted();
  return { decision: 'allow', executionId: `${session.id}/${id}`, action, requestId, edit, result };
}
