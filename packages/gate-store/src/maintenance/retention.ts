import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { clampToSafeRange } from '../schema/columns.ts';
import { readHead, type HeadWithTime } from '../schema/head.ts';
import { createJournalDeletion, deleteAll, PRUNED_RECORDS, createRowDeletion } from './deletion.ts';

const DAY_MS = 86_400_000;
const SWEEP_EVERY_MS = 3_600_000;

const getCutoff = ({ now, retention_ms }: HeadWithTime): number => now - retention_ms;

const RETENTION_DELETIONS = [
  createRowDeletion(
    'gate_runs',
    (head) => sql`status = 'resumed' and updated_at < ${getCutoff(head)}`,
  ),
  createRowDeletion(
    'gate_requests',
    (head) => sql`status <> 'pending' and updated_at < ${getCutoff(head)}
      and not exists (select 1 from gate_run_requests where request_id = gate_requests.id)`,
  ),
  createRowDeletion(
    'gate_conversations',
    (head) => sql`body is null and used_at < ${getCutoff(head)}`,
  ),
  createJournalDeletion(
    (head) => sql`used_at < ${getCutoff(head)}
      and not exists (select 1 from gate_runs where conversation_id = gate_conversations.id)`,
  ),
  // Amounts outlast their window, so that a policy which widens it still counts them.
  createRowDeletion(
    'gate_counter_marks',
    (head) => sql`expires_at < ${getCutoff(head)}`,
    sql`counter_id, at`,
  ),
  createRowDeletion('gate_counters', (head) => sql`empty_at < ${getCutoff(head)}`),
  createRowDeletion('gate_documents', ({ now }) => sql`expires_at < ${now}`),
  createRowDeletion(
    'gate_commits',
    (head) => sql`written_at < ${Math.min(getCutoff(head), head.now - DAY_MS)}`,
  ),
  PRUNED_RECORDS,
  createRowDeletion('gate_user_keys', (head) => sql`last_seq <= ${head.pruned_through}`),
];

export async function setRetention(database: Database, days: number): Promise<void> {
  const retention_ms = clampToSafeRange(days * DAY_MS);
  if ((await readHead(database)).retention_ms === retention_ms) return;
  await database.executeBatch([sql`update gate_head set retention_ms = ${retention_ms}`]);
}

/** Deletes rows past their retention period, unless a process did so in the last hour. */
export async function deleteExpiredRows(database: Database): Promise<void> {
  const { now, swept_at } = await readHead(database);
  if (Math.abs(now - swept_at) < SWEEP_EVERY_MS) return;
  for (const deletion of RETENTION_DELETIONS)
    await deleteAll(database, deletion, { background: true });
  await database.executeBatch([sql`update gate_head set swept_at = ${now}`]);
  await database.reclaimSpace();
}
