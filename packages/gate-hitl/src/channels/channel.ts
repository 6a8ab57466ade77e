import type { ApprovalRequest, Store, StoredDocument } from '@guarded-agents/gate-core';
import type { TenantQueue } from '../tenant-queue.ts';

/**
 * Notifies approvers of a queue's requests. Its methods are not awaited and their results are
 * ignored: a channel answers only through `queue`.
 */
export interface Channel {
  /** Names the channel in warnings. */
  readonly name: string;
  /** Restricts the channel to one tenant. By default it receives all tenants' requests. */
  readonly tenantId?: string;
  /** Called once the queue has a store, for a channel that persists its deliveries. */
  start?(store: Store, queue: TenantQueue): void;
  /** Returns a document that is committed atomically with the new request. */
  createDocument?(request: ApprovalRequest): StoredDocument;
  /** The request is in the store. `queue` is its tenant's. */
  onRequest(request: ApprovalRequest, queue: TenantQueue): unknown;
  /** The request was approved, rejected, expired or cancelled, by any process. */
  onResolved?(request: ApprovalRequest): unknown;
}
