import { isIPv4 } from 'node:net';
import {
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  sql,
  type RawBuilder,
} from 'kysely';
import type pg from 'pg';
import { BodyCipher } from '../encryption/body-cipher.ts';
import { StoreError, toStoreError } from '../store-error.ts';
import { ServerClock } from './clock.ts';
import {
  createQueries,
  createTimeoutError,
  DEFAULT_TIMEOUT_MS,
  IndeterminateCommitError,
  type BatchOptions,
  type ColumnTypes,
  type Database,
  type InputRow,
  type Queries,
  type Statement,
} from './database.ts';
import type { OperationGroup, TransactionResult } from './operations.ts';
import {
  isStatementError,
  PostgresConnection,
  type QueryOutcome,
  type SqlText,
} from './postgres-connection.ts';
import { formatTransactionSetup, getLockIds } from './postgres-locks.ts';
import { ProcessPresence } from './postgres-presence.ts';
import { buildProcedure, encodeGroups } from './postgres-procedure.ts';

// Reads on the same connection queue behind a batch that waits for a lock.
const MAX_LOCK_WAIT_MS = 1000;
/** The SQLSTATE codes `lock_not_available` and `deadlock_detected`. */
const LOCK_ERROR_CODES = ['55P03', '40P01'];
const BIGINT = 20;

const dialect = {
  createAdapter: () => new PostgresAdapter(),
  createQueryCompiler: () => new PostgresQueryCompiler(),
  createIntrospector: (queries: Queries) => new PostgresIntrospector(queries),
};

