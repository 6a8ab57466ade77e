import type { Answer, ApprovalRequest, Approvers } from '@guarded-agents/gate-core';
import { isEligibleApprover, listApproverIds } from '@guarded-agents/gate-core/internal';
import { ApprovalError } from './approval-error.ts';

/** A request's progress towards one approver rule. */
export interface QuorumProgress extends Approvers {
  readonly quorum: number;
  readonly approvedBy: readonly string[];
}

/**
 * Returns one entry per approver rule. The request is approved when every rule has its quorum.
 *
 * @param request A request in any status.
 */
export function quorumProgress(request: ApprovalRequest): QuorumProgress[] {
  const approving = request.answers.filter(({ approved }) => approved);
  const approverIds = [...new Set(approving.map(({ approverId }) => approverId))];
  return getRules(request).map((rule) => ({
    ...rule,
    quorum: rule.quorum ?? 1,
    approvedBy: approverIds.filter((approverId) =>
      isEligibleApprover(rule, approverId, request.userId),
    ),
  }));
}

/**
 * Returns the request with `answer` added. Throws an `ApprovalError` if the answer is not accepted.
 */
export function withAnswer(request: ApprovalRequest, answer: Answer): ApprovalRequest {
  if (request.status !== 'pending') throw createAlreadyResolvedError(request);
  const { approverId, approved } = answer;
  const { id, answers } = request;
  const rules = getRules(request).filter(({ ids }) => ids?.includes(approverId) ?? true);
  if (rules.length === 0) {
    const message = `"${approverId}" is not among the approvers of request ${id}.`;
    throw new ApprovalError('not-an-approver', message, request);
  }
  const answered = { ...request, answers: [...answers, answer] };
  if (!approved) return { ...answered, status: 'rejected' };

  if (!rules.some((rule) => isEligibleApprover(rule, approverId, request.userId))) {
    const message = `Request ${id} comes from a run of "${approverId}", so someone else must approve it.`;
    throw new ApprovalError('own-request', message, request);
  }
  if (answers.some((earlier) => earlier.approverId === approverId)) {
    const message = `"${approverId}" already approved request ${id}. It needs another approver.`;
    throw new ApprovalError('already-answered', message, request);
  }
  const met = quorumProgress(answered).every((rule) => rule.approvedBy.length >= rule.quorum);
  return met ? { ...answered, status: 'approved' } : answered;
}

/** Under `requester`, the run's user is added to `ids`, so that channels show who may answer. */
function getRules({ approvers, userId }: ApprovalRequest): readonly Approvers[] {
  if (approvers.length === 0) return [{}];
  return approvers.map((rule) =>
    rule.ids ? { ...rule, ids: listApproverIds(rule, userId) } : rule,
  );
}

/** Formats the status, such as "rejected by controller". */
export function describeStatus({ status, answers }: ApprovalRequest): string {
  if (status === 'rejected') return `rejected by ${answers.at(-1)?.approverId}`;
  if (status !== 'approved' && status !== 'used') return status;
  return `approved by ${answers.map(({ approverId }) => approverId).join(' and ')}`;
}

function createAlreadyResolvedError(request: ApprovalRequest): ApprovalError {
  const message = `Request ${request.id} is already ${describeStatus(request)}, so this answer does not count.`;
  return new ApprovalError('already-resolved', message, request);
}
