import { setTimeout as sleep } from 'node:timers/promises';
import type { DeletionOptions } from '@guarded-agents/gate-core';
import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../databases/database.ts';
import { readHead, type HeadWithTime } from '../schema/head.ts';
import type { Tables } from '../schema/tables.ts';

export const ROWS_PER_STEP = 500;
// Long enough for a process that waits for SQLite's lock to try again.
const PAUSE_MS = 4;

/** Deletes one chunk of rows, and returns the row count. */
export type Deletion = (database: Database, head: HeadWithTime) => Promise<number>;

type Condition = (head: HeadWithTime) => RawBuilder<unknown>;

export function createRowDeletion(
  table: keyof Tables,
  condition: Condition,
  key = sql`id`,
): Deletion {
  return async (database, head) => {
    const matches = sql`select ${key} from ${sql.table(table)} where ${condition(head)}`;
    // The lock makes every writer wait, so it is taken only if there is something to delete.
    if ((await sql`${matches} limit 1`.execute(database.reader)).rows.length === 0) return 0;
    const statement = sql`delete from ${sql.table(table)}
      where (${key}) in (${matches} limit ${ROWS_PER_STEP}) returning 1`;
    return (await database.executeBatch([statement], { locks: 'all' })).flat().length;
  };
}

/**
 * Deletes the facts and keeps the length as a tombstone. If the length restarted at zero, it could
 * match a cached length, and that process would keep deleted facts and miss new ones.
 */
export function createJournalDeletion(condition: Condition): Deletion {
  return async (database, head) => {
    const matches = sql<{ id: string }>`
      select id from gate_conversations where body is not null and ${condition(head)}`;
    const { rows } = await sql<{ id: string }>`${matches} limit ${ROWS_PER_STEP}`.execute(
      database.reader,
    );
    if (rows.length === 0) return 0;
    const ids = sql`${matches} and id in (${sql.join(rows.map(({ id }) => id))})`;
    const results = await database.executeBatch(
      [
        sql`delete from gate_facts where conversation_id in (${ids})`,
        sql`delete from gate_stages where conversation_id in (${ids})`,
        sql`update gate_conversations
          set tenant_id = null, user_id = null, body = null, used_at = ${head.now}
          where id in (${ids}) returning 1`,
      ],
      { locks: 'all' },
    );
    return results.flat().length;
  };
}

export const PRUNED_RECORDS = createRowDeletion(
  'gate_records',
  (head) => sql`seq <= ${head.pruned_through}`,
  sql`seq`,
);

/**
 * Uses short transactions, so that admissions can interleave. With `background`, it does not keep
 * the process alive.
 */
export async function deleteAll(
  database: Database,
  deletion: Deletion,
  { background, signal, onDeleted }: DeletionOptions & { background?: boolean } = {},
): Promise<number> {
  for (let total = 0; ;) {
    const count = await deletion(database, await readHead(database));
    total += count;
    onDeleted?.(total);
    if (count < ROWS_PER_STEP || signal?.aborted) return total;
    await sleep(PAUSE_MS, undefined, { ref: !background });
  }
}
