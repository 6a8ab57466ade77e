// Writes the version 1 fixtures with the packages of an installed checkout of release 1.0.0:
// node --conditions=gate-source tests/migration/make-fixtures.ts CHECKOUT
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import {
  findBinDirectory,
  startPostgres,
} from '../../packages/gate-store/src/test-support/postgres.ts';
import { testEnvironment } from '../../scripts/test-environment.ts';
import {
  ADAPTERS,
  createAgentSetup,
  createAiSdkDriver,
  createPolicy,
  createTurn,
  IDENTITY,
  MCP_SERVER,
} from './scenario.ts';

Object.assign(process.env, testEnvironment);
const root = resolve(process.argv[2]);
const importReleased = (name, file = 'index.ts') =>
  import(pathToFileURL(join(root, `packages/gate-${name}/src`, file)).href);
const getFixturePath = (name) => join(import.meta.dirname, 'fixtures', name);

const { openStore } = await importReleased('store');
const { AuditLog } = await importReleased('audit');
const { ApprovalQueue } = await importReleased('hitl');
const { ToolPins } = await importReleased('adapter-mcp', 'tools/tool-pins.ts');
const { SecretShelf } = await importReleased('cli', 'commands/console/access/secret-shelf.ts');
const drivers = {
  'ai-sdk': createAiSdkDriver(
    root,
    (await importReleased('adapter-ai-sdk')).wrapAgent,
    (await importReleased('adapter-ai-sdk', 'test-support/scripted-model.ts')).modelOf,
  ),
  langchain: (await importReleased('adapter-langchain', 'test-support/driver.ts')).driverFor(
    (await importReleased('adapter-langchain', 'test-support/agents.ts')).SHAPES.createAgent,
  ),
  openai: (await importReleased('adapter-openai', 'test-support/driver.ts')).driver,
};

/** Fills the store, and writes what lives outside it to NAME.json and NAME.jsonl. */
async function fillStore(url, name, directory) {
  const store = await openStore(url);
  const audit = new AuditLog({ store, directory });
  const approvalQueue = new ApprovalQueue({ store, expirySeconds: 3600 });
  const storage = new Map();
  for (const adapter of ADAPTERS) {
    const driver = drivers[adapter];
    const agent = driver.createAgent(createAgentSetup(storage, []));
    const secure = driver.wrapAgent(agent, createPolicy(adapter), { approvalQueue, audit });
    await driver.run(agent, secure, createTurn(adapter));
  }
  const pins = new ToolPins(store, { ...createPolicy('proxy'), ...IDENTITY }, MCP_SERVER);
  await pins.pin([{ name: 'read', description: 'Pinned.' }]);
  const token = await new SecretShelf(store, 'token').add({ approverId: 'lead' }, 3_600_000);
  const lines = await Array.fromAsync(audit.export());
  await store.close();

  const { storage: checkpoints, writes } = storage.get('checkpoints');
  const sessionItems = await storage.get('thread-openai').getItems();
  const state = { createdAt: Date.now(), token, checkpoints, writes, sessionItems };
  const encodeBytes = (_key, value) =>
    value instanceof Uint8Array ? { utf8: Buffer.from(value).toString() } : value;
  writeFileSync(getFixturePath(`${name}.json`), `${JSON.stringify(state, encodeBytes)}\n`);
  writeFileSync(getFixturePath(`${name}.jsonl`), `${lines.join('\n')}\n`);
}

const directory = mkdtempSync(join(tmpdir(), 'gate-fixture-'));
const postgres = await startPostgres();
try {
  const path = join(directory, 'gate.db');
  await fillStore(path, 'sqlite', directory);
  using database = new DatabaseSync(path);
  database.exec('pragma journal_mode = delete; pragma page_size = 512');
  rmSync(getFixturePath('sqlite.sqlite'), { force: true });
  database.prepare('vacuum into ?').run(getFixturePath('sqlite.sqlite'));

  const url = await postgres.createDatabase();
  await fillStore(url, 'postgresql', directory);
  const dump = execFileSync(join(findBinDirectory(), 'pg_dump'), ['--inserts', '--no-owner', url]);
  // Drops comments and the commands that only psql understands.
  writeFileSync(getFixturePath('postgresql.sql'), dump.toString().replace(/^(--.*|\\.*)?\n/gm, ''));
} finally {
  await postgres.remove();
  rmSync(directory, { recursive: true, force: true });
}
