import { chmodSync, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  sql,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type RawBuilder,
} from 'kysely';
import { BodyCipher } from '../encryption/body-cipher.ts';
import { StoreError, toStoreError } from '../store-error.ts';
import { SYSTEM_CLOCK } from './clock.ts';
import {
  createClosedError,
  createTimeoutError,
  DEFAULT_TIMEOUT_MS,
  createQueries,
  type BatchOptions,
  type ColumnTypes,
  type Database,
  type InputRow,
  type Queries,
  type Statement,
} from './database.ts';
import {
  listTemplates,
  PARAMETER_PATTERN,
  type OperationGroup,
  type Template,
  type TransactionResult,
} from './operations.ts';
import { LockFiles, openConnection } from './sqlite-presence.ts';

const MAX_STATEMENTS = 400;
const MAX_RETRY_DELAY_MS = 25;
/** The result codes SQLITE_BUSY, SQLITE_LOCKED and SQLITE_PROTOCOL. */
const BUSY_CODES = [5, 6, 15];

interface CompiledTemplate {
  readonly text: string;
  readonly parameterNames: readonly string[];
}

const dialect = {
  createAdapter: () => new SqliteAdapter(),
  createQueryCompiler: () => new SqliteQueryCompiler(),
  createIntrospector: (queries: Queries) => new SqliteIntrospector(queries),
};

export function openSqlite(input: string, create: boolean): Database {
  const path = resolve(input);
  if (create) createPrivateFile(path);
  if (!existsSync(path)) throw new StoreError(`There is no store at ${path}.`);
  if (!statSync(path).isFile()) throw new StoreError(`${path} is not a file. Name one inside it.`);
  return new SqliteDatabase(realpathSync(path));
}

// SQLite gives its other files the mode of this one.
function createPrivateFile(path: string): void {
  const directory = dirname(path);
  // The store holds messages and results, which must not end up in a commit.
  if (mkdirSync(directory, { recursive: true, mode: 0o700 }) && basename(directory) === '.gate')
    writeFileSync(join(directory, '.gitignore'), '*\n', { mode: 0o600 });
  try {
    // Never opens a file that exists: closing it would drop this process's locks on it.
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    if (statSync(path).size === 0) chmodSync(path, 0o600);
  }
}

class SqliteDatabase implements Database {
  readonly location: string;
  readonly reader: Queries;
  readonly reportReader: Queries;
  readonly presence: LockFiles;
  cipher = new BodyCipher();
  readonly clock = SYSTEM_CLOCK;
  readonly keyType = sql`text`;
  readonly positionType = sql`integer`;
  readonly serialType = sql`integer`;
  readonly compactTable = sql`without rowid`;
  readonly startedAt = sql<number>`0`;
  readonly #connection: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #templates = new Map<Template, CompiledTemplate>();

