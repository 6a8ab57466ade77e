import type { ActivityIncrement, ChainLink, JsonObject } from '@guarded-agents/gate-core';
import {
  createDamageRecord,
  getIndexFields,
  parseJsonOrUndefined,
} from '@guarded-agents/gate-core/internal';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { readHead } from '../schema/head.ts';
import type { Tables } from '../schema/tables.ts';
import type { UnchainedRecord } from './append-links.ts';
import { isReadableKey } from './user-keys.ts';

const MAX_PAGE_ROWS = 1000;
/** A page's last row may exceed it. */
const MAX_PAGE_BYTES = 4_000_000;

type PendingRow = Tables['gate_pending_records'] & {
  readonly key_id: string | null;
  readonly key_body: string;
};

export interface PendingPage {
  readonly head: ChainLink;
  /** The oldest rows. */
  readonly rows: readonly PendingRow[];
  /** The id of the newest pending row, or `-Infinity`. */
  readonly maxId: number;
}

/** One statement, so that the head, the records and their keys come from one snapshot. */
export async function readPendingPage(database: Database): Promise<PendingPage> {
  // Without `limit 1`, PostgreSQL may expect hundreds of heads, and JIT-compile each execution.
  const { rows } = await sql<PendingRow & ChainLink & { max_id: number | null }>`
    select head.seq, head.hash, pending.*, user_key.id as key_id, user_key.body as key_body,
      (select max(id) from gate_pending_records) as max_id
    from (select seq, hash from gate_head limit 1) head
    left join (
      select *, sum(octet_length(body)) over (order by id) - octet_length(body) as byte_offset
      from gate_pending_records order by id limit ${sql.lit(MAX_PAGE_ROWS)}
    ) pending on pending.byte_offset < ${sql.lit(MAX_PAGE_BYTES)}
    left join gate_user_keys user_key
      on user_key.tenant_id = pending.tenant_id and user_key.user_id = pending.user_id
    order by pending.id`.execute(database.reader);
  const { seq, hash } = rows[0] ?? (await readHead(database));
  const maxId = rows[0]?.max_id ?? null;
  return { head: { seq, hash }, rows: maxId === null ? [] : rows, maxId: maxId ?? -Infinity };
}

/**
 * Damage must not stop the chain. An unreadable row becomes a record of the type `damaged`, and an
 * unreadable user key is replaced. Verification reports both. A process with the wrong data key
 * can read no row, but cannot append either.
 */
export function decodePendingRow({ cipher, clock }: Database, row: PendingRow): UnchainedRecord {
  const { tenant_id, user_id, key_id: id, key_body: body } = row;
  try {
    const text = cipher.decryptBody(row.body);
    // Throws unless the text is a record.
    getIndexFields(JSON.parse(text) as JsonObject);
    // They only feed the totals of `log.activity`, so damage to them must not cost the record.
    const parsed = parseJsonOrUndefined(row.increments);
    const increments = Array.isArray(parsed) ? (parsed as ActivityIncrement[]) : [];
    const key = id !== null && isReadableKey(cipher, body) ? { id, body } : undefined;
    return { tenant_id, user_id, text, increments, key };
  } catch {
    const text = JSON.stringify(createDamageRecord(tenant_id, clock.getTime()));
    return { tenant_id, user_id, text, increments: [] };
  }
}
