import type {
  Answer,
  ApprovalRequest,
  Finding,
  Grant,
  GrantScope,
  JsonObject,
  Store,
  StoredDocument,
} from '@guarded-agents/gate-core';
import {
  computeGrantId,
  getGrantNamespace,
  isGrantable,
  listGrantScopes,
  readDocument,
  redactText,
  toJson,
  updateDocument,
} from '@guarded-agents/gate-core/internal';
import { ApprovalError } from './approval-error.ts';
import { quorumProgress } from './approver-rules.ts';

/** What `remember` would store for a request. */
export interface GrantOffer {
  /** One grant is stored for each. The request's other findings will be asked about again. */
  readonly findings: readonly Finding[];
  /** The values that `remember` accepts, from the narrowest. */
  readonly scopes: readonly GrantScope[];
}

/**
 * Returns what `remember` would store, or `undefined` if it would store nothing: no finding is
 * grantable, the tool needs a quorum, or the arguments were edited.
 *
 * @param request A request in any status.
 */
export function getGrantOffer(request: ApprovalRequest): GrantOffer | undefined {
  const findings = request.findings.filter(isGrantable);
  const needsQuorum = quorumProgress(request).some(({ quorum }) => quorum > 1);
  // After an edit, the findings may name values that the approver has removed.
  if (findings.length === 0 || needsQuorum || request.originalToolArgs) return undefined;
  return { findings, scopes: listGrantScopes(request) };
}

/**
 * Creates the grants of an approval that has `remember`.
 *
 * @param request The request, with `answer` as its last answer.
 * @throws {ApprovalError} If the request's run has no such scope.
 */
export function createGrants(
  request: ApprovalRequest,
  { approverId, at }: Answer,
  scope: GrantScope,
  lifetimeMs: number,
): Grant[] {
  const offer = getGrantOffer(request);
  if (!offer || request.status !== 'approved' || request.answers.length > 1) return [];
  if (!offer.scopes.includes(scope)) {
    const message = `remember must be ${offer.scopes.join(' or ')}, because the run of request ${request.id} has no userId; received '${scope}'.`;
    throw new ApprovalError('invalid-answer', message, request);
  }
  const { tenantId, agentId, userId, conversationId, runId, toolName, audited } = request;
  const grants = offer.findings.map((finding): Grant => {
    const { stage, rule, argument, evidence } = finding;
    return {
      id: computeGrantId(request, scope, finding),
      scope,
      tenantId,
      agentId,
      userId,
      conversationId,
      runId,
      toolName,
      stage,
      rule,
      argument,
      value: evidence?.value && redactText(evidence.value, request.privateValues),
      approverId,
      requestId: request.id,
      audited,
      createdAt: at,
      expiresAt: at + lifetimeMs,
    };
  });
  return [...new Map(grants.map((grant) => [grant.id, grant])).values()];
}

/** Whether `grants` cover every finding of `request`. */
export function isCoveredByGrants(request: ApprovalRequest, grants: readonly Grant[]): boolean {
  return (
    getGrantOffer(request)?.findings.length === request.findings.length &&
    request.findings.every((finding) =>
      grants.some(({ id, scope }) => id === computeGrantId(request, scope, finding)),
    )
  );
}

/** Creates the write that stores `grant`, or renews the grant that has its id. */
export async function createGrantDocument(store: Store, grant: Grant): Promise<StoredDocument> {
  const { id: key, tenantId, userId, expiresAt } = grant;
  const namespace = getGrantNamespace(tenantId);
  const [stored] = await store.findDocuments({ namespace, key });
  const revision = (stored?.revision ?? 0) + 1;
  return { namespace, key, revision, tenantId, userId, expiresAt, value: toJson({ ...grant }) };
}

export function createGrantRecord(
  grant: Grant,
  status: 'granted' | 'revoked',
  approverId: string,
  at: number,
): JsonObject {
  const { tenantId, agentId, userId, runId, toolName, id, requestId, scope, expiresAt } = grant;
  const { stage, rule, argument, value } = grant;
  return toJson({
    type: 'grant',
    at,
    tenantId,
    agentId,
    userId,
    runId,
    toolName,
    grantId: id,
    requestId,
    status,
    approverId,
    scope,
    expiresAt,
    stage,
    rule,
    // The store encrypts this field, which a value from a user's run needs.
    toolArgs: { [argument ?? 'value']: value },
  });
}

/** Lists the tenant's unexpired grants, oldest first. */
export async function listGrants(store: Store, tenantId: string): Promise<Grant[]> {
  const namespace = getGrantNamespace(tenantId);
  const grants: Grant[] = [];
  for (;;) {
    const page = await store.findDocuments({ namespace, after: grants.at(-1)?.id });
    if (page.length === 0)
      return grants.sort((first, second) => first.createdAt - second.createdAt);
    grants.push(...page.map(({ value }) => value as unknown as Grant));
  }
}

/** Deletes a grant in one transaction with its audit record. Returns `undefined` if there is none. */
export async function revokeGrant(
  store: Store,
  tenantId: string,
  id: string,
  approverId: string,
): Promise<Grant | undefined> {
  const ref = { namespace: getGrantNamespace(tenantId), key: id };
  const grant = await readDocument<Grant>(store, ref);
  if (!grant) return undefined;
  const record = createGrantRecord(grant, 'revoked', approverId, store.now());
  return updateDocument<Grant>(store, ref, () => undefined, grant.audited ? [record] : []);
}
