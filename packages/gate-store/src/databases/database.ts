import {
  DummyDriver,
  Kysely,
  type DatabaseConnection,
  type Dialect,
  type Expression,
  type RawBuilder,
} from 'kysely';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import type { Tables } from '../schema/tables.ts';
import { StoreError } from '../store-error.ts';
import type { Clock } from './clock.ts';
import type { OperationGroup, TransactionResult } from './operations.ts';

export type Queries = Kysely<Tables>;
export type Statement = RawBuilder<unknown>;

export type ColumnTypes = Readonly<Record<string, 'text' | 'bigint' | 'double precision'>>;
export type InputRow<Types extends ColumnTypes> = {
  readonly [Name in keyof Types]: string | number | null;
};

export interface BatchOptions {
  /** The names of the locks to hold during the transaction. `all` excludes every other batch. */
  readonly locks?: readonly string[] | 'all';
  /** Until when to wait for the locks, by `Date.now()`. */
  readonly deadline?: number;
  /** How long the statements may take. */
  readonly timeoutMs?: number;
}

/** The timeout for an operation whose caller gives no deadline. */
export const DEFAULT_TIMEOUT_MS = 10_000;

/** The operations that differ between SQLite and PostgreSQL. */
export interface Database {
  /** The path or URL, without a password. */
  readonly location: string;
  /** Each statement sees what was committed before it. */
  readonly reader: Queries;
  /** As `reader`, for searches and reports, which must not delay decisions. */
  readonly reportReader: Queries;
  readonly presence: Presence;
  /** Synchronized by each write and each `readHead`. */
  readonly clock: Clock;
  /** Set when the store opens. */
  cipher: BodyCipher;
  /**
   * Runs one durable transaction in one round trip, and returns the rows of each statement. No
   * statement can depend on another's response, so no lock is held across the network.
   */
  executeBatch(statements: readonly Statement[], options?: BatchOptions): Promise<unknown[][]>;
  /** As `executeBatch`, for frequent or conditional writes. */
  executeGroups(
    groups: readonly OperationGroup[],
    options?: BatchOptions,
  ): Promise<TransactionResult>;
  /** Called after the schema is migrated, and before `executeGroups`. */
  installTemplates(): Promise<void>;
  /** A table named `input` that has these rows, in order. Its SQL does not depend on their number. */
  selectRows<Types extends ColumnTypes>(
    types: Types,
    rows: readonly InputRow<Types>[],
  ): RawBuilder<unknown>;
  /** A table whose column `value` has the elements of the array in JSON text. */
  expandJsonArray(text: RawBuilder<unknown>): RawBuilder<unknown>;
  /** Exact arithmetic on integers of any size, which are stored as decimal text. */
  addDecimals(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<string>;
  isGreaterDecimal(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<boolean>;
  /** When the server started, on its clock. */
  readonly startedAt: RawBuilder<number>;
  /** The clock that all processes share, in milliseconds since the epoch. */
  now(): RawBuilder<number>;
  /** References the column in a form for which the query planner uses no index. */
  referenceWithoutIndex(column: string): Expression<string | number>;
  /** The type of a text column that is compared byte by byte. */
  readonly keyType: RawBuilder<unknown>;
  /** The type of a 64-bit primary key. */
  readonly positionType: RawBuilder<unknown>;
  /** The type of a 64-bit primary key that the database assigns in increasing order. */
  readonly serialType: RawBuilder<unknown>;
  /** Table options for a table of small rows. */
  readonly compactTable: RawBuilder<unknown>;
  hasSchema(): Promise<boolean>;
  /** Called after the schema version is known to be supported. */
  configureConnection(): Promise<void>;
  /** Removes deleted rows from the write-ahead log, and the lock files of exited processes. */
  reclaimSpace(): Promise<void>;
  close(): Promise<void>;
}

export type HolderState = 'alive' | 'dead' | 'unknown';

/** Detects whether the process that admitted a call is alive, where the operating system knows. */
export interface Presence {
  /** Identifies this store instance in the rows of its open calls. */
  readonly holder: string;
  registerHolder(): void;
  probeHolder(holder: string): HolderState;
}

/** A batch was not run, because its deadline passed while another transaction held a lock. */
export class LockTimeoutError extends StoreError {}

/** The connection failed after a batch was sent, so it may or may not have committed. */
export class IndeterminateCommitError extends StoreError {}

export const createTimeoutError = (): StoreError =>
  new LockTimeoutError('The store operation timed out. Another process may hold a lock.');

export const createClosedError = (): StoreError => new StoreError('The store is closed.');

type SqlDialect = Omit<Dialect, 'createDriver'>;

/** Uses Kysely only to compile SQL. The caller manages connections and transactions. */
export function createQueries(
  dialect: SqlDialect,
  run: (text: string, parameters: readonly unknown[]) => Promise<unknown[]>,
): Queries {
  const connection = {
    executeQuery: async ({ sql, parameters }) => ({ rows: await run(sql, parameters) }),
  } as DatabaseConnection;
  const driver = new DummyDriver();
  driver.acquireConnection = async () => connection;
  return new Kysely({ dialect: { ...dialect, createDriver: () => driver } });
}
