import type { ApprovalRequest, Store } from '@guarded-agents/gate-core';
import { WatchedRequest, RETRY_MS } from './watched-request.ts';
import { StoredRequests } from './stored-requests.ts';

// Deduplicates a write, which is reported by its writer and shortly afterwards by the store.
const RESOLVED_IDS_KEPT = 20_000;

/** Watches requests until any process resolves them, through one store subscription. */
export class RequestWatcher {
  readonly requests: StoredRequests;
  readonly #onResolved: (request: ApprovalRequest) => void;
  readonly #watched = new Map<string, WatchedRequest>();
  readonly #tenants = new Set<string>();
  readonly #resolvedIds = new Set<string>();
  #unsubscribe: (() => void) | undefined;

  /** `onResolved` is called once for each watched request and each request of a watched tenant. */
  constructor(store: Store, onResolved: (request: ApprovalRequest) => void) {
    this.requests = new StoredRequests(store, (request) => this.#handleWrite(request));
    this.#onResolved = onResolved;
  }

  watchRequest(request: ApprovalRequest): WatchedRequest {
    let watched = this.#watched.get(request.id);
    if (!watched) {
      watched = new WatchedRequest(request, this.requests, (current) =>
        this.#resolveRequest(current),
      );
      this.#watched.set(request.id, watched);
      this.#updateSubscription();
    }
    return watched;
  }

  /** Watches all of a tenant's requests, including those created by earlier processes. */
  watchTenant(tenantId: string): void {
    if (this.#tenants.has(tenantId)) return;
    this.#tenants.add(tenantId);
    this.#updateSubscription();
    void this.#watchPendingRequests(tenantId);
  }

  unwatchTenant(tenantId: string): void {
    this.#tenants.delete(tenantId);
    this.#updateSubscription();
  }

  async #watchPendingRequests(tenantId: string): Promise<void> {
    if (!this.#tenants.has(tenantId)) return;
    try {
      for (const request of await this.requests.pending(tenantId)) this.#handleWrite(request);
    } catch {
      setTimeout(() => void this.#watchPendingRequests(tenantId), RETRY_MS).unref();
    }
  }

  #handleWrite(request: ApprovalRequest): void {
    const { id, tenantId, status } = request;
    if (this.#watched.has(id)) {
      if (status !== 'pending') this.#resolveRequest(request);
    } else if (this.#tenants.has(tenantId) && !this.#resolvedIds.has(id)) {
      if (status === 'pending') this.watchRequest(request);
      // Using an approval is not a second resolution.
      else if (status !== 'used') this.#resolveRequest(request);
    }
  }

  #resolveRequest(request: ApprovalRequest): void {
    // Listeners are notified before the approved call continues.
    if (!this.#resolvedIds.has(request.id)) this.#onResolved(request);
    this.#resolvedIds.add(request.id);
    for (const oldest of this.#resolvedIds) {
      if (this.#resolvedIds.size <= RESOLVED_IDS_KEPT) break;
      this.#resolvedIds.delete(oldest);
    }
    this.#watched.get(request.id)?.finishWatching(request);
    this.#watched.delete(request.id);
    this.#updateSubscription();
  }

  #updateSubscription(): void {
    if (this.#watched.size === 0 && this.#tenants.size === 0) {
      this.#unsubscribe?.();
      this.#unsubscribe = undefined;
      return;
    }
    try {
      this.#unsubscribe ??= this.requests.store.watchRequests((request) =>
        this.#handleWrite(request),
      );
    } catch {
      setTimeout(() => this.#retrySubscription(), RETRY_MS).unref();
    }
  }

  #retrySubscription(): void {
    if (this.#unsubscribe) return;
    this.#updateSubscription();
    if (!this.#unsubscribe) return;
    for (const watched of this.#watched.values()) void watched.refreshRequest();
    for (const tenantId of this.#tenants) void this.#watchPendingRequests(tenantId);
  }
}
