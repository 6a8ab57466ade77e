import type { Changes, CommitResult, StoreConsumer } from '../store/store.ts';
import type { JsonObject } from '../values/json.ts';
import type { MaybePromise } from '../values/maybe-promise.ts';
import type { ApprovalRequest, RequestDraft } from './approval-request.ts';
import type { GrantScope } from './grant.ts';

export interface ApproveOptions {
  /** Also stores a grant for each finding of the request that a grant can cover. */
  readonly remember?: GrantScope;
  /** Approves these arguments in place of the request's. Earlier approvals no longer count. */
  readonly toolArgs?: JsonObject;
  /** The `editCount` that the approver was shown. The answer is refused after a later edit. */
  readonly editCount?: number;
}

/** One tenant's requests. An invalid answer rejects with an error that gives the reason. */
export interface TenantApprovals {
  pending(): Promise<ApprovalRequest[]>;
  approve(
    id: string,
    approverId: string,
    note?: string,
    options?: ApproveOptions,
  ): Promise<ApprovalRequest>;
  reject(id: string, approverId: string, reason?: string): Promise<ApprovalRequest>;
}

/** The queue interface that an enforcement uses. `ApprovalQueue` in gate-hitl implements it. */
export interface ApprovalService extends StoreConsumer {
  /**
   * Commits new requests together with `changes`, and notifies the channels. It is synchronous if
   * the store is. `changes.maxPending` overrides the queue's limit.
   */
  createRequests(
    drafts: readonly RequestDraft[],
    changes: Changes,
  ): MaybePromise<ApprovalRequest[] | 'full' | 'conflict'>;
  /**
   * Cancels pending or approved requests, in one transaction with their audit records and
   * `changes`. A stale revision or a `used` request is a conflict. Other statuses are skipped.
   */
  cancelRequests(
    requests: readonly ApprovalRequest[],
    changes: Changes,
  ): MaybePromise<CommitResult>;
  /** Whether the tenant already has as many pending requests as the queue allows. */
  isFull(tenantId: string): MaybePromise<boolean>;
  /**
   * Resolves with the request once it is no longer pending. On abort it cancels the request, and
   * resolves at once with the status `cancelled`.
   */
  wait(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalRequest>;
  forTenant(tenantId: string): TenantApprovals;
}
