import type { ApprovalRequest } from '@guarded-agents/gate-core';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { STORE_TIMEOUT_MS, type StoredRequests } from './stored-requests.ts';

export const RETRY_MS = 1000;
// The store reports each write, so this only finds a deleted request or a report lost in an outage.
const RECHECK_MS = { waitedFor: 60_000, otherwise: 900_000 };

export type Waiter = (request: ApprovalRequest) => void;

/** Tracks the expiry of one pending request, and the calls that wait for it. */
export class WatchedRequest {
  readonly #request: ApprovalRequest;
  readonly #requests: StoredRequests;
  readonly #onResolved: (request: ApprovalRequest) => void;
  readonly #waiters = new Set<Waiter>();
  #timer: NodeJS.Timeout | undefined;
  #shouldCancel = false;
  #ended = false;

  constructor(
    request: ApprovalRequest,
    requests: StoredRequests,
    onResolved: (request: ApprovalRequest) => void,
  ) {
    this.#request = request;
    this.#requests = requests;
    this.#onResolved = onResolved;
    this.#scheduleCheck(this.#getNextCheckDelay());
  }

  addWaiter(waiter: Waiter): void {
    this.#waiters.add(waiter);
    this.#timer?.ref();
    // An answer may have come before the subscription.
    void this.refreshRequest();
  }

  /** Removes a waiter. The request is cancelled when its last waiter is removed. */
  removeWaiter(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    if (this.#waiters.size > 0) return;
    this.#shouldCancel = true;
    this.#timer?.unref();
    void this.refreshRequest();
  }

  /** Reads the request again, writing its expiry or cancellation if one is due. */
  async refreshRequest(): Promise<void> {
    const request = this.#request;
    const due = this.#requests.store.now() >= request.expiresAt;
    try {
      const reading = this.#shouldCancel
        ? this.#requests.cancel(request)
        : this.#requests.readCurrent(request);
      const current = await withTimeout(reading, STORE_TIMEOUT_MS, () => {
        throw new Error(`The store operation timed out after ${STORE_TIMEOUT_MS} ms.`);
      });
      if (current?.status === 'pending') this.#scheduleCheck(this.#getNextCheckDelay());
      else if (!this.#ended) this.#onResolved(current ?? { ...request, status: 'cancelled' });
    } catch {
      // During an outage, waiters are still released at the expiry time.
      if (due) this.#releaseWaiters({ ...request, status: 'expired' });
      this.#scheduleCheck(RETRY_MS);
    }
  }

  finishWatching(resolved: ApprovalRequest): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#releaseWaiters(resolved);
  }

  #releaseWaiters(request: ApprovalRequest): void {
    for (const waiter of this.#waiters) waiter(structuredClone(request));
    this.#waiters.clear();
  }

  #getNextCheckDelay(): number {
    const recheck = this.#waiters.size > 0 ? RECHECK_MS.waitedFor : RECHECK_MS.otherwise;
    return Math.max(0, Math.min(recheck, this.#request.expiresAt - this.#requests.store.now()));
  }

  #scheduleCheck(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (this.#ended) return;
    this.#timer = setTimeout(() => void this.refreshRequest(), milliseconds);
    // Only a waiting call keeps the process alive.
    if (this.#waiters.size === 0) this.#timer.unref();
  }
}
