import type { RefusedResult } from '@guarded-agents/gate-core';
import { applyEdit, createStageRefusal } from '../approvals/edits.ts';
import { escalateCall } from '../approvals/escalate-call.ts';
import { applyGrants } from '../approvals/grants.ts';
import {
  findRequest,
  getDenial,
  hasOutdatedApprovers,
  isApprovedFinding,
  isApprovedUnderPolicy,
  withdrawRequest,
} from '../approvals/requests.ts';
import type { Session } from '../state/session.ts';
import { reportMissedHistory } from '../state/stage-coverage.ts';
import { checkStops, checkStopsAfterFailure, holdApprovedCall } from '../stops/stop-check.ts';
import { admitCall, admitDespiteFailure, expireLeases, isResumedElsewhere } from './admit-call.ts';
import type { Authorization, AuthorizeOptions, CallRequest } from './call-request.ts';
import type { Coroutine } from './coroutine.ts';
import {
  createFailureResult,
  MonitorError,
  RESUMED_ELSEWHERE,
  RUN_TIMED_OUT,
} from './engine-results.ts';
import { PendingCall } from './pending-call.ts';
import { reviewEscalation } from './review-escalation.ts';
import { createDeadline } from './services.ts';

/**
 * Decides a call. Every admission takes this path, in any process that shares the store.
 *
 * Each pass evaluates the call on this process's replica of the session, and commits the decision
 * only if the stored session is unchanged. After a conflict the replica is refreshed, and the call
 * is evaluated again. A failure blocks the call.
 */
export function* authorizeCall(
  session: Session,
  callRequest: CallRequest,
  options: AuthorizeOptions,
): Coroutine<Authorization> {
  const call = new PendingCall(session, callRequest, options);
  const { services, record } = session;
  let refusal: RefusedResult | undefined;
  let lock: Disposable | undefined;
  try {
    call.freezeArguments();
    yield* session.loadState(call.deadline);

    for (;;) {
      // 1. The call may have an approval request already, whose answer then decides it.
      const request = yield* findRequest(call);
      refusal = call.getCancellation() ?? getDenial(request);
      if (refusal || request === 'deleted') break;
      if ((refusal = yield* applyEdit(call, request))) break;

      // 2. Run the stages. A handler that a nested pause interrupted is only checked for privilege.
      reportMissedHistory(session);
      expireLeases(session);
      const { revision } = session;
      const evaluated = yield* call.evaluateStages(isApprovedUnderPolicy(request, services));
      let result = yield* applyGrants(call, evaluated);
      const isContinued = call.suspended !== undefined;
      // An edit whose request was withdrawn needs another, or the model's arguments would return.
      const isOrphanedEdit = call.edit !== undefined && !request && !isContinued;
      if (!request && !isContinued && !isOrphanedEdit)
        result = yield* reviewEscalation(call, result);
      const enforced = call.getEnforcedResult(
        result,
        (finding) =>
          isApprovedFinding(request, finding) || (isContinued && finding.stage !== 'privilege'),
      );
      const isOverdue = yield* call.isRunOverdue(request !== undefined);

      // 3. Parallel calls commit one at a time, each evaluated on those that came before it.
      if (!options.isSynchronous) lock ??= yield* call.acquireLock();
      using _writeLock = options.isSynchronous ? undefined : yield* session.acquireWriteLock();
      if (call.isStale(revision)) {
        call.deadline = createDeadline(services);
        continue;
      }
      if ((refusal = call.getCancellation())) break;
      call.assertDeadline();

      // 4. Commit the decision. Each of these returns `undefined` after a conflict.
      let decision: Authorization | RefusedResult | undefined;
      if (isOverdue) {
        // Step 5 may still find a wait for approval that another process has recorded.
        refusal = RUN_TIMED_OUT;
      } else if (enforced.decision !== 'allow' && enforced.decision !== 'escalate') {
        // No approval overrides a block. It is final unless it was computed on stale state.
        refusal = createStageRefusal(call, enforced);
      } else if (
        request &&
        (hasOutdatedApprovers(request, call) ||
          (request.status === 'approved' && enforced.decision === 'escalate'))
      ) {
        yield* withdrawRequest(call, request);
      } else if (
        request?.status === 'pending' ||
        enforced.decision === 'escalate' ||
        isOrphanedEdit
      ) {
        // A pending request must still be answered, even if the call has no finding left.
        decision = yield* escalateCall(call, enforced, request);
      } else {
        decision = yield* admitCall(call, result, request);
      }
      if (decision && 'findings' in decision) refusal = decision;
      else if (decision) return decision;

      // 5. Read what other processes have written. An emergency stop is also a conflict.
      const committedRevision = session.revision;
      yield* session.refreshState(call.deadline);
      if (refusal && session.revision === committedRevision) break;
      refusal = undefined;
      if (session.revision === committedRevision && (refusal = yield* checkStops(call))) {
        const held = holdApprovedCall(call, request, refusal);
        if (held) return held;
        break;
      }
      if (yield* isResumedElsewhere(call)) {
        refusal = RESUMED_ELSEWHERE;
        break;
      }
      call.assertDeadline();
    }
  } catch (error) {
    if (error instanceof MonitorError) throw error.cause;
    const { policy } = services;
    const failure = createFailureResult('monitor', error, callRequest.toolName, policy);
    // Without a committed takeover, another resume would execute the call again.
    const isShadow = policy.mode === 'shadow' && !options.isPreview && !record.isClaimPending;
    if (isShadow)
      refusal = call.getCancellation() ?? (yield* checkStopsAfterFailure(call, failure));
    if (isShadow && !refusal) return admitDespiteFailure(call, failure);
    refusal ??= failure;
  } finally {
    lock?.[Symbol.dispose]();
    record.localActions.delete(call.id);
  }
  return yield* blockCall(call, refusal as RefusedResult);
}

function* blockCall(call: PendingCall, result: RefusedResult): Coroutine<Authorization> {
  const { session, options } = call;
  if (options.isPreview) return { decision: 'block', error: call.createError(result) };
  if (call.waiting) session.appendFacts([{ type: 'wait', key: call.key }]);
  if (call.mayBeOpen) session.writer.deferChanges(call.createSettlement());
  const error = call.recordRefusal(result);
  yield* session.flushChanges(call.deadline);
  return { decision: 'block', error };
}