export async function openPostgres(url: string): Promise<Database> {
  const { default: driver } = await import('pg').catch((cause: NodeJS.ErrnoException) => {
    if (!cause.code?.endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new StoreError('This store needs its driver. Install it: npm install pg', { cause });
  });
  const types = new driver.TypeOverrides();
  // Only positions and counts are bigint. Amounts are text.
  types.setTypeParser(BIGINT, Number);
  const { host, ssl } = new driver.Client(url);
  const requiresTls = !ssl && !isLocalHost(host) && process.env.PGSSLMODE !== 'disable';
  return new PostgresDatabase(driver, {
    connectionString: url,
    // The URL's own `sslmode=disable` overrides this.
    ...(requiresTls && { ssl: true }),
    fallback_application_name: 'gate',
    connectionTimeoutMillis: DEFAULT_TIMEOUT_MS,
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: DEFAULT_TIMEOUT_MS,
    types,
  });
}

function isLocalHost(host: string): boolean {
  if (isIPv4(host)) return host.startsWith('127.');
  return host.startsWith('/') || ['localhost', '::1', '[::1]'].includes(host.toLowerCase());
}

class PostgresDatabase implements Database {
  location: string;
  cipher = new BodyCipher();
  readonly reader: Queries;
  readonly reportReader: Queries;
  readonly presence = new ProcessPresence();
  readonly clock = new ServerClock();
  readonly keyType = sql`text collate "C"`;
  readonly positionType = sql`bigint`;
  readonly serialType = sql`bigint generated always as identity`;
  readonly compactTable = sql``;
  readonly startedAt = sql<number>`(extract(epoch from pg_postmaster_start_time()) * 1000)::float8`;
  readonly #connection: PostgresConnection;
  readonly #reportConnection: PostgresConnection;
  readonly #procedure: { name: string; definition: string };

  constructor(driver: typeof pg, config: pg.ClientConfig) {
    const createClient = (): pg.Client => new driver.Client(config);
    const { host, port, database } = createClient();
    this.location = `postgres://${encodeURIComponent(host)}:${port}/${encodeURIComponent(database ?? '')}`;
    this.#connection = new PostgresConnection(createClient);
    this.#reportConnection = new PostgresConnection(createClient);
    this.reader = this.#createReader(this.#connection);
    this.reportReader = this.#createReader(this.#reportConnection);
    this.#procedure = buildProcedure(this);
  }

  now(): RawBuilder<number> {
    return sql`floor(extract(epoch from clock_timestamp()) * 1000)::float8`;
  }

  selectRows<Types extends ColumnTypes>(
    types: Types,
    rows: readonly InputRow<Types>[],
  ): RawBuilder<unknown> {
    const arrays = Object.entries(types).map(
      ([name, type]) => sql`${rows.map((row) => row[name])}::${sql.raw(type)}[]`,
    );
    return sql`unnest(${sql.join(arrays)}) input (${sql.raw(Object.keys(types).join())})`;
  }

  expandJsonArray(text: RawBuilder<unknown>): RawBuilder<unknown> {
    return sql`json_array_elements(${text}::json)`;
  }

  addDecimals(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<string> {
    return sql`((${first})::numeric + (${second})::numeric)::text`;
  }

  isGreaterDecimal(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<boolean> {
    return sql`(${first})::numeric > (${second})::numeric`;
  }

  referenceWithoutIndex(column: string): RawBuilder<string | number> {
    return sql.ref(column);
  }

  async hasSchema(): Promise<boolean> {
    const found = await sql`
      select 1 from pg_tables where tablename = 'gate_head' and schemaname = any(current_schemas(false))
    `.execute(this.reader);
    return found.rows.length > 0;
  }

  async configureConnection(): Promise<void> {
    const { encoding, schema } = await this.reader
      .selectNoFrom([
        sql<string>`current_setting('server_encoding')`.as('encoding'),
        sql<string | null>`current_schema()`.as('schema'),
      ])
      .executeTakeFirstOrThrow();
    if (schema && schema !== 'public') this.location += `#${encodeURIComponent(schema)}`;
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII')
      throw new StoreError(`The database's encoding is ${encoding}. The store needs UTF8.`);
  }

  async installTemplates(): Promise<void> {
    const { name, definition } = this.#procedure;
    const found = await sql`select 1 where to_regproc(${name}) is not null`.execute(this.reader);
    if (found.rows.length === 0) await this.executeBatch([sql.raw(definition)], { locks: 'all' });
  }

  async executeBatch(
    statements: readonly Statement[],
    options: BatchOptions = {},
  ): Promise<unknown[][]> {
    const compiled = statements.map((statement) => statement.compile(this.reader));
    const lockIds = getLockIds(options.locks);
    const lockArray = `${lockIds ? `'{${lockIds.join()}}'` : 'null'}::integer[]`;
    // After an error, the server skips the other statements and rolls back at `commit`.
    const results = await this.#runTransaction(options, (lockTimeoutMs) => {
      const setup = formatTransactionSetup('select', lockArray, String(lockTimeoutMs));
      return [
        { sql: `begin isolation level read committed; ${setup}`, parameters: [] },
        ...compiled,
        { sql: 'commit', parameters: [] },
      ];
    });
    return results.slice(1, -1);
  }

  async executeGroups(
    groups: readonly OperationGroup[],
    options: BatchOptions = {},
  ): Promise<TransactionResult> {
    const text = `call ${this.#procedure.name}($1, $2, $3)`;
    const parameters = [encodeGroups(groups), getLockIds(options.locks)];
    const [rows] = await this.#runTransaction(options, (lockTimeoutMs) => [
      { sql: text, parameters: [...parameters, lockTimeoutMs] },
    ]);
    const [{ _now: now, _results: results }] = rows as [{ _now: number; _results: string[] }];
    return { now, results };
  }

  /** PostgreSQL's autovacuum reclaims the space. */
  async reclaimSpace(): Promise<void> {}

  async close(): Promise<void> {
    await Promise.all([this.#connection.close(), this.#reportConnection.close()]);
  }

  /** Sends the queries again after each lock timeout, until the deadline. */
  async #runTransaction(
    { deadline = Date.now() + DEFAULT_TIMEOUT_MS, timeoutMs }: BatchOptions,
    buildQueries: (lockTimeoutMs: number) => SqlText[],
  ): Promise<unknown[][]> {
    for (;;) {
      const lockTimeoutMs = Math.ceil(Math.min(deadline - Date.now(), MAX_LOCK_WAIT_MS));
      if (lockTimeoutMs <= 0) throw createTimeoutError();
      const queries = buildQueries(lockTimeoutMs);
      const outcomes = await this.#sendQueries(this.#connection, queries, timeoutMs);
      const failure = outcomes.find((outcome) => outcome.status === 'rejected');
      if (!failure) return outcomes.map(getRows);
      const cause = failure.reason as pg.DatabaseError;
      if (!isStatementError(cause))
        throw new IndeterminateCommitError(this.#toStoreError(cause).message, { cause });
      if (!LOCK_ERROR_CODES.includes(cause.code ?? '')) throw this.#toStoreError(cause);
    }
  }

  #createReader(connection: PostgresConnection): Queries {
    return createQueries(dialect, async (text, parameters) => {
      for (let attemptCount = 1; ; attemptCount++) {
        const [outcome] = await this.#sendQueries(connection, [{ sql: text, parameters }]);
        if (outcome?.status === 'fulfilled') return getRows(outcome);
        // The connection may have been stale, as after a server restart.
        if (attemptCount > 1 || !isDisconnection(outcome?.reason))
          throw this.#toStoreError(outcome?.reason);
      }
    });
  }

  #sendQueries(
    connection: PostgresConnection,
    queries: readonly SqlText[],
    timeoutMs?: number,
  ): Promise<QueryOutcome[]> {
    return connection.sendQueries(queries, timeoutMs).catch((error: unknown) => {
      throw this.#toStoreError(error);
    });
  }

  #toStoreError(error: unknown): StoreError {
    if (!(error as Error).message?.includes('does not support SSL'))
      return toStoreError(error, `The store at ${this.location} failed`);
    return new StoreError(
      `The server at ${this.location} does not support TLS. Enable TLS on the server, or add sslmode=disable to the URL to connect without encryption.`,
      { cause: error },
    );
  }
}

const getRows = (outcome: QueryOutcome): unknown[] =>
  outcome.status === 'fulfilled' ? outcome.value.rows : [];

function isDisconnection(error: unknown): boolean {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return (
    /^(57P0|ECONNRESET|EPIPE)/.test(code) || /^Connection terminated|not queryable/.test(message)
  );
}
