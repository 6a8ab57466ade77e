import type { Changes, DocumentQuery, StoredDocument } from '@guarded-agents/gate-core';
import { computeFingerprint } from '@guarded-agents/gate-core/internal';
import { sql, type RawBuilder } from 'kysely';
import type { Database } from '../databases/database.ts';
import {
  defineDelete,
  defineEqualityCheck,
  defineInsert,
  overwriteColumns,
  type Operation,
} from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { clampToSafeRange, encodeKey, encodeOptionalKey, getPageSize } from '../schema/columns.ts';
import type { Tables } from '../schema/tables.ts';

const COLUMNS = {
  id: 'text',
  revision: 'double precision',
  tenant_id: 'text',
  user_id: 'text',
  namespace: 'text',
  key: 'text',
  expires_at: 'double precision',
  body: 'text',
} as const;

export interface EncodedDocument {
  readonly row: Tables['gate_documents'];
  readonly isDeleted: boolean;
}

const isLive = (now: RawBuilder<number>): RawBuilder<boolean> =>
  sql`(expires_at is null or expires_at > ${now})`;

export const getDocumentId = ({
  namespace,
  key,
}: Pick<StoredDocument, 'namespace' | 'key'>): string => computeFingerprint([namespace, key]);

export function encodeDocuments(
  { documents = [] }: Changes,
  cipher: BodyCipher,
): EncodedDocument[] {
  return documents.map((document) => ({
    isDeleted: document.value === undefined,
    row: {
      id: getDocumentId(document),
      revision: clampToSafeRange(document.revision),
      tenant_id: encodeOptionalKey(document.tenantId),
      user_id: encodeOptionalKey(document.userId),
      namespace: encodeKey(document.namespace),
      key: encodeKey(document.key),
      expires_at: document.expiresAt === undefined ? null : clampToSafeRange(document.expiresAt),
      body: cipher.encryptBody(JSON.stringify(document)),
    },
  }));
}

export const checkDocumentRevision = defineEqualityCheck(
  'check document',
  sql`select revision from gate_documents where id = :id and ${isLive(sql`:now`)}`,
);
const deleteDocument = defineDelete('gate_documents');
const upsertDocument = defineInsert('gate_documents', COLUMNS, {
  onConflict: overwriteColumns(Object.keys(COLUMNS)),
});

export const createDocumentStatement = ({ row, isDeleted }: EncodedDocument): Operation =>
  isDeleted ? deleteDocument(row) : upsertDocument(row);

export async function findDocuments(
  database: Database,
  { namespace, key, after, limit }: DocumentQuery,
): Promise<StoredDocument[]> {
  let builder = database.reader
    .selectFrom('gate_documents')
    .select('body')
    .where('namespace', '=', encodeKey(namespace));
  const keys = key === undefined ? undefined : [key].flat().map((item) => encodeKey(item));
  if (keys?.length === 0) return [];
  if (keys) builder = builder.where('key', 'in', keys);
  if (after !== undefined) builder = builder.where('key', '>', encodeKey(after));
  const rows = await builder
    .where(isLive(database.now()))
    .orderBy('key')
    .limit(getPageSize(limit))
    .execute();
  return rows.map((row) => database.cipher.parseBody<StoredDocument>(row));
}
