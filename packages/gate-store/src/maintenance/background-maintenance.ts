import type { RecordChainer } from '../chain/record-chainer.ts';
import type { Database } from '../databases/database.ts';
import type { GroupCommit } from '../writing/group-commit.ts';
import { maintainOpenCalls } from './abandoned-calls.ts';
import { deleteExpiredRows } from './retention.ts';

const OPEN_CALLS_EVERY_MS = 2000;
const SWEEP_CHECK_EVERY_MS = 60_000;

/**
 * Periodic maintenance of an open store. It does not keep the process alive, and retries after a
 * failure.
 */
export class BackgroundMaintenance {
  readonly #timers = new Set<NodeJS.Timeout>();
  #stopped = false;

  /** Resolves after the calls that exited processes left open are recorded as `unknown`. */
  async start(database: Database, commits: GroupCommit, chainer: RecordChainer): Promise<void> {
    await this.#runPeriodically(async () => {
      await maintainOpenCalls(database, commits);
      // A process may have exited, or lost its connection, before it chained its records.
      if (!this.#stopped) chainer.chainRecords().catch(() => undefined);
    }, OPEN_CALLS_EVERY_MS);
    void this.#runPeriodically(() => deleteExpiredRows(database), SWEEP_CHECK_EVERY_MS);
  }

  stop(): void {
    this.#stopped = true;
    for (const timer of this.#timers) clearTimeout(timer);
  }

  async #runPeriodically(round: () => Promise<void>, delayMs: number): Promise<void> {
    await round().catch(() => undefined);
    if (this.#stopped) return;
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      void this.#runPeriodically(round, delayMs);
    }, delayMs).unref();
    this.#timers.add(timer);
  }
}
