import type { ChainLink } from '@guarded-agents/gate-core';
import type { Database } from '../databases/database.ts';
import { defineDelete } from '../databases/operations.ts';
import { readHead } from '../schema/head.ts';
import { appendLinks } from './append-links.ts';
import { decodePendingRow, readPendingPage } from './pending-rows.ts';

const CHAIN_INTERVAL_MS = 250;
/** Each pass chains the records of all processes, and passes that overlap conflict. */
const getSharedIntervalMs = (): number => CHAIN_INTERVAL_MS * (2 + Math.random());

const deletePendingRecord = defineDelete('gate_pending_records', 'id', 'bigint');

/**
 * Moves committed records into the hash chain, outside the path of any call. Any process may chain
 * any record, and a compare-and-set on the head lets one of them succeed.
 */
export class RecordChainer {
  readonly #database: Database;
  readonly #onChained: (from: ChainLink, to: ChainLink) => void;
  /** This process has committed records that `onChained` was not yet told of. */
  #hasOwnRecords = false;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<void> | undefined;
  #chainedAt = -Infinity;
  #intervalMs = CHAIN_INTERVAL_MS;
  /** The head at the end of the last pass. */
  #headSeq: number | undefined;
  #isClosed = false;

  /** `onChained` receives a range whose end covers the records that this process committed. */
  constructor(database: Database, onChained: (from: ChainLink, to: ChainLink) => void) {
    this.#database = database;
    this.#onChained = onChained;
  }

  /** Call it after a commit with records. The timer keeps the process alive until they are chained. */
  scheduleChaining(): void {
    this.#hasOwnRecords = true;
    if (this.#isClosed) return;
    const delayMs = Math.max(0, this.#chainedAt + this.#intervalMs - performance.now());
    this.#timer ??= setTimeout(() => void this.chainRecords().catch(() => {}), delayMs);
  }

  /** Whether the last pass saw a chain that reaches `seq`. */
  hasChained(seq: number): boolean {
    return seq <= (this.#headSeq ?? 0);
  }

  /** Chains at least the records that were committed before this call. */
  chainRecords(): Promise<void> {
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#runPass();
    });
    this.#running = this.#queued.catch(() => {});
    return this.#queued;
  }

  /** If it fails, the next process that opens the store chains the records. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#running;
    if (this.#hasOwnRecords) await this.chainRecords().catch(() => {});
  }

  async #runPass(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const hasOwnRecords = this.#hasOwnRecords;
    if (hasOwnRecords) this.#chainedAt = performance.now();
    this.#hasOwnRecords = false;
    try {
      const [from, to] = await this.#chainPendingRows();
      const hasOtherWriters = from.seq !== (this.#headSeq ?? from.seq);
      this.#intervalMs = hasOtherWriters ? getSharedIntervalMs() : CHAIN_INTERVAL_MS;
      this.#headSeq = to.seq;
      if (hasOwnRecords) this.#onChained(from, to);
    } catch (error) {
      // Background maintenance retries.
      this.#hasOwnRecords ||= hasOwnRecords;
      throw error;
    }
  }

  async #chainPendingRows(): Promise<[from: ChainLink, to: ChainLink]> {
    const database = this.#database;
    for (let lastId: number | undefined, conflictSeq: number | undefined; ;) {
      const { head, rows, maxId } = await readPendingPage(database);
      // Records that arrive during the pass must not prolong it forever.
      lastId ??= maxId;
      if ((rows[0]?.id ?? Infinity) > lastId) return [head, head];
      // An append that fails on an unchanged head means another format version or data key.
      if (head.seq === conflictSeq) await readHead(database);
      const records = rows.map((row) => decodePendingRow(database, row));
      const deletions = rows.map(deletePendingRecord);
      const last = await appendLinks(database, head, records, deletions);
      if (!last) conflictSeq = head.seq;
      else if (rows.some(({ id }) => id === maxId)) return [head, last];
    }
  }
}
