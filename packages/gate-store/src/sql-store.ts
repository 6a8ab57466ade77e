import type {
  Admission,
  ApprovalRequest,
  Changes,
  CommitResult,
  ConversationRef,
  Counter,
  CounterQuery,
  CounterTotal,
  DeletionOptions,
  DocumentQuery,
  ErasedCounts,
  Journal,
  Owner,
  PausedRun,
  RequestQuery,
  Store,
  StoredDocument,
} from '@guarded-agents/gate-core';
import { createClosedError, type Database } from './databases/database.ts';
import { RequestFeed } from './request-feed.ts';
import { encodeKey } from './schema/columns.ts';
import { SqlLog } from './sql-log.ts';
import { listCounters, readTotals } from './tables/counters.ts';
import { findDocuments } from './tables/documents.ts';
import { readJournal, readJournals } from './tables/journals.ts';
import { countPending, findRequests, listPendingTenants } from './tables/requests.ts';
import { findRun, listResumableRuns } from './tables/runs.ts';
import { opensHeldCall } from './tables/open-calls.ts';
import { releaseLeases } from './maintenance/abandoned-calls.ts';
import { eraseOwner } from './maintenance/erase.ts';
import { BackgroundMaintenance } from './maintenance/background-maintenance.ts';
import { GroupCommit } from './writing/group-commit.ts';

export class SqlStore implements Store {
  readonly synchronous = false;
  readonly location: string;
  readonly log: SqlLog;
  readonly #database: Database;
  readonly #maintenance = new BackgroundMaintenance();
  readonly #commits: GroupCommit;
  /** One feed polls for all subscribers. */
  readonly #subscribers = new Set<(request: ApprovalRequest) => void>();
  #feed: RequestFeed | undefined;
  #requestPosition = 0;
  #hasHeldCalls = false;
  #closing: Promise<void> | undefined;

  static async open(database: Database): Promise<SqlStore> {
    const store = new SqlStore(database);
    await store.#maintenance.start(database, store.#commits, store.log.chainer);
    return store;
  }

  constructor(database: Database) {
    this.#database = database;
    this.location = database.location;
    this.log = new SqlLog(database);
    this.#commits = new GroupCommit(database, (writes, requestPosition) => {
      if (writes.some(({ records }) => records.length > 0)) this.log.chainer.scheduleChaining();
      this.#hasHeldCalls ||= writes.some(opensHeldCall);
      if (requestPosition === undefined) return;
      this.#requestPosition = requestPosition;
      this.#feed?.pollNow();
    });
  }

  now(): number {
    return this.#database.clock.getTime();
  }

  admit(admission: Admission): Promise<CommitResult> {
    return this.commit(admission);
  }

  commit(changes: Changes): Promise<CommitResult> {
    return this.#closing
      ? Promise.reject(createClosedError())
      : this.#commits.submitChanges(changes);
  }

  totals(counters: readonly Counter[]): Promise<bigint[]> {
    return readTotals(this.#database, counters);
  }

  listCounters(query: CounterQuery): Promise<CounterTotal[]> {
    return listCounters(this.#database, query);
  }

  readConversation({ key }: Pick<ConversationRef, 'key'>, knownLength?: number): Promise<Journal> {
    return readJournal(this.#database, key, knownLength);
  }

  readConversations(keys: readonly string[]): Promise<Journal[]> {
    return readJournals(this.#database, keys);
  }

  async countPending(tenantId: string, atMost?: number): Promise<number> {
    return countPending(this.#database, encodeKey(tenantId), this.now(), atMost);
  }

  pendingTenants(): Promise<string[]> {
    return listPendingTenants(this.#database);
  }

  async findRequests(query: RequestQuery): Promise<ApprovalRequest[]> {
    // A caller that subscribes and then reads must see each write in the feed or in this result.
    await this.#feed?.started;
    return findRequests(this.#database, query);
  }

  watchRequests(listener: (request: ApprovalRequest) => void): () => void {
    if (this.#closing) throw createClosedError();
    // Deferred, so that a listener's error is not caught by the feed as an outage.
    const report = (request: ApprovalRequest): void => queueMicrotask(() => listener(request));
    this.#subscribers.add(report);
    this.#feed ??= new RequestFeed(this.#database, this.#requestPosition, (request) => {
      for (const subscriber of this.#subscribers) subscriber(request);
    });
    return () => {
      this.#subscribers.delete(report);
      if (this.#subscribers.size > 0) return;
      this.#feed?.stop();
      this.#feed = undefined;
    };
  }

  findRun(agentId: string, runId: string): Promise<PausedRun | undefined> {
    return findRun(this.#database, agentId, runId);
  }

  listResumableRuns(agentId: string): Promise<string[]> {
    return listResumableRuns(this.#database, agentId, this.now());
  }

  findDocuments(query: DocumentQuery): Promise<StoredDocument[]> {
    return findDocuments(this.#database, query);
  }

  erase(owner: Owner, options?: DeletionOptions): Promise<ErasedCounts> {
    const parts = { database: this.#database, commits: this.#commits, chainer: this.log.chainer };
    return eraseOwner(parts, owner, options);
  }

  /** Writes that were already submitted are finished first. */
  close(): Promise<void> {
    this.#maintenance.stop();
    this.#feed?.stop();
    this.#subscribers.clear();
    return (this.#closing ??= this.#close());
  }

  async #close(): Promise<void> {
    await this.#commits.waitUntilIdle();
    await this.log.closing();
    // If this fails, the calls count as abandoned once this process exits.
    if (this.#hasHeldCalls) await releaseLeases(this.#database).catch(() => undefined);
    await this.#database.close();
  }
}
