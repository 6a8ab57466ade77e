import type { ActivityIncrement, ChainLink, JsonObject } from '@guarded-agents/gate-core';
import {
  computeFingerprint,
  createNextLink,
  hasErasableFields,
} from '@guarded-agents/gate-core/internal';
import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineExpression,
  defineInsert,
  defineStatement,
  overwriteColumns,
  type Operation,
} from '../databases/operations.ts';
import { encodeKey } from '../schema/columns.ts';
import { buildWritableCondition } from '../schema/head.ts';
import type { Tables } from '../schema/tables.ts';
import { getRecordColumns } from '../tables/records.ts';
import { createUserKey, encryptRecord, type UserKey } from './user-keys.ts';

const RECORD_COLUMNS = {
  seq: 'bigint',
  previous: 'text',
  hash: 'text',
  at: 'double precision',
  tenant_id: 'text',
  user_id: 'text',
  type: 'text',
  tool_name: 'text',
  decision: 'text',
  run_id: 'text',
  key_id: 'text',
  ciphertext: 'text',
  body: 'text',
} as const;
const KEY_COLUMNS = {
  id: 'text',
  tenant_id: 'text',
  user_id: 'text',
  last_seq: 'bigint',
  body: 'text',
} as const;
const ACTIVITY_COLUMNS = {
  tenant_id: 'text',
  series: 'text',
  hour: 'double precision',
  digest: 'text',
  labels: 'text',
  count: 'bigint',
} as const;

const checkHead = defineExpression(
  'check head',
  { seq: 'bigint', key_id: 'text' },
  (database) => sql`case when not exists (select 1 from gate_head
    where seq = :seq and ${buildWritableCondition(database, sql`:key_id`)}) then 'conflict' end`,
);
const upsertUserKey = defineInsert('gate_user_keys', KEY_COLUMNS, {
  onConflict: overwriteColumns(['id', 'body', 'last_seq'], 'tenant_id, user_id'),
});
const insertRecord = defineInsert('gate_records', RECORD_COLUMNS);
const addActivity = defineInsert('gate_activity', ACTIVITY_COLUMNS, {
  onConflict: `(tenant_id, series, hour, digest)
    do update set count = gate_activity.count + excluded.count`,
});
const updateHead = defineStatement(
  'update head',
  { seq: 'bigint', hash: 'text' },
  () => sql`update gate_head set seq = :seq, hash = :hash`,
);

export interface UnchainedRecord extends Pick<Tables['gate_user_keys'], 'tenant_id' | 'user_id'> {
  readonly text: string;
  readonly increments: readonly ActivityIncrement[];
  /** The owner's key, if one was stored when the head was read. */
  readonly key?: UserKey;
}

/**
 * Appends records after `head` in one round trip, together with `otherOperations`.
 *
 * @returns The new head, or `undefined` if another process has appended first.
 */
export async function appendLinks(
  database: Database,
  head: ChainLink,
  records: readonly UnchainedRecord[],
  otherOperations: readonly Operation[],
): Promise<ChainLink | undefined> {
  const { rows, keys } = createRows(database, head, records);
  const { seq, hash } = rows.at(-1) ?? head;
  const operations = [
    checkHead({ seq: head.seq, key_id: database.cipher.keyId }),
    ...keys.map(upsertUserKey),
    ...rows.map(insertRecord),
    ...sumIncrements(records).map(addActivity),
    ...otherOperations,
    updateHead({ seq, hash }),
  ];
  const { results } = await database.executeGroups([operations], { locks: ['chain'] });
  return results[0] === 'committed' ? { seq, hash } : undefined;
}

function createRows({ cipher }: Database, head: ChainLink, records: readonly UnchainedRecord[]) {
  const rows: Tables['gate_records'][] = [];
  const keys = new Map<string, Tables['gate_user_keys']>();
  for (const { text, tenant_id, user_id, key: storedKey } of records) {
    const fields = JSON.parse(text) as JsonObject;
    const key = hasErasableFields(fields)
      ? keys.getOrInsertComputed(JSON.stringify([tenant_id, user_id]), () => ({
          ...(storedKey ?? createUserKey(cipher)),
          tenant_id,
          user_id,
          last_seq: 0,
        }))
      : undefined;
    const stored = key ? encryptRecord(cipher, key, text) : { body: text, ciphertext: null };
    const { seq, previous, hash } = createNextLink(rows.at(-1) ?? head, stored.body);
    const keyId = key?.id ?? null;
    if (key) key.last_seq = seq;
    rows.push({
      seq,
      previous,
      hash,
      key_id: keyId,
      ...stored,
      ...getRecordColumns(fields, keyId),
    });
  }
  return { rows, keys: [...keys.values()] };
}

function sumIncrements(records: readonly UnchainedRecord[]): Tables['gate_activity'][] {
  const counts = new Map<string, Tables['gate_activity']>();
  for (const { tenantId, series, hour, labels } of records.flatMap((record) => record.increments))
    counts.getOrInsertComputed(`${series}${hour}${labels}${tenantId}`, () => ({
      tenant_id: encodeKey(tenantId),
      series,
      hour,
      digest: computeFingerprint(labels),
      labels,
      count: 0,
    })).count++;
  return [...counts.values()];
}
