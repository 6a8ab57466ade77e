import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { defineExpression, defineInsert, overwriteColumns } from '../databases/operations.ts';
import { buildWritableCondition, readHead } from '../schema/head.ts';
import { readRequestPosition } from '../tables/requests.ts';
import { listLockKeys, listOperations, type Write } from './write.ts';

/** Identifies one batch of one open store. `sequence` grows with each batch. */
export interface CommitMarker {
  readonly id: string;
  readonly sequence: number;
}

export interface BatchResult {
  /** A write whose entry is not a `CommitResult` had no effect, and may be sent again. */
  readonly results: readonly string[];
  /** The change log's position, if a write has requests. */
  readonly requestPosition?: number;
}

const MARKER_COLUMNS = { id: 'text', sequence: 'bigint' } as const;

const checkWriter = defineExpression(
  'check writer',
  { ...MARKER_COLUMNS, key_id: 'text', deadline: 'double precision' },
  (database) => sql`case
    when not exists (select 1 from gate_head
      where ${buildWritableCondition(database, sql`:key_id`)}) then 'unwritable'
    when (select sequence from gate_commits where id = :id) >= :sequence then 'cancelled'
    when :now > :deadline then 'timeout' end`,
);

/** Stores the results of the groups before it, unless this batch's are already stored. */
const insertMarker = defineInsert('gate_commits', MARKER_COLUMNS, {
  computed: { written_at: ':now', results: ':results' },
  onConflict: `${overwriteColumns(['sequence', 'written_at', 'results'])}
    where gate_commits.sequence < excluded.sequence`,
});

const readMarkerResults = defineExpression(
  'read results',
  { id: 'text' },
  () => sql`(select results from gate_commits where id = :id)`,
);

/**
 * Commits each write whose conditions hold, in order, in one transaction and one round trip.
 *
 * @param deadline By `Date.now()`. A later commit would consume a budget for a caller that is gone.
 */
export async function sendWrites(
  database: Database,
  writes: readonly Write[],
  marker: CommitMarker,
  deadline: number,
): Promise<BatchResult> {
  const { clock, cipher } = database;
  const writerCheck = checkWriter({
    ...marker,
    key_id: cipher.keyId,
    deadline: clock.getTime() + deadline - Date.now(),
  });
  const hasRequests = writes.some(({ requests }) => requests.length > 0);
  const groups = [
    ...writes.map((write) => [writerCheck, ...listOperations(database, write)]),
    [insertMarker(marker), ...(hasRequests ? [readRequestPosition({})] : [])],
  ];
  const locks = [`writer ${marker.id}`, ...writes.flatMap(listLockKeys)];
  const sentAt = performance.now();
  const { now, results } = await database.executeGroups(groups, { locks, deadline });
  clock.recordSample(now, sentAt);
  if (results.includes('unwritable')) await readHead(database);
  return { results, requestPosition: hasRequests ? Number(results.at(-1)) : undefined };
}

/**
 * Reads the results of a batch whose response was lost. They are final: if the batch reaches the
 * server later, it finds a marker with no results, and has no effect.
 */
export async function resolveCommit(
  database: Database,
  marker: CommitMarker,
  deadline: number,
): Promise<BatchResult> {
  const { results } = await database.executeGroups(
    [[insertMarker(marker), readMarkerResults(marker)]],
    { locks: [`writer ${marker.id}`], deadline },
  );
  return { results: results.flatMap((stored) => stored.split(',')) };
}
