import type { ApprovalRequest, Grant, TenantApprovals } from '@guarded-agents/gate-core';

export type ResolvedListener = (request: ApprovalRequest) => unknown;

/** One tenant's requests. An answer that is not accepted rejects with an `ApprovalError`. */
export interface TenantQueue extends TenantApprovals {
  /** A request in any status. */
  get(id: string): Promise<ApprovalRequest | undefined>;
  /**
   * Calls `listener` once for each request that any process approves, rejects, expires or cancels.
   * Returns a function that unsubscribes.
   */
  onResolved(listener: ResolvedListener): () => void;
  /** Lists the unexpired grants, oldest first. */
  listGrants(): Promise<Grant[]>;
  /** Deletes a grant and returns it. It rejects with the code `not-found` if there is none. */
  revokeGrant(id: string, approverId: string): Promise<Grant>;
}
