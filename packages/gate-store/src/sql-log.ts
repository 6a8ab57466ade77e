import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type {
  Activity,
  ActivityQuery,
  ChainLink,
  Checkpoint,
  DeletionOptions,
  LogHead,
  LogWatcher,
  RecordLog,
  RecordQuery,
  RecordSearch,
  StoredRecord,
} from '@guarded-agents/gate-core';
import {
  buildActivity,
  computeFingerprint,
  truncateToHour,
  isPlainObject,
  parseJsonOrUndefined,
} from '@guarded-agents/gate-core/internal';
import { sql } from 'kysely';
import { RecordChainer } from './chain/record-chainer.ts';
import type { Database, Statement } from './databases/database.ts';
import { deleteAll, PRUNED_RECORDS } from './maintenance/deletion.ts';
import { clampToSafeRange, encodeKey, getPageSize } from './schema/columns.ts';
import { buildWritableCondition, readHead } from './schema/head.ts';
import { StoreError } from './store-error.ts';
import { readRecords, searchRecords } from './tables/record-queries.ts';

export class SqlLog implements RecordLog {
  readonly chainer: RecordChainer;
  readonly #database: Database;
  readonly #watchers: LogWatcher[] = [];

  constructor(database: Database) {
    this.#database = database;
    this.chainer = new RecordChainer(database, (from, to) => this.#notifyAppended(from, to));
  }

  async head(): Promise<LogHead> {
    await this.#chainBeforeRead();
    const { seq, hash, pruned_through } = await readHead(this.#database);
    return { seq, hash, prunedThrough: pruned_through };
  }

  watch(watcher: LogWatcher): void {
    this.#watchers.push(watcher);
  }

  async closing(): Promise<void> {
    await this.chainer.close();
    await Promise.allSettled(this.#watchers.splice(0).map(async (watcher) => watcher.closing()));
  }

  async read(query: RecordQuery = {}): Promise<StoredRecord[]> {
    // SQLite queries are synchronous, so a scan of the whole log would starve the event loop.
    await yieldToEventLoop();
    if (!this.chainer.hasChained((query.before ?? Infinity) - 1)) await this.#chainBeforeRead();
    return readRecords(this.#database, query);
  }

  async search(query: RecordSearch): Promise<StoredRecord[]> {
    await this.#chainBeforeRead();
    return searchRecords(this.#database, query);
  }

  async activity({ tenantId, since, until = Infinity }: ActivityQuery): Promise<Activity> {
    await this.#chainBeforeRead();
    const inside = this.#database.reportReader
      .selectFrom('gate_activity')
      .where('tenant_id', '=', encodeKey(tenantId))
      .where('hour', '>=', truncateToHour(clampToSafeRange(since)))
      .where('hour', '<', clampToSafeRange(until));
    const [hours, rules] = await Promise.all([
      inside.where('series', '=', 'hours').select(['hour', 'labels', 'count']).execute(),
      inside
        .where('series', '=', 'rules')
        .select(['labels', sql<number>`cast(sum(count) as bigint)`.as('count')])
        .groupBy('labels')
        .execute(),
    ]);
    return buildActivity(hours, rules);
  }

  async saveCheckpoint(checkpoint: Checkpoint): Promise<void> {
    const isWritable = buildWritableCondition(this.#database);
    await this.#database.executeBatch([buildCheckpointInsert(checkpoint, isWritable)]);
  }

  async checkpoints(query: RecordQuery = {}): Promise<Checkpoint[]> {
    const { after = -1, before = Infinity, newestFirst, limit } = query;
    const direction = newestFirst ? 'desc' : 'asc';
    const all = this.#database.reader.selectFrom('gate_checkpoints').orderBy('seq', direction);
    const links = all
      .select('seq')
      .distinct()
      .where('seq', '>', clampToSafeRange(after))
      .where('seq', '<', clampToSafeRange(before))
      .limit(getPageSize(limit));
    const rows = await all
      .select(['seq', 'body'])
      .where('seq', 'in', links)
      .orderBy('digest')
      .execute();
    return rows.map(decodeCheckpoint);
  }

  async prune(through: Checkpoint, options?: DeletionOptions): Promise<number> {
    const { seq, hash } = through;
    await this.head();
    const canPrune = sql`${buildWritableCondition(this.#database)} and pruned_through < ${seq}
      and exists (select 1 from gate_records record where record.seq = ${seq} and record.hash = ${hash})`;
    const [rows] = await this.#database.executeBatch(
      [
        sql`select pruned_through from gate_head where ${canPrune}`,
        buildCheckpointInsert(through, canPrune),
        sql`delete from gate_checkpoints
          where seq < ${seq} and exists (select 1 from gate_head where ${canPrune})`,
        sql`update gate_head set pruned_through = ${seq} where ${canPrune}`,
      ],
      { locks: ['chain'] },
    );
    const [head] = rows as { pruned_through: number }[];
    if (!head) throw new RangeError(`The log has no record ${seq} with that hash.`);
    // Reads already exclude these rows. If deletion is interrupted, background maintenance finishes
    // it.
    await deleteAll(this.#database, PRUNED_RECORDS, options);
    await this.#database.reclaimSpace();
    return seq - head.pruned_through;
  }

  /** A store that cannot be written, such as a replica, is read as far as it is chained. */
  async #chainBeforeRead(): Promise<void> {
    await this.chainer.chainRecords().catch((error: unknown) => {
      if (!(error instanceof StoreError)) throw error;
    });
  }

  #notifyAppended(from: ChainLink, to: ChainLink): void {
    // Deferred, so that a watcher's error cannot affect the chaining.
    for (const watcher of this.#watchers) queueMicrotask(() => watcher.appended(from, to));
  }
}

function decodeCheckpoint({ seq, body }: { seq: number; body: string }): Checkpoint {
  const checkpoint = parseJsonOrUndefined(body);
  if (isPlainObject(checkpoint) && checkpoint.seq === seq) return checkpoint as Checkpoint;
  // The empty hash makes the verifier report the corruption.
  return { seq, hash: '' };
}

/** Inserts the checkpoint if `gate_head` meets the condition. */
function buildCheckpointInsert(checkpoint: Checkpoint, condition: Statement): Statement {
  const body = JSON.stringify(checkpoint);
  return sql`insert into gate_checkpoints (seq, digest, body)
    select ${checkpoint.seq}, ${computeFingerprint(body)}, ${body} from gate_head where ${condition}
    on conflict do nothing`;
}
