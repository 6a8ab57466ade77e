import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToEventLoop, setTimeout as sleep } from 'node:timers/promises';
import type { CommitResult } from '@guarded-agents/gate-core';
import {
  createTimeoutError,
  DEFAULT_TIMEOUT_MS,
  IndeterminateCommitError,
  LockTimeoutError,
  type Database,
} from '../databases/database.ts';
import { toStoreError } from '../store-error.ts';
import { ResendFilter } from './resends.ts';
import { resolveCommit, sendWrites, type BatchResult, type CommitMarker } from './send-writes.ts';
import { countCharacters, encodeWrite, type Write, type WriteInput } from './write.ts';

// PostgreSQL's lock table has 64 entries per connection by default, and all connections share it.
const MAX_BATCH_SIZE = 128;
const MAX_BATCH_CHARACTERS = 8_000_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const RECONNECT_DELAY_MS = 100;
const COMMIT_RESULTS: readonly CommitResult[] = ['committed', 'conflict', 'full'];

interface QueuedWrite {
  readonly write: Write;
  readonly deadline: number;
  isSettled: boolean;
  settle(outcome: CommitResult | Error): void;
}

/** `requestPosition` is the change log's position, if the batch had a request. */
type CommitListener = (writes: readonly Write[], requestPosition?: number) => void;

/** Commits the queued writes together, so that they share one round trip and one flush to disk. */
export class GroupCommit {
  readonly #database: Database;
  readonly #onCommit: CommitListener;
  readonly #writerId = randomUUID();
  readonly #resends = new ResendFilter();
  readonly #queue = new Set<QueuedWrite>();
  #sequence = 0;
  /** A batch whose response was lost. No other is sent until its result is known. */
  #inDoubt: { batch: readonly QueuedWrite[]; marker: CommitMarker } | undefined;
  #draining: Promise<void> | undefined;

  constructor(database: Database, onCommit: CommitListener) {
    this.#database = database;
    this.#onCommit = onCommit;
  }

  submitChanges(changes: WriteInput): Promise<CommitResult> {
    return new Promise((resolve, reject) => {
      const write = encodeWrite(changes, this.#database.cipher);
      const requestedMs = (changes.deadline ?? Date.now() + DEFAULT_TIMEOUT_MS) - Date.now();
      if (!(requestedMs > 0)) throw createTimeoutError();
      const remainingMs = Math.min(requestedMs, MAX_TIMER_MS);
      const timer = setTimeout(() => queued.settle(createTimeoutError()), remainingMs);
      const queued: QueuedWrite = {
        write,
        deadline: Date.now() + remainingMs,
        isSettled: false,
        settle: (outcome) => {
          queued.isSettled = true;
          this.#queue.delete(queued);
          clearTimeout(timer);
          if (typeof outcome === 'string') resolve(outcome);
          else reject(outcome);
        },
      };
      this.#queue.add(queued);
      this.#draining ??= this.#drainQueue();
    });
  }

  /** Resolves once every submitted write is settled. */
  async waitUntilIdle(): Promise<void> {
    await this.#draining;
  }

  async #drainQueue(): Promise<void> {
    do {
      // Lets the callers that were just settled join the next batch.
      await yieldToEventLoop();
      const batch = this.#selectBatch();
      try {
        await this.#commitBatch(batch);
      } catch (error) {
        // Writes with a later deadline than the one that passed stay queued.
        if (error instanceof LockTimeoutError) continue;
        if (await this.#recoverCommit(error, batch)) continue;
        for (const queued of batch) queued.settle(toStoreError(error));
      }
    } while (this.#queue.size > 0);
    this.#draining = undefined;
  }

  /** The oldest writes. The last one may exceed `MAX_BATCH_CHARACTERS`. */
  #selectBatch(): QueuedWrite[] {
    const batch: QueuedWrite[] = [];
    let characterCount = 0;
    for (const queued of this.#queue.values().take(MAX_BATCH_SIZE)) {
      batch.push(queued);
      characterCount += countCharacters(queued.write);
      if (characterCount >= MAX_BATCH_CHARACTERS) break;
    }
    return batch;
  }

  async #commitBatch(selected: readonly QueuedWrite[]): Promise<void> {
    await this.#resolveInDoubt(Date.now() + DEFAULT_TIMEOUT_MS);
    for (const queued of selected)
      if (queued.deadline <= Date.now()) queued.settle(createTimeoutError());
    const batch = selected.filter((queued) => !queued.isSettled);
    if (batch.length === 0) return;
    const writes = batch.map(({ write }) => this.#resends.removeDuplicates(write));
    const marker = { id: this.#writerId, sequence: ++this.#sequence };
    const deadline = Math.min(...batch.map((queued) => queued.deadline));
    const result = await sendWrites(this.#database, writes, marker, deadline).catch(
      (error: unknown) => {
        if (error instanceof IndeterminateCommitError) this.#inDoubt = { batch, marker };
        throw error;
      },
    );
    this.#settleBatch(batch, result);
  }

  /** A write without a `CommitResult` stays queued. */
  #settleBatch(batch: readonly QueuedWrite[], { results, requestPosition }: BatchResult): void {
    const committed = batch.filter((_, index) => results[index] === 'committed');
    for (const { isSettled, write } of committed) if (isSettled) this.#resends.markCommitted(write);
    this.#onCommit(
      committed.map(({ write }) => write),
      requestPosition,
    );
    for (const [index, queued] of batch.entries()) {
      const result = COMMIT_RESULTS.find((candidate) => candidate === results[index]);
      if (result) queued.settle(result);
    }
  }

  /** After a lost response, reconnects while any caller waits. Returns whether the result is known. */
  async #recoverCommit(error: unknown, batch: readonly QueuedWrite[]): Promise<boolean> {
    if (!(error instanceof IndeterminateCommitError)) return false;
    const latestDeadline = Math.max(...batch.map((queued) => queued.deadline));
    const deadline = Math.min(latestDeadline, Date.now() + DEFAULT_TIMEOUT_MS);
    while (this.#inDoubt && Date.now() < deadline)
      await this.#resolveInDoubt(deadline).catch(() => sleep(RECONNECT_DELAY_MS));
    return !this.#inDoubt;
  }

  async #resolveInDoubt(deadline: number): Promise<void> {
    if (!this.#inDoubt) return;
    const { batch, marker } = this.#inDoubt;
    this.#settleBatch(batch, await resolveCommit(this.#database, marker, deadline));
    this.#inDoubt = undefined;
  }
}
