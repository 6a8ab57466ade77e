import type { Approvers } from '../policy/policy.ts';
import type { RequestDraft } from './approval-request.ts';

/**
 * Returns the ids that may answer under `rule`, or `undefined` if anyone may.
 *
 * @param rule One approver rule of a request.
 * @param userId The user of the request's run.
 */
export function listApproverIds(
  { ids, requester }: Approvers,
  userId: string | undefined,
): readonly string[] | undefined {
  return ids && requester && userId !== undefined ? [...new Set(ids).add(userId)] : ids;
}

/**
 * Returns whether an approval by `approverId` counts towards the quorum of `rule`.
 *
 * @param rule One approver rule of a request.
 * @param approverId The authenticated approver.
 * @param userId The user of the request's run. Without one, any approver might be the requester.
 */
export function isEligibleApprover(
  rule: Approvers,
  approverId: string,
  userId: string | undefined,
): boolean {
  if (rule.notRequester && (userId ?? approverId) === approverId) return false;
  return listApproverIds(rule, userId)?.includes(approverId) ?? true;
}

/**
 * Returns whether the run's own user may answer a request from the agent's client, such as a chat
 * page. That user has no access to the queue, so the answer must count only towards rules that have
 * `requester: true`.
 *
 * @param request The request, or its draft.
 */
export function canRequesterAnswer(request: Pick<RequestDraft, 'approvers' | 'userId'>): boolean {
  const { approvers, userId } = request;
  if (userId === undefined) return false;
  const rules = approvers.filter((rule) => isEligibleApprover(rule, userId, userId));
  return rules.length > 0 && rules.every(({ requester }) => requester);
}
