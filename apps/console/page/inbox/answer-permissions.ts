import type { Approvers } from '@guarded-agents/gate-core';
import type { RequestDetails } from '../../src/api.ts';

export interface AnswerPermissions {
  readonly mayApprove: boolean;
  readonly mayReject: boolean;
  /** Why not, or what became of the request. */
  readonly message?: string;
  /** A short form of `message` for a row of the inbox. */
  readonly marker?: string;
}

/** Determines which buttons are enabled. The server still validates each answer. */
export function getAnswerPermissions(
  request: RequestDetails,
  currentApproverId: string,
): AnswerPermissions {
  if (request.status !== 'pending') {
    const message = describeResolution(request, currentApproverId);
    return { mayApprove: false, mayReject: false, message };
  }
  const denyApproval = (marker: string, message: string, mayReject = true): AnswerPermissions => ({
    mayApprove: false,
    mayReject,
    message,
    marker,
  });
  const { quorum, answers, userId } = request;
  const rules = quorum.filter(({ ids }) => ids?.includes(currentApproverId) ?? true);
  if (rules.length === 0)
    return denyApproval(
      'For other approvers',
      'You are not among those who decide on this request.',
      false,
    );
  if (quorum.some((rule) => countEligibleApprovers(rule, userId) < rule.quorum))
    return denyApproval(
      'Its quorum cannot be met',
      'Too few approvers are eligible to meet its quorum, so it can only be rejected.',
    );
  if (answers.some(({ approverId }) => approverId === currentApproverId))
    return denyApproval(
      'You approved. It waits for others',
      'Your approval counts. The request waits for someone else’s too.',
    );
  if (userId === currentApproverId && rules.every(({ notRequester }) => notRequester))
    return denyApproval(
      'From your own run',
      'This comes from your own run, so someone else must approve it.',
    );
  return { mayApprove: true, mayReject: true };
}

/** Under `notRequester` with no `userId`, any approver might be the requester. */
function countEligibleApprovers(
  { ids, notRequester }: Approvers,
  userId: string | undefined,
): number {
  if (notRequester && userId === undefined) return 0;
  return ids ? new Set(ids.filter((id) => !notRequester || id !== userId)).size : Infinity;
}

const EXECUTION_MESSAGES = new Map([
  ['held', 'The call is on hold, because an operator disabled it.'],
  ['blocked', 'The call was then blocked, and did not run.'],
  ['running', 'The call is running.'],
  ['succeeded', 'The call ran and succeeded.'],
  ['failed', 'The call ran and failed.'],
  ['withheld', 'The call ran, and its result was withheld.'],
  ['unknown', 'The call started, and its outcome is unknown.'],
]);

function describeResolution(request: RequestDetails, currentApproverId: string): string {
  const { status, answers, execution } = request;
  const names = answers.map(({ approverId }) =>
    approverId === currentApproverId ? 'you' : approverId,
  );
  if (status === 'rejected') return `Rejected by ${names.at(-1)}. The call will not run.`;
  if (status === 'expired') return 'The request expired. The call will not run.';
  if (status === 'cancelled') return 'The request was withdrawn, and no longer decides its call.';
  const outcome =
    EXECUTION_MESSAGES.get(execution?.status ?? '') ??
    (status === 'used' ? 'The call was started.' : 'The call has not run.');
  return `Approved by ${new Intl.ListFormat('en').format(names)}. ${outcome}`;
}
