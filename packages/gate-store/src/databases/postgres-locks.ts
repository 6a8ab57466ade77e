import { hash } from 'node:crypto';
import { DEFAULT_TIMEOUT_MS, type BatchOptions } from './database.ts';

/** "GATE" in ASCII, which keeps the store's advisory locks apart from those of other programs. */
const LOCK_SPACE = 0x47415445;
// A larger batch takes the one lock that excludes all others, so that the lock table cannot fill.
const MAX_LOCK_COUNT = 1000;

/** Returns `null` for the lock that excludes all others. */
export function getLockIds(locks: BatchOptions['locks'] = []): number[] | null {
  if (locks === 'all') return null;
  const ids = new Set(locks.map((name) => hash('sha256', name, 'buffer').readInt32BE()));
  // One order among all processes prevents deadlocks.
  return ids.size > MAX_LOCK_COUNT ? null : [...ids].sort((first, second) => first - second);
}

/**
 * Formats the queries that configure a transaction and acquire its locks. Every setting and lock
 * ends with the transaction, as a pooler in transaction mode requires.
 *
 * @param keyword `perform` is PL/pgSQL's `select` without a result.
 * @param lockIds SQL of the type `integer[]`, for a result of `getLockIds`.
 * @param timeoutMs SQL for how long to wait for each lock.
 */
export function formatTransactionSetup(
  keyword: 'select' | 'perform',
  lockIds: string,
  timeoutMs: string,
): string {
  // Statements look up rows by key, and a plan made for an empty table must not scan it later.
  return `
    ${keyword} set_config('lock_timeout', ${timeoutMs}::text, true),
      set_config('idle_in_transaction_session_timeout', '${DEFAULT_TIMEOUT_MS}', true),
      set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true),
      case current_setting('synchronous_commit')
        when 'off' then set_config('synchronous_commit', 'on', true) end;
    ${keyword} case when ${lockIds} is null then pg_advisory_xact_lock(${LOCK_SPACE}, 0)
      else pg_advisory_xact_lock_shared(${LOCK_SPACE}, 0) end;
    ${keyword} pg_advisory_xact_lock(${LOCK_SPACE + 1}, id) from unnest(${lockIds}) id;`;
}
