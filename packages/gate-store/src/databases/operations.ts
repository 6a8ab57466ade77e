import { sql, type RawBuilder } from 'kysely';
import type { Tables } from '../schema/tables.ts';
import type { ColumnTypes, Database, InputRow } from './database.ts';

/**
 * SQL that the database plans once and executes many times. `:name` is a parameter. `:now` is the
 * database's time, and `:results` the comma-separated results of the transaction's earlier groups.
 */
export interface Template {
  readonly name: string;
  readonly kind: 'statement' | 'expression';
  readonly parameterTypes: ColumnTypes;
  buildSql(database: Database): RawBuilder<unknown>;
}

export interface Operation {
  readonly template: Template;
  readonly values: InputRow<ColumnTypes>;
}

/**
 * Operations that execute in order, until an expression is not null. That value is the group's
 * result. A group that reaches its end has the result `committed`.
 */
export type OperationGroup = readonly Operation[];

export interface TransactionResult {
  /** The value of `:now`. */
  readonly now: number;
  /** One for each group. */
  readonly results: readonly string[];
}

export const PARAMETER_PATTERN = /(?<![:\w]):([a-z_]+)/g;

const templates = new Map<string, Template>();

/** Sorted by name, so that the order does not depend on the order in which modules load. */
export const listTemplates = (): Template[] =>
  [...templates.values()].sort((first, second) => (first.name < second.name ? -1 : 1));

function createDefiner(kind: Template['kind']) {
  return <const Types extends ColumnTypes>(
    name: string,
    parameterTypes: Types,
    buildSql: Template['buildSql'],
  ): ((values: InputRow<Types>) => Operation) => {
    if (templates.has(name)) throw new Error(`The SQL template "${name}" is already defined.`);
    const template = { name, kind, parameterTypes, buildSql };
    templates.set(name, template);
    return (values) => ({ template, values });
  };
}

/** Call it at module scope, since a store installs the templates when it opens. */
export const defineStatement = createDefiner('statement');

/** As `defineStatement`, for a text expression. It is null if the group may continue. */
export const defineExpression = createDefiner('expression');

/** Compare-and-set. `stored` is a subquery on `:id`, and no row counts as 0. */
export function defineEqualityCheck(name: string, stored: RawBuilder<unknown>) {
  return defineExpression(
    name,
    { id: 'text', expected: 'double precision' },
    () => sql`case when coalesce((${stored}), 0) <> :expected then 'conflict' end`,
  );
}

interface InsertOptions {
  /** The SQL of the columns whose value is not the parameter of the same name. */
  readonly computed?: Readonly<Record<string, string>>;
  /** Parameters that are not columns. */
  readonly omitted?: readonly string[];
  /** What follows `on conflict`. */
  readonly onConflict?: string;
}

/** Defines the insertion of one row, with a column for each parameter. */
export function defineInsert<const Types extends ColumnTypes>(
  table: keyof Tables,
  parameterTypes: Types,
  { computed, omitted = [], onConflict }: InsertOptions = {},
) {
  const copied = Object.keys(parameterTypes).filter((name) => !omitted.includes(name));
  const columns = { ...Object.fromEntries(copied.map((name) => [name, `:${name}`])), ...computed };
  return defineStatement(`insert ${table}`, parameterTypes, () =>
    sql.raw(`insert into ${table} (${Object.keys(columns).join()})
      values (${Object.values(columns).join()}) ${onConflict ? `on conflict ${onConflict}` : ''}`),
  );
}

/** An `onConflict` that overwrites these columns of the row with the same `key`. */
export function overwriteColumns(names: readonly string[], key = 'id'): string {
  const assignments = names
    .filter((name) => name !== key)
    .map((name) => `${name} = excluded.${name}`);
  return `(${key}) do update set ${assignments.join()}`;
}

/** Defines the deletion of the rows whose `column` equals the parameter `id`. */
export function defineDelete(
  table: keyof Tables,
  column = 'id',
  type: ColumnTypes[string] = 'text',
) {
  return defineStatement(`delete ${table}`, { id: type }, () =>
    sql.raw(`delete from ${table} where ${column} = :id`),
  );
}
