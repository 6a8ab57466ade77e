import type { ApprovalRequest, Store } from '@guarded-agents/gate-core';
import { awaitWithDeadline, type Coroutine } from '../engine/coroutine.ts';

type RequestTimes = Pick<ApprovalRequest, 'createdAt' | 'expiresAt' | 'resolvedAt'>;

/**
 * The time that a stored run has used, excluding its waits for approval. Any process can rebuild it
 * from the run's facts. Times are in milliseconds since the epoch, on the store's clock.
 */
export class RunClock {
  /** Absent for a run that has no stored start, whose own process times it. */
  #startedAt: number | undefined;
  /** The run's requests by id, with their times as last read. */
  readonly #requests = new Map<string, RequestTimes | undefined>();

  start(at: number): void {
    this.#startedAt = at;
  }

  addRequest(id: string): void {
    if (this.#startedAt !== undefined) this.#requests.getOrInsert(id, undefined);
  }

  hasRequest(id: string): boolean {
    return this.#requests.has(id);
  }

  /** Reads the requests that were unresolved, since any process may have resolved them. */
  *refreshRequests(store: Store, tenantId: string, deadline: number): Coroutine<void> {
    for (const [id, times] of this.#requests) {
      if (times?.resolvedAt !== undefined) continue;
      const [request] = yield* awaitWithDeadline(store.findRequests({ tenantId, id }), deadline);
      if (!request) continue;
      const { createdAt, expiresAt, resolvedAt } = request;
      this.#requests.set(id, { createdAt, expiresAt, resolvedAt });
    }
  }

  /**
   * Returns the time since the start, without the waits that `refreshRequests` has read.
   *
   * @param isWaiting - Whether pending requests count as waits. A run that makes a new call is not
   *   waiting for them.
   */
  getElapsedMs(now: number, isWaiting: boolean): number {
    const waits = [...this.#requests.values()]
      .filter((times) => times !== undefined)
      .filter(
        ({ resolvedAt, expiresAt }) => isWaiting || resolvedAt !== undefined || expiresAt <= now,
      )
      .sort((first, second) => first.createdAt - second.createdAt);
    let elapsedMs = 0;
    let countedUntil = this.#startedAt ?? now;
    // Parallel calls wait at the same time, and a request may be older than its run.
    for (const { createdAt, expiresAt, resolvedAt = expiresAt } of waits) {
      elapsedMs += Math.max(0, createdAt - countedUntil);
      countedUntil = Math.max(countedUntil, resolvedAt);
    }
    return elapsedMs + Math.max(0, now - countedUntil);
  }
}
