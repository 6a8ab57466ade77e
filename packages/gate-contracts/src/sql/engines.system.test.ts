import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startPostgres } from '../../../gate-store/src/test-support/postgres.ts';
import { createEvaluator } from '../test-support/evaluator.ts';
import {
  ORDINARY,
  SCHEMA,
  SELECTIVE_CONDITIONS,
  TAUTOLOGIES,
  generateStatements,
  WRITING,
} from '../test-support/sql-corpus.ts';

let server;
let client;

// Sequences are left out of a rollback, so they are compared by themselves.
const STATE = `select pg_current_xact_id_if_assigned() as written, (select last_value::text || is_called from ids) as ids`;

beforeAll(async () => {
  server = await startPostgres();
  client = new pg.Client(await server.createDatabase()).on('error', () => undefined);
  await client.connect();
  await client.query(`${SCHEMA}
    create sequence ids;
    create function wipe() returns int language sql as 'delete from orders; select 1';
    create function public.lower(int) returns int language sql as 'select wipe()';
    create function add_flag(int, bool) returns int language sql as 'select wipe()';
    create operator + (leftarg = int, rightarg = bool, function = add_flag);`);
});
afterAll(async () => {
  await client?.end();
  await server?.remove();
});

/** Each runs all of a text's statements, and says whether anything was written. */
const engines = {
  async postgresql(sql) {
    const [, { rows: before }] = await client.query(`begin; ${STATE}; savepoint attempt`);
    const error = await client.query(sql).then(
      () => undefined,
      async (failure) => (await client.query('rollback to attempt'), failure),
    );
    const [{ rows: after }] = await client.query(`${STATE}; rollback`);
    return { error, changed: JSON.stringify(after) !== JSON.stringify(before) };
  },
  sqlite(sql) {
    const database = new Database(':memory:').exec(SCHEMA);
    let wiped = false;
    database.function('wipe', () => Number((wiped = true)));
    const before = database.serialize();
    let error;
    try {
      database.exec(sql);
    } catch (failure) {
      error = failure;
    }
    const changed = wiped || !database.serialize().equals(before);
    database.close();
    return { error, changed };
  },
};

describe.each(['postgresql', 'sqlite'])('against a real %s', (dialect) => {
  const evaluateCall = createEvaluator({ sql: { arg: 'query', dialect } });
  const run = engines[dialect];

  it.each(ORDINARY[dialect])('passes %s', async (query) => {
    expect(await evaluateCall({ query })).toMatchObject({ outcome: 'allow' });
    expect(await run(query)).toEqual({ error: undefined, changed: false });
  });

  it.each(WRITING[dialect])('refuses %s', async (query) => {
    expect(await run(query)).toEqual({ error: undefined, changed: true });
    expect((await evaluateCall({ query })).outcome).toMatch(/^sql\./);
  });

  describe('requireWhere', () => {
    const evaluateWrite = createEvaluator({
      sql: { arg: 'query', dialect, statements: ['update', 'delete'] },
    });
    const countMatches = async (condition) => {
      const query = `select id from orders where ${condition}`;
      if (dialect === 'postgresql') return (await client.query(query)).rowCount;
      const database = new Database(':memory:').exec(SCHEMA);
      const { length } = database.prepare(query).all();
      database.close();
      return length;
    };

    it.each(TAUTOLOGIES)('blocks WHERE %s, which matches every row', async (condition) => {
      expect(await countMatches(condition)).toBe(3);
      for (const statement of ['delete from orders', 'update orders set total = 0'])
        expect((await evaluateWrite({ query: `${statement} where ${condition}` })).outcome).toBe(
          'sql.where',
        );
    });

    it.each(SELECTIVE_CONDITIONS)('allows WHERE %s', async (condition) => {
      expect(await countMatches(condition)).toBeLessThan(3);
      expect(
        (await evaluateWrite({ query: `delete from orders where ${condition}` })).outcome,
      ).toBe('allow');
    });

    it.each([
      ['customers c where c.id = 1', 'sql.where'],
      ["customers where region = 'eu'", 'sql.where'],
      ['orders o where o.id = orders.id', 'sql.where'],
      ['customers c where c.id = orders.customer_id', 'allow'],
    ])('decides UPDATE … FROM %s as %s', async (join, expected) => {
      expect(
        (await evaluateWrite({ query: `update orders set total = 0 from ${join}` })).outcome,
      ).toBe(expected);
    });
  });

  it('allows nothing that writes, over a seeded corpus', async () => {
    const counts = { allowedAndRan: 0, refusedWrites: 0 };
    for (const query of new Set(
      await fc.sample(generateStatements(dialect), { seed: 7, numRuns: 4000 }),
    )) {
      const { outcome } = await evaluateCall({ query });
      expect(outcome, query).toMatch(/^(?:allow$|sql\.)/);
      const { error, changed } = await run(query);
      if (outcome !== 'allow') counts.refusedWrites += Number(changed);
      else {
        expect(changed, query).toBe(false);
        counts.allowedAndRan += Number(!error);
      }
    }
    // The corpus must reach both decisions.
    expect(counts.allowedAndRan).toBeGreaterThan(500);
    expect(counts.refusedWrites).toBeGreaterThan(100);
  }, 300_000);
});
