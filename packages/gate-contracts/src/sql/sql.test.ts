import * as fc from 'fast-check';
import { loadModule, parseSync } from 'libpg-query';
import { parseOrThrow } from 'sqlite3-parser';
import { describe, expect, it } from 'vitest';
import { SEEDED, generateSplicedText } from '../test-support/fragments.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

const getOutcome = async (dialect, settings, query) =>
  (await createEvaluator({ sql: { arg: 'query', dialect, ...settings } })({ query })).outcome;

const TABLES = { tables: ['orders', 'report_*', 'sales.*'] };
const WRITES = { statements: ['select', 'insert', 'update', 'delete'], tables: ['orders'] };
const SCHEMA = { statements: ['create', 'alter', 'drop', 'truncate'], tables: ['tmp_*'] };

describe.each(['postgresql', 'sqlite'])('%s', (dialect) => {
  it.each(
    [
      [{}, '', 'sql.syntax'],
      [{}, ' ; -- nothing', 'sql.syntax'],
      [{}, 'select 1\0; drop table orders', 'sql.syntax'],
      [{}, "select 'open", 'sql.syntax'],
      [{}, 'select 1; select 2', 'sql.statements'],
      [{}, 'select 1;\r\n', 'allow'],
      [{}, 'select * from orders where id = $1', 'allow'],
      [{}, 'begin', 'sql.kind'],
      [{}, 'vacuum', 'sql.kind'],
      [{}, 'explain delete from orders where id = 1', 'sql.kind'],
      [{}, `select ${'('.repeat(40_000)}1${')'.repeat(40_000)}`, /^sql\.(?:size|syntax)/],
      [{}, `select 1${'+1'.repeat(45_000)}`, /^sql\.(?:size|syntax)/],
      [{ maxStatements: 2 }, 'select 1; select 2', 'allow'],
      [{ maxStatements: 2 }, 'select 1; drop table orders', 'sql.kind'],
      [{ functions: ['score'] }, 'select SCORE(id) from orders', 'allow'],
      [{ functions: ['score'] }, 'select score(wipe())', 'sql.function'],
      [TABLES, 'select * from ORDERS, report_may, sales.leads', 'allow'],
      [TABLES, 'with users as (select * from orders) select * from users', 'allow'],
      [TABLES, 'select * from users orders', 'sql.table'],
      [TABLES, 'select * from other.orders', 'sql.table'],
      [TABLES, 'select * from "sales.leads"', 'sql.table'],
      [TABLES, 'select (select max(id) from users) from orders', 'sql.table'],
      [TABLES, 'select 1 from orders union select 1 from users', 'sql.table'],
      [
        TABLES,
        'select * from (with users as (select 1) select * from users) a, users',
        'sql.table',
      ],
      [TABLES, 'with users as (select 1) select * from other.users', 'sql.table'],
      [WRITES, 'update orders set total = 1 where id = 1 or (id = 2 and 1 = 1)', 'allow'],
      [WRITES, 'insert into orders values (1) on conflict (id) do update set total = 1', 'allow'],
      [WRITES, 'delete from orders', 'sql.where'],
      [WRITES, 'delete from orders where true', 'sql.where'],
      [WRITES, 'delete from orders where (id = 1 or 1 = 1)', 'sql.where'],
      [WRITES, 'update orders set total = (select 1 from orders where id = 1)', 'sql.where'],
      [WRITES, 'with users as (select 1) delete from users where id = 1', 'sql.table'],
      [WRITES, 'insert into orders select * from users', 'sql.table'],
      [{ ...WRITES, requireWhere: false }, 'delete from orders', 'allow'],
      [{ requireWhere: ['select'] }, 'select * from orders', 'sql.where'],
      [{ requireWhere: ['select'] }, 'select * from orders where id = 1', 'allow'],
      [{ statements: ['insert'] }, 'insert into t values (1)', 'allow'],
      [
        { statements: ['insert'] },
        'insert into t values (1) on conflict (a) do update set a = 2',
        'sql.kind',
      ],
      [SCHEMA, 'create table tmp_a (id int)', 'allow'],
      [SCHEMA, 'drop table tmp_a', 'allow'],
      [SCHEMA, 'drop table orders', 'sql.table'],
      [SCHEMA, 'create index tmp_i on orders (id)', 'sql.table'],
      [SCHEMA, 'create view tmp_v as select * from orders', 'sql.table'],
      [SCHEMA, 'alter table tmp_a rename to orders', 'sql.table'],
    ].map(([settings, query, expected]) => ({ settings, query, expected })),
  )('$query is $expected', async ({ settings, query, expected }) => {
    expect(await getOutcome(dialect, settings, query)).toMatch(expected);
  });

  it('never fails, and allows only one statement that parses', async () => {
    await loadModule();
    const evaluateCall = createEvaluator({ sql: { arg: 'query', dialect } });
    const countStatements = (sql) =>
      (dialect === 'sqlite' ? parseOrThrow(sql).root.cmds : parseSync(sql).stmts).length;
    const fragments = 'select |1| from t|,|a|(|)|\'|"|;|--|/*|*/| where |with a as |.|\0'.split(
      '|',
    );
    let allowed = 0;
    const property = fc.property(generateSplicedText(fragments, 5), async (tail) => {
      const { outcome } = await evaluateCall({ query: `select ${tail}` });
      if (outcome !== 'allow') {
        expect(outcome).toMatch(/^sql\./);
        return;
      }
      allowed++;
      expect(countStatements(`select ${tail}`)).toBe(1);
    });
    await fc.assert(property, SEEDED);
    expect(allowed).toBeGreaterThan(50);
  });
});

