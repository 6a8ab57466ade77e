// Writes fixtures/version-N.sqlite for today's format: node --conditions=gate-source scripts/make-fixture.ts
// A fixture of a released version is never made again, so this refuses to replace one.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { openStore } from '../src/index.ts';
import { SCHEMA_VERSION } from '../src/schema/head.ts';
import { createTestAgent } from '../src/test-support/test-agent.ts';

const directory = mkdtempSync(join(tmpdir(), 'gate-fixture-'));
try {
  const path = join(directory, 'gate.db');
  const store = await openStore(path);
  const agent = createTestAgent(store, directory);
  await agent.call('send', 'finished');
  await agent.call('refund', 'paused');
  await store.close();

  const target = join(import.meta.dirname, '..', 'fixtures', `version-${SCHEMA_VERSION}.sqlite`);
  const database = new DatabaseSync(path);
  database.exec('pragma journal_mode = delete; pragma page_size = 512');
  database.prepare('vacuum into ?').run(target);
  database.close();
} finally {
  rmSync(directory, { recursive: true, force: true });
}
