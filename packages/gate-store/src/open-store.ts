import { fileURLToPath } from 'node:url';
import type { Store } from '@guarded-agents/gate-core';
import type { Database } from './databases/database.ts';
import { openPostgres } from './databases/postgres.ts';
import { openSqlite } from './databases/sqlite.ts';
import { applyDataKey } from './encryption/encrypt-store.ts';
import { migrateSchema } from './schema/migrate.ts';
import { SqlStore } from './sql-store.ts';
import { StoreError, toStoreError } from './store-error.ts';
import { resolveDataKey, validateOptions, type StoreOptions } from './store-options.ts';
import { setRetention } from './maintenance/retention.ts';

/**
 * Opens a durable store, and creates or migrates its schema if necessary.
 *
 * @param url A file path (SQLite) or a `postgres://` URL. A remote server must support TLS unless
 *   the URL has `sslmode=disable`.
 * @param options Whether to create a missing store, the retention period and the data key.
 * @throws {ConfigError} If `url` is empty or an option is invalid.
 * @throws {StoreError} If the database cannot be opened, has a newer format version, or is encrypted
 *   with a key that was not given.
 */
export async function openStore(url: string, options: StoreOptions = {}): Promise<Store> {
  validateOptions(url, options);
  const { create = true, retentionDays } = options;
  const dataKey = resolveDataKey(options);
  let database: Database | undefined;
  try {
    database = await openDatabase(url, create);
    await migrateSchema(database, create);
    await database.installTemplates();
    await applyDataKey(database, dataKey, create);
    if (retentionDays !== undefined) await setRetention(database, retentionDays);
    return await SqlStore.open(database);
  } catch (error) {
    await database?.close();
    throw toStoreError(
      error,
      `The store${database ? ` at ${database.location}` : ''} cannot be opened`,
    );
  }
}

export async function openDatabase(input: string, create: boolean): Promise<Database> {
  const url = input.trim();
  if (/^postgres(ql)?:\/\//i.test(url)) return openPostgres(url);
  if (url.startsWith('file://')) return openSqlite(fileURLToPath(url), create);
  if (url === ':memory:') throw new StoreError('For a store in memory, use memoryStore().');
  // Treating a mistyped URL as a path would create a separate store per machine, with the password
  // in its file name.
  if (/^[a-z][a-z\d+.-]+:|:\/\/|^(host|dbname|user)=/i.test(url))
    throw new StoreError('A store is a file path or a postgres:// URL, and this is neither.');
  return openSqlite(url, create);
}
