import type { CounterClaim } from '../evaluation/claim.ts';
import { DEFAULT_PAGE_SIZE } from './limits.ts';
import { ExpiringTable, isLive } from './memory-tables.ts';
import {
  addToWindowCounter,
  getWindowTotal,
  type SlidingWindowCounter,
} from './sliding-window-counter.ts';
import type { Counter, CounterQuery, CounterTotal } from './store.ts';

const getCounterKey = ({ tenantId, key }: Counter): string => JSON.stringify([tenantId, key]);

/** The latest claim on a counter, and the counter's amounts. */
interface CounterRow extends CounterClaim {
  readonly windowCounter: SlidingWindowCounter;
  readonly usedAt: number;
  readonly expiresAt: number;
}

/**
 * Shared totals in memory. A counter is evicted only when its window is empty, so eviction frees no
 * budget.
 */
export class MemoryCounters extends ExpiringTable<CounterRow> {
  getTotal(counter: Counter): bigint {
    const row = this.get(getCounterKey(counter));
    return getWindowTotal(row?.windowCounter, counter.windowMs, Date.now());
  }

  isWithinCeiling(claim: CounterClaim): boolean {
    return claim.ceiling === undefined || this.getTotal(claim) + claim.amount <= claim.ceiling;
  }

  addClaim(claim: CounterClaim): void {
    if (claim.amount === 0n) return;
    const key = getCounterKey(claim);
    const usedAt = Date.now();
    const previous = this.get(key)?.windowCounter;
    const windowCounter = addToWindowCounter(previous, claim.amount, claim.windowMs, usedAt);
    const expiresAt = usedAt + (claim.windowMs ?? Infinity);
    this.putRow(key, { ...claim, windowCounter, usedAt, expiresAt });
  }

  listTotals({ tenantId, hasUser, limit = DEFAULT_PAGE_SIZE }: CounterQuery): CounterTotal[] {
    return [...this.values()]
      .filter((row) => row.tenantId === tenantId && isLive(row))
      .filter(({ userId }) => hasUser === undefined || hasUser === (userId !== undefined))
      .sort((first, second) => second.usedAt - first.usedAt)
      .slice(0, limit)
      .map((row) => {
        const { userId, key, windowMs, ceiling, gauge } = row;
        return { tenantId, userId, key, windowMs, ceiling, gauge, total: this.getTotal(row) };
      });
  }
}
