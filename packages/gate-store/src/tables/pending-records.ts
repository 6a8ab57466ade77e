import type { Changes, JsonObject } from '@guarded-agents/gate-core';
import { getIndexFields, listActivityIncrements } from '@guarded-agents/gate-core/internal';
import { defineInsert } from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { encodeKey } from '../schema/columns.ts';
import type { Tables } from '../schema/tables.ts';

const COLUMNS = { tenant_id: 'text', user_id: 'text', increments: 'text', body: 'text' } as const;

type EncodedRecord = Omit<Tables['gate_pending_records'], 'id'> & { readonly source: JsonObject };

export function encodeRecords(
  { records = [], requests }: Changes,
  cipher: BodyCipher,
): EncodedRecord[] {
  return records.map((source) => {
    const { tenantId, userId = '' } = getIndexFields(source);
    return {
      source,
      tenant_id: encodeKey(tenantId),
      user_id: encodeKey(userId),
      increments: JSON.stringify(listActivityIncrements({ records: [source], requests })),
      body: cipher.encryptBody(JSON.stringify(source)),
    };
  });
}

/** Makes a record durable. `RecordChainer` moves it into the chain afterwards. */
export const insertPendingRecord = defineInsert('gate_pending_records', COLUMNS);