  constructor(path: string) {
    this.location = path;
    this.presence = new LockFiles(`${path}-live`);
    const connection = (this.#connection = openConnection(path));
    connection.function('gate_now', () => Date.now());
    // SQLite's own integers have 64 bits.
    connection.function('gate_add', (a, b) => String(BigInt(a as string) + BigInt(b as string)));
    connection.function('gate_greater', (a, b) =>
      Number(BigInt(a as string) > BigInt(b as string)),
    );
    this.reader = this.reportReader = createQueries(dialect, (text, values) =>
      this.#retryWhileBusy(() => this.#runStatement(text, values)),
    );
  }

  now(): RawBuilder<number> {
    return sql`(select gate_now())`;
  }

  selectRows<Types extends ColumnTypes>(
    types: Types,
    rows: readonly InputRow<Types>[],
  ): RawBuilder<unknown> {
    const names = Object.keys(types);
    const columns = sql.raw(names.map((name, index) => `value ->> ${index} as ${name}`).join());
    const values = JSON.stringify(rows.map((row) => names.map((name) => row[name])));
    return sql`(select ${columns} from jsonb_each(${values})) input`;
  }

  expandJsonArray(text: RawBuilder<unknown>): RawBuilder<unknown> {
    return sql`json_each(${text})`;
  }

  addDecimals(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<string> {
    return sql`gate_add(${first}, ${second})`;
  }

  isGreaterDecimal(first: RawBuilder<unknown>, second: RawBuilder<unknown>): RawBuilder<boolean> {
    return sql`gate_greater(${first}, ${second})`;
  }

  referenceWithoutIndex(column: string): RawBuilder<string | number> {
    return sql`+${sql.ref(column)}`;
  }

  async hasSchema(): Promise<boolean> {
    const found = await sql`select 1 from sqlite_master where name = 'gate_head'`.execute(
      this.reader,
    );
    return found.rows.length > 0;
  }

  async configureConnection(): Promise<void> {
    await this.#retryWhileBusy(() =>
      this.#connection.exec(`
        pragma journal_mode = wal;
        pragma synchronous = full;
        pragma fullfsync = on;
        pragma secure_delete = on;
        pragma foreign_keys = on;
        pragma temp_store = memory;
        pragma wal_autocheckpoint = 4000;
        pragma journal_size_limit = 67108864;
      `),
    );
  }

  async installTemplates(): Promise<void> {
    for (const template of listTemplates()) {
      const { sql: source } = template.buildSql(this).compile(this.reader);
      const text = source.replaceAll(PARAMETER_PATTERN, '?');
      this.#templates.set(template, {
        text: template.kind === 'expression' ? `select ${text} as result` : text,
        parameterNames: [...source.matchAll(PARAMETER_PATTERN)].map(([, name = '']) => name),
      });
    }
  }

  async executeBatch(
    statements: readonly Statement[],
    { deadline }: BatchOptions = {},
  ): Promise<unknown[][]> {
    const compiled = statements.map((statement) => statement.compile(this.reader));
    return this.#runTransaction(deadline, () =>
      compiled.map((query) => this.#runStatement(query.sql, query.parameters)),
    );
  }

  executeGroups(
    groups: readonly OperationGroup[],
    { deadline }: BatchOptions = {},
  ): Promise<TransactionResult> {
    return this.#runTransaction(deadline, () => {
      const now = Date.now();
      const results: string[] = [];
      for (const group of groups)
        results.push(this.#runGroup(group, { now, results: results.join() }));
      return { now, results };
    });
  }

  async reclaimSpace(): Promise<void> {
    this.presence.removeAbandoned();
    // The write-ahead log still holds the pages of deleted rows. An open reader can delay
    // truncation.
    const truncateWal = (): boolean =>
      this.#connection.prepare('pragma wal_checkpoint(truncate)').get()?.busy === 0;
    await this.#retryWhileBusy(truncateWal, Date.now() + 1000).catch(() => undefined);
  }

  async close(): Promise<void> {
    if (this.#connection.isOpen) this.#connection.close();
    this.presence.close();
  }

  /** SQLite has one write lock, and the transaction runs without yielding to the event loop. */
  #runTransaction<T>(deadline: number | undefined, runStatements: () => T): Promise<T> {
    return this.#retryWhileBusy(() => {
      this.#runStatement('begin immediate');
      try {
        const result = runStatements();
        this.#runStatement('commit');
        return result;
      } finally {
        if (this.#connection.isTransaction) this.#runStatement('rollback');
      }
    }, deadline);
  }

  #runGroup(group: OperationGroup, variables: InputRow<ColumnTypes>): string {
    for (const { template, values } of group) {
      const { text, parameterNames } = this.#templates.get(template) as CompiledTemplate;
      const parameters = parameterNames.map((name) => variables[name] ?? values[name]);
      const [row] = this.#runStatement(text, parameters) as { result: string | null }[];
      if (typeof row?.result === 'string') return row.result;
    }
    return 'committed';
  }

  #runStatement(text: string, values: readonly unknown[] = []): unknown[] {
    if (this.#statements.size >= MAX_STATEMENTS) this.#statements.clear();
    return this.#statements
      .getOrInsertComputed(text, () => this.#connection.prepare(text))
      .all(...(values as SQLInputValue[]));
  }

  /** Retries while the file is locked or `attempt` returns `false`. */
  async #retryWhileBusy<T>(
    attempt: () => T | false,
    deadline = Date.now() + DEFAULT_TIMEOUT_MS,
  ): Promise<T> {
    for (let attemptCount = 0; ; attemptCount++) {
      if (!this.#connection.isOpen) throw createClosedError();
      try {
        const result = attempt();
        if (result !== false) return result;
      } catch (error) {
        if (!isBusy(error)) throw toStoreError(error, `The store at ${this.location} failed`);
      }
      if (Date.now() >= deadline) throw createTimeoutError();
      // The backoff grows slowly, so that newer writers do not starve this one.
      await sleep(1 + Math.random() * Math.min(2 + attemptCount / 20, MAX_RETRY_DELAY_MS));
    }
  }
}

function isBusy(error: unknown): boolean {
  // The low byte of an extended result code is its primary code.
  return BUSY_CODES.includes(((error as { errcode?: number }).errcode ?? 0) & 0xff);
}
