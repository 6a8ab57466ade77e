import { sql } from 'kysely';
import type { Database } from '../databases/database.ts';
import { StoreError } from '../store-error.ts';
import { SCHEMA_VERSION, selectHead } from './head.ts';
import { buildVersion1 } from './version-1.ts';
import { buildVersion2 } from './version-2.ts';

const MIGRATION_TIMEOUT_MS = 3_600_000;

/** Entry N builds the statements from version N to N + 1. Released migrations never change. */
export const MIGRATIONS = [buildVersion1, buildVersion2];

/** Migrates the schema in one transaction. If processes race, only the first one migrates. */
export async function migrateSchema(database: Database, create: boolean): Promise<void> {
  const readVersion = async (): Promise<number> =>
    (await database.hasSchema()) ? (await selectHead(database)).version : 0;
  const version = await readVersion();
  if (version === 0 && !create) throw new StoreError(`There is no store at ${database.location}.`);
  await database.configureConnection();
  if (version === SCHEMA_VERSION) return;
  const statements = [
    ...MIGRATIONS.slice(version).flatMap((buildStatements) => buildStatements(database)),
    sql`update gate_head set version = ${SCHEMA_VERSION}`,
  ];
  try {
    await database.executeBatch(statements, { locks: 'all', timeoutMs: MIGRATION_TIMEOUT_MS });
  } catch (error) {
    // The statements fail and roll back if another process has already run them.
    if ((await readVersion()) !== SCHEMA_VERSION) throw error;
  }
}
