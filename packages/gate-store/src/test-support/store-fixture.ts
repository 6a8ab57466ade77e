import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { memoryStore, type Store } from '@guarded-agents/gate-core';
import pg from 'pg';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { openStore, type StoreOptions } from '../index.ts';
import { runOnPostgres, startPostgres, type TestPostgres } from './postgres.ts';

export const DATABASES = ['SQLite', 'PostgreSQL'] as const;
export const STORES = ['memory', ...DATABASES] as const;

/** One test's store location, which is deleted when the test ends. */
export interface StoreFixture {
  url: string;
  directory: string;
  open(options?: StoreOptions): Promise<Store>;
  /** Runs one statement on a separate connection. */
  sql(text: string): Promise<unknown[]>;
  /** Moves this process's clock and the server's. */
  advanceClock(milliseconds: number): Promise<void>;
  /** Holds the write lock until the returned function is called. */
  acquireLock(): Promise<() => Promise<unknown>>;
}

export const waitUntil = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 120_000, interval: 20 });

export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'gate-store-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

// It hides the built-in clock from connections to this one database.
const SHIFTED_CLOCK = `
  create table clock_shift as select 0::float8 as ms;
  create function public.clock_timestamp() returns timestamptz language sql as
    $$ select pg_catalog.clock_timestamp() + ms * interval '1 millisecond' from clock_shift $$;
  do $$ begin
    execute format('alter database %I set search_path = public, pg_catalog', current_database());
  end $$`;

/** Starts PostgreSQL for one test file. */
export function useStoreFixtures() {
  let server: TestPostgres;
  beforeAll(async () => void (server = await startPostgres({ fsync: false })));
  afterAll(() => server.remove());

  async function createFixture(kind: (typeof STORES)[number]): Promise<StoreFixture> {
    const directory = createTempDirectory();
    const onServer = kind === 'PostgreSQL';
    if (onServer) await server.start();
    const url = onServer ? await server.createDatabase() : join(directory, 'gate.db');
    if (onServer) await runOnPostgres(url, SHIFTED_CLOCK);
    const memory = memoryStore();
    const stores: Store[] = [];
    onTestFinished(() => void vi.useRealTimers());
    return {
      url,
      directory,
      async open(options) {
        const store = kind === 'memory' ? memory : await openStore(url, options);
        onTestFinished(async () => store.close());
        stores.push(store);
        return store;
      },
      async sql(text) {
        if (onServer) return runOnPostgres(url, text);
        const connection = new DatabaseSync(url, { timeout: 5000 });
        try {
          return connection.prepare(text).all();
        } finally {
          connection.close();
        }
      },
      async advanceClock(milliseconds) {
        if (onServer) await runOnPostgres(url, `update clock_shift set ms = ms + ${milliseconds}`);
        const now = Date.now() + milliseconds;
        vi.useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
        // Reading the head synchronizes `store.now()`. It fails for a closed store.
        await Promise.allSettled(stores.map(async (store) => store.log.head()));
      },
      async acquireLock() {
        if (!onServer) {
          const connection = new DatabaseSync(url, { timeout: 5000 });
          connection.exec('begin immediate');
          return async () => connection.close();
        }
        const client = new pg.Client(url);
        await client.connect();
        await client.query(`begin; select pg_advisory_xact_lock(${0x47415445}, 0)`);
        return () => client.end();
      },
    };
  }
  return { createFixture, server: () => server };
}
