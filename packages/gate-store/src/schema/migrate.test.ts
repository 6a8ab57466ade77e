import { copyFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { computeChainHash } from '@guarded-agents/gate-core/internal';
import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../open-store.ts';
import { readExecutionLog, createTestAgent } from '../test-support/test-agent.ts';
import { DATABASES, useStoreFixtures } from '../test-support/store-fixture.ts';
import { MIGRATIONS } from './migrate.ts';

const { createFixture } = useStoreFixtures();

/** Gives a PostgreSQL database the schema of the fixture's version, and its rows. */
async function copyToServer(snapshot, version, url) {
  const database = await openDatabase(url, true);
  const tables = snapshot
    .prepare(`select name from sqlite_master where type = 'table' order by rowid`)
    .all()
    .map(({ name }) => name);
  await database.executeBatch([
    ...MIGRATIONS.slice(0, version).flatMap((buildStatements) => buildStatements(database)),
    sql`delete from gate_head`,
    ...tables.flatMap((table) =>
      snapshot
        .prepare(`select * from ${table}`)
        .all()
        .map(
          (row) => sql`insert into ${sql.table(table)} values (${sql.join(Object.values(row))})`,
        ),
    ),
  ]);
  await database.close();
}

describe.each(MIGRATIONS.map((_, index) => index + 1))(
  'the fixture of format version %i',
  (version) => {
    it.each(DATABASES)('opens in %s, and its paused run resumes', async (kind) => {
      const fixture = await createFixture(kind);
      const path = fileURLToPath(
        new URL(`../../fixtures/version-${version}.sqlite`, import.meta.url),
      );
      const snapshot = new DatabaseSync(path, { readOnly: true });
      await fixture.advanceClock(
        snapshot.prepare('select created_at from gate_requests').get().created_at - Date.now(),
      );
      if (kind === 'SQLite') copyFileSync(path, fixture.url);
      else await copyToServer(snapshot, version, fixture.url);
      snapshot.close();

      const store = await fixture.open({ create: false });
      const agent = createTestAgent(store, fixture.directory);
      const [request] = await agent.queue.pending();
      await agent.queue.approve(request.id, 'finance-lead');
      expect(await agent.enforcement.resumable()).toEqual([request.runId]);
      await agent.resume(request.runId);
      expect(readExecutionLog(fixture.directory)).toEqual(['start paused', 'done paused']);

      await agent.call('send', 'another');
      expect(await store.listCounters({ tenantId: 'default' })).toMatchObject([
        { total: 2n * 10n ** 18n },
      ]);
      const records = await store.log.read({ verifyIndexFields: true });
      expect(records).toHaveLength(8);
      for (const [index, { hash, misfiled, ...link }] of records.entries()) {
        const previous = records[index - 1]?.hash ?? link.previous;
        expect([computeChainHash({ ...link, previous }), misfiled]).toEqual([hash, undefined]);
      }
    });
  },
);
