import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { readHead, selectHead } from '../schema/head.ts';
import { BodyCipher, ENCRYPTED_PREFIX } from './body-cipher.ts';

const ROWS_PER_STEP = 200;

/** The tables whose `body` is encrypted, each with its primary key. */
const ENCRYPTED_TABLES = {
  gate_user_keys: ['id'],
  gate_pending_records: ['id'],
  gate_requests: ['id'],
  gate_request_changes: ['position'],
  gate_runs: ['id'],
  gate_documents: ['id'],
  gate_facts: ['conversation_id', 'stage', 'start'],
};

/**
 * Checks the data key against the store's. A store that has none adopts it if `canAdopt` is set,
 * and its rows are then encrypted. An interrupted encryption continues at the next open.
 */
export async function applyDataKey(
  database: Database,
  key: Buffer | undefined,
  canAdopt: boolean,
): Promise<void> {
  const cipher = new BodyCipher(key);
  const isEncrypted = (await selectHead(database)).data_key_id !== '';
  if (isEncrypted || canAdopt) database.cipher = cipher;
  if (key && canAdopt && !isEncrypted)
    await database.executeBatch(
      [sql`update gate_head set data_key_id = ${cipher.keyId} where data_key_id = ''`],
      { locks: 'all' },
    );
  const head = await readHead(database);
  if (!canAdopt || head.data_key_id === '' || head.encrypted_at !== null) return;
  for (const [table, keyColumns] of Object.entries(ENCRYPTED_TABLES))
    await encryptTable(database, table, keyColumns);
  await database.executeBatch([sql`update gate_head set encrypted_at = ${database.now()}`]);
  await database.reclaimSpace();
}

async function encryptTable(database: Database, name: string, keyColumns: string[]): Promise<void> {
  type Row = Record<string, unknown> & { body: string };
  const table = sql.table(name);
  const key = sql.join(keyColumns.map((column) => sql.ref(column)));
  const getKeyValues = (row: Row) => sql.join(keyColumns.map((column) => row[column]));
  for (let last: Row | undefined; ;) {
    const { rows } = await sql<Row>`
      select ${key}, body from ${table}
      where body not like ${`${ENCRYPTED_PREFIX}%`}
        ${last ? sql`and (${key}) > (${getKeyValues(last)})` : sql``}
      order by ${key} limit ${ROWS_PER_STEP}`.execute(database.reader);
    last = rows.at(-1);
    if (!last) return;
    // A row that another process has rewritten in the meantime is already encrypted.
    const updates = rows.map(
      (row) => sql`
        update ${table} set body = ${database.cipher.encryptBody(row.body)}
        where (${key}) = (${getKeyValues(row)}) and body = ${row.body}`,
    );
    await database.executeBatch(updates, { locks: 'all' });
  }
}
