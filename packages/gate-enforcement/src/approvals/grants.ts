import type { Finding, Grant, ValidationResult } from '@guarded-agents/gate-core';
import {
  combineFindings,
  computeGrantId,
  getGrantNamespace,
  isGrantable,
  listGrantScopes,
} from '@guarded-agents/gate-core/internal';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';
import type { PendingCall } from '../engine/pending-call.ts';
import { getApprovers, satisfiesApprovers } from './requests.ts';

/** Removes from `result` the findings that grants cover, and lists those grants in `notes.grantIds`. */
export function* applyGrants(
  call: PendingCall,
  result: ValidationResult,
): Coroutine<ValidationResult> {
  if (!result.findings.some(isGrantable)) return result;
  const { identity } = call;
  const listGrantIds = (finding: Finding): string[] =>
    isGrantable(finding)
      ? listGrantScopes(identity).map((scope) => computeGrantId(identity, scope, finding))
      : [];
  const validIds = yield* readValidGrantIds(call, result.findings.flatMap(listGrantIds));
  if (validIds.size === 0) return result;
  const remaining: Finding[] = [];
  const grantIds: string[] = [];
  for (const finding of result.findings) {
    const grantId = listGrantIds(finding).find((id) => validIds.has(id));
    if (grantId) grantIds.push(grantId);
    else remaining.push(finding);
  }
  return combineFindings(remaining, result.claims, { ...result.notes, grantIds });
}

/** A grant is valid only if its approver alone could approve this call under the policy in force. */
function* readValidGrantIds(call: PendingCall, ids: readonly string[]): Coroutine<Set<string>> {
  const { identity, session, deadline } = call;
  const query = { namespace: getGrantNamespace(identity.tenantId), key: ids };
  const documents = yield* awaitWithDeadline(session.services.store.findDocuments(query), deadline);
  const approvers = getApprovers(call);
  const grants = documents
    .map(({ value }) => value as unknown as Grant)
    .filter(({ approverId }) => satisfiesApprovers(approvers, [approverId], identity.userId));
  return new Set(grants.map(({ id }) => id));
}
