import type { ApprovalRequest, Approvers, Finding, RefusedResult } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  getRequestStatus,
  isEligibleApprover,
  isGrantable,
  isSameFinding,
} from '@guarded-agents/gate-core/internal';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import { createBlock } from '../engine/engine-results.ts';
import type { PendingCall } from '../engine/pending-call.ts';
import type { Services } from '../engine/services.ts';

const policyDigests = new WeakMap<object, string>();

export const getPolicyDigest = ({ policy }: Pick<Services, 'policy'>): string =>
  policyDigests.getOrInsertComputed(policy, computeFingerprint);

export const getApprovers = ({ snapshot, action }: PendingCall): Approvers[] =>
  snapshot.monitor.tools.all(action.toolName).flatMap((entry) => entry.approvers ?? []);

/** A retried call may come in another run, under another call id. */
export function computeRetryKey({ session, action, originalArgs }: PendingCall): string {
  const { tenantId, agentId, userId, conversationId } = session.state;
  const { agents, toolName } = action;
  return computeFingerprint([
    tenantId,
    agentId,
    userId,
    conversationId,
    agents,
    toolName,
    originalArgs,
  ]);
}

/** Finds the one request that decides a call: from a wait, from before a pause, or from an earlier try. */
export function* findRequest(
  call: PendingCall,
): Coroutine<ApprovalRequest | 'deleted' | undefined> {
  const { session, options, deadline } = call;
  const { store, queue, policy } = session.services;
  const { tenantId } = session.state;
  const { answered, waiting } = call;
  // The queue reports a cancellation without waiting for the store.
  if (answered && answered.status !== 'approved') {
    call.requestId = answered.id;
    return answered;
  }
  const id = answered?.id ?? (waiting?.draft ? undefined : waiting?.requestId);
  const isRetry = options.escalation === 'retry' && queue && policy.mode !== 'shadow';
  if (id === undefined && !isRetry) return undefined;

  const query = id === undefined ? { tenantId, callKey: computeRetryKey(call) } : { tenantId, id };
  const stored = (yield* awaitWithDeadline(store.findRequests(query), deadline)).at(-1);
  if (!stored) return id === undefined ? undefined : 'deleted';
  const request = { ...stored, status: getRequestStatus(stored, store.now()) };
  if (id === undefined && !isValidForRetry(request, store.now())) return undefined;
  // An earlier run of the conversation may have created it.
  if (isRetry && !session.record.clock.hasRequest(request.id))
    session.appendFacts([{ type: 'request', id: request.id }]);
  call.requestId = request.id;
  return request;
}

/** A resolved request is valid for `expiresAt - createdAt` milliseconds after `resolvedAt`. */
export function isValidForRetry(request: ApprovalRequest, now: number): boolean {
  const { status, createdAt, expiresAt, resolvedAt = createdAt } = request;
  return (
    ['pending', 'approved', 'rejected'].includes(status) && now - resolvedAt < expiresAt - createdAt
  );
}

/** The refusal for a request that is closed and does not let its call run. */
export function getDenial(
  request: ApprovalRequest | 'deleted' | undefined,
): RefusedResult | undefined {
  if (request === 'deleted')
    return createBlock('hitl', 'cancelled', 'The request for approval was deleted.');
  if (!request || request.status === 'pending' || request.status === 'approved') return undefined;
  const answer = request.answers.findLast(({ approved }) => !approved);
  const reasons = {
    rejected: `${answer?.approverId ?? 'An approver'} rejected the call${answer?.note ? `: ${answer.note}` : '.'}`,
    expired: 'Nobody answered the request for approval in time.',
    used: 'The approval for this call was already used.',
    cancelled: 'The request for approval was cancelled.',
  };
  const denial = createBlock('hitl', request.status, reasons[request.status]);
  return { ...denial, findings: [...denial.findings, ...request.findings] };
}

/** An approval covers the escalations that were shown, and never a block. */
export function isApprovedFinding(request: ApprovalRequest | undefined, finding: Finding): boolean {
  if (request?.status !== 'approved' || finding.decision !== 'escalate') return false;
  if (isAnsweredByGrant(request)) return false;
  // The approver is the source of a value that they typed, unless untrusted text contains it too.
  if (request.editCount && isGrantable(finding) && !finding.evidence?.excerpt) return true;
  // The findings of format version 1, whose requests have no digest, name no argument.
  return request.findings.some((shown) =>
    request.policyDigest === undefined
      ? shown.stage === finding.stage && shown.rule === finding.rule
      : isSameFinding(shown, finding),
  );
}

/** Such an answer only wakes the call, which the grant must then still cover. */
function isAnsweredByGrant({ answers }: ApprovalRequest): boolean {
  return answers.some(({ fromGrant }) => fromGrant);
}

/** Whether approvers accepted the stages' findings on these arguments, under the policy in force. */
export function isApprovedUnderPolicy(
  request: ApprovalRequest | undefined,
  services: Services,
): boolean {
  if (request?.status !== 'approved' || request.editCount || isAnsweredByGrant(request))
    return false;
  return request.policyDigest === getPolicyDigest(services);
}

/** Whether the policy in force names other approvers, whom the request's answers do not satisfy. */
export function hasOutdatedApprovers(request: ApprovalRequest, call: PendingCall): boolean {
  const rules = getApprovers(call);
  if (JSON.stringify(rules) === JSON.stringify(request.approvers)) return false;
  if (request.status === 'pending') return true;
  const approverIds = request.answers.map(({ approverId }) => approverId);
  return !satisfiesApprovers(rules, approverIds, request.userId);
}

/** Whether the approvals of `approverIds` meet every rule, for a run of `userId`. */
export function satisfiesApprovers(
  rules: readonly Approvers[],
  approverIds: readonly string[],
  userId: string | undefined,
): boolean {
  return rules.every((rule) => {
    const eligibleIds = approverIds.filter((id) => isEligibleApprover(rule, id, userId));
    return new Set(eligibleIds).size >= (rule.quorum ?? 1);
  });
}

/** Cancels a request that no longer covers its call, so that the next pass can create another. */
export function* withdrawRequest(call: PendingCall, request: ApprovalRequest): Coroutine<void> {
  const { session, key, deadline } = call;
  const { queue } = session.services;
  if (!queue)
    throw new TypeError(`Request ${request.id} cannot be replaced without approvalQueue.`);
  const outcome = yield* session.commitChanges([{ type: 'wait', key }], { deadline }, (all) =>
    queue.cancelRequests([request], all),
  );
  if (outcome !== 'committed') return;
  call.answered = call.requestId = undefined;
  call.withdrawn = request;
}