it.each([
  [{}, 'explain analyze select 1', 'sql.kind'],
  [{ statements: ['select', 'analyze'] }, 'explain analyze select 1', 'allow'],
  [{}, 'select * from orders for update', 'sql.kind'],
  [{}, 'copy orders to stdout', 'sql.kind'],
  [{}, 'set role admin', 'sql.kind'],
  [{}, 'call tidy()', 'sql.kind'],
  [{}, 'select pg_sleep(9)', 'sql.function'],
  [{}, "select set_config('role', 'admin', false)", 'sql.function'],
  [{}, 'select "LOWER"(1)', 'sql.function'],
  [{}, 'select 1 from orders tablesample mine (1)', 'sql.function'],
  [{ functions: ['city'] }, 'select (address).city from customers', 'allow'],
  [TABLES, 'select * from public.orders', 'allow'],
  [TABLES, 'select * from "Orders"', 'sql.table'],
  [TABLES, 'with users as (select * from users) select * from users', 'sql.table'],
  [TABLES, 'with a as (select * from users), users as (select 1) select 1', 'sql.table'],
  ...'pg_authid pg_shadow pg_user_mappings pg_catalog.pg_subscription pg_stats pg_stat_activity pg_largeobject pg_toast.pg_toast_1260 public.pg_stat_statements information_schema.user_mapping_options'
    .split(' ')
    .map((name) => [{}, `select * from ${name}`, 'sql.table']),
  [{}, 'show primary_conninfo', 'sql.table'],
  [{}, 'show all', 'sql.table'],
  [{}, 'select * from pg_tables, pg_catalog.pg_class, information_schema.columns', 'allow'],
  [{ statements: ['update'] }, "update pg_class set relname = 'a' where oid = 1", 'sql.table'],
  [{ tables: ['pg_authid'] }, 'select * from pg_authid', 'allow'],
  [{ tables: ['pg_catalog.*'] }, 'select * from pg_authid', 'allow'],
  [{ tables: ['*.*'] }, 'select * from pg_authid', 'sql.table'],
  [{ tables: ['*'] }, 'select * from pg_shadow', 'sql.table'],
  [WRITES, 'delete from orders using orders o where o.id = orders.id', 'sql.where'],
  [
    WRITES,
    'merge into orders using orders o on orders.id = o.id when matched then delete',
    'sql.where',
  ],
  [WRITES, 'delete from orders where id = any($1)', 'allow'],
  [WRITES, 'delete from orders where id = any(array[id])', 'sql.where'],
  [WRITES, 'with a as (delete from orders returning *) select 1', 'sql.where'],
  [
    WRITES,
    'merge into orders using (select 1 as id) o on orders.id = o.id when matched then delete',
    'allow',
  ],
  [
    WRITES,
    'merge into orders using orders o on o.id = 1 when not matched by source then delete',
    'sql.where',
  ],
  [SCHEMA, 'drop table tmp_a cascade', 'sql.table'],
  [SCHEMA, 'drop schema tmp_a', 'sql.kind'],
  [SCHEMA, 'create table tmp_a as execute prepared', 'sql.kind'],
  [{ statements: ['create'] }, 'create table a as with b as (delete from c) select 1', 'sql.kind'],
])('PostgreSQL with %j: %s is %s', async (settings, query, expected) => {
  expect(await getOutcome('postgresql', settings, query)).toBe(expected);
});

it.each([
  [{}, "attach 'other.db' as other", 'sql.kind'],
  [{}, 'pragma table_info(orders)', 'sql.kind'],
  [{}, 'select * from sqlite_dbpage', 'sql.table'],
  [{ tables: ['*'] }, 'select * from sqlite_stat4', 'sql.table'],
  [{ tables: ['sqlite_sequence'] }, 'select * from sqlite_sequence', 'allow'],
  [{ statements: ['delete'] }, "delete from sqlite_master where name = 'a'", 'sql.table'],
  [{}, 'explain pragma foreign_keys = off', 'sql.kind'],
  [{}, "vacuum into 'copy.db'", 'sql.kind'],
  [{}, "select load_extension('x')", 'sql.function'],
  [{}, 'select * from PRAGMA_optimize', 'sql.function'],
  [{}, 'select 1 in pragma_optimize', 'sql.function'],
  [{}, 'select * from \uFEFFpragma_optimize', 'sql.syntax'],
  [{}, '\uFEFFselect 1', 'allow'],
  [{ functions: ['pragma_table_info'] }, "select * from pragma_table_info('orders')", 'allow'],
  [TABLES, 'select * from main.[Orders]', 'allow'],
  [TABLES, "select * from 'users'", 'sql.table'],
  [TABLES, 'select 1 in users', 'sql.table'],
  [{ statements: ['insert'] }, 'insert or replace into orders values (1)', 'sql.kind'],
])('SQLite with %j: %s is %s', async (settings, query, expected) => {
  expect(await getOutcome('sqlite', settings, query)).toBe(expected);
});
