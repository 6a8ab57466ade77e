import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../databases/database.ts';
import { StoreError } from '../store-error.ts';
import type { Head } from './tables.ts';

export const SCHEMA_VERSION = 2;

export type HeadWithTime = Head & { readonly now: number };

/** Reads the head of any supported format version, and synchronizes the clock. */
export async function selectHead(database: Database): Promise<HeadWithTime> {
  const sentAt = performance.now();
  const [head] = await database.reader
    .selectFrom('gate_head')
    .selectAll()
    .select(database.now().as('now'))
    .execute();
  if (!head)
    throw new StoreError(`The store at ${database.location} is damaged: gate_head is empty.`);
  if (head.version > SCHEMA_VERSION) {
    throw new StoreError(
      `The store at ${database.location} has format version ${head.version}, and this release reads up to ${SCHEMA_VERSION}. Upgrade @guarded-agents/gate-store.`,
    );
  }
  database.clock.recordSample(head.now, sentAt);
  return head;
}

/** As `selectHead`, and throws unless this process has the store's data key. */
export async function readHead(database: Database): Promise<HeadWithTime> {
  const head = await selectHead(database);
  const { location, cipher } = database;
  if (head.data_key_id === cipher.keyId) return head;
  throw new StoreError(
    cipher.keyId === ''
      ? `The store at ${location} is encrypted, and GATE_DATA_KEY is not set.`
      : `GATE_DATA_KEY (or options.dataKey) is not the key that the store at ${location} is encrypted with.`,
  );
}

/** A condition on `gate_head` that holds while this process may write. Otherwise `readHead` throws. */
export function buildWritableCondition(
  { cipher }: Database,
  keyId: RawBuilder<unknown> = sql.val(cipher.keyId),
): RawBuilder<boolean> {
  return sql`version <= ${sql.lit(SCHEMA_VERSION)} and data_key_id = ${keyId}`;
}
