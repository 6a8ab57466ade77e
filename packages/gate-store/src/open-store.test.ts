import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigError } from '@guarded-agents/gate-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openStore, StoreError } from './index.ts';
import {
  DATABASES,
  createTempDirectory,
  waitUntil,
  useStoreFixtures,
} from './test-support/store-fixture.ts';
import {
  createAdmission,
  createClaim,
  createConversationRef,
  DAY,
  createPausedRun,
  createRecord,
  readRecords,
  createRequest,
  createJournalWrite,
} from './test-support/samples.ts';

const { createFixture, server } = useStoreFixtures();
const tenantId = 'acme';

describe.each(DATABASES)('opening %s', (kind) => {
  it('creates one schema when opened concurrently', async () => {
    const fixture = await createFixture(kind);
    await expect(fixture.open({ create: false })).rejects.toThrow('There is no store at');
    expect(readdirSync(fixture.directory)).toEqual([]);
    const stores = await Promise.all([fixture.open(), fixture.open(), fixture.open()]);
    await Promise.all(stores.map(async (store) => store.commit({ records: [createRecord()] })));
    const later = await fixture.open({ create: false });
    expect((await later.log.head()).seq).toBe(3);
    expect(later.location).toBe(stores[0].location);
  });

  it('refuses a newer format and leaves it as it is', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open();
    await fixture.sql('update gate_head set version = 99');
    await expect(store.commit({ records: [createRecord()] })).rejects.toThrow('format version 99');
    await store.close();
    const readContent = async () =>
      kind === 'SQLite'
        ? readFileSync(fixture.url, 'hex')
        : fixture.sql('select xmin::text, * from gate_head');
    const before = await readContent();
    await expect(fixture.open({ retentionDays: 1 })).rejects.toThrow(/format version 99.*Upgrade/);
    expect(await readContent()).toEqual(before);
  });

  it('deletes only finished rows past their retention period', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open({ retentionDays: 60 });
    const requests = [
      createRequest({ id: 'pending' }),
      createRequest({ id: 'needed', status: 'approved' }),
      createRequest({ id: 'used', status: 'used' }),
    ];
    await store.admit(
      createAdmission({
        requests,
        runs: [
          createPausedRun({ runId: 'paused', requestIds: ['needed'], conversationKey: 'needed' }),
          createPausedRun({ runId: 'resumed', status: 'resumed', requestIds: ['used'] }),
        ],
        facts: [
          createJournalWrite(createConversationRef('needed'), 'a'),
          createJournalWrite(createConversationRef('idle'), 'a'),
        ],
        counters: [
          createClaim({ key: 'all' }),
          createClaim({ key: 'year', windowMs: 365 * DAY }),
          createClaim({ key: 'day', windowMs: DAY }),
        ],
        documents: [
          { namespace: 'n', key: 'kept', revision: 1, value: 1 },
          { namespace: 'n', key: 'brief', revision: 1, value: 1, expiresAt: Date.now() + 50 * DAY },
        ],
        records: [createRecord()],
        audited: false,
      }),
    );
    const readCounts = async () => {
      const tables = [
        'requests',
        'request_changes',
        'runs',
        'facts',
        'counters',
        'counter_marks',
        'documents',
        'records',
      ];
      const [row] = await fixture.sql(
        `select ${tables.map((name) => `(select count(*) from gate_${name}) as ${name}`).join()}`,
      );
      return Object.values(row).map(Number);
    };
    const readSweptAt = async () =>
      (await fixture.sql('select swept_at from gate_head'))[0].swept_at;
    const sweepAfter = async (days) => {
      const before = await waitUntil(
        async () => (await readSweptAt()) || Promise.reject(new Error('Not yet.')),
      );
      await fixture.advanceClock(days * DAY);
      await fixture.open();
      await waitUntil(async () => expect(await readSweptAt()).toBeGreaterThan(before + DAY));
    };
    await sweepAfter(45);
    expect(await readCounts()).toEqual([3, 3, 2, 2, 3, 2, 2, 1]);
    await sweepAfter(20);
    expect(await readCounts()).toEqual([2, 2, 1, 1, 2, 1, 1, 1]);
    expect((await store.findRequests({ tenantId })).map(({ id }) => id)).toEqual([
      'pending',
      'needed',
    ]);
    expect(await store.listResumableRuns('support')).toEqual(['paused']);
    expect((await store.readConversation(createConversationRef('needed'))).facts).toHaveLength(1);
    expect(
      await store.totals([
        createClaim({ key: 'all' }),
        createClaim({ key: 'year', windowMs: 365 * DAY }),
      ]),
    ).toEqual([1n, 1n]);
    expect(await readRecords(store)).toHaveLength(1);
  });

  it('invalidates a cached length when an erased conversation is recreated', async () => {
    const store = await (await createFixture(kind)).open();
    await store.commit({ facts: [createJournalWrite(createConversationRef(), 'old')] });
    await store.erase({ tenantId });
    await store.commit({ facts: [createJournalWrite(createConversationRef(), 'new')] });
    expect((await store.readConversation(createConversationRef(), 1)).facts).toMatchObject([
      { fact: 'new' },
    ]);
  });
});

describe('a SQLite file', () => {
  it('is private with its auxiliary files, and retains no erased data', async () => {
    const directory = join(createTempDirectory(), 'not', 'there yet');
    const store = await openStore(pathToFileURL(join(directory, 'gate.db')).href);
    onTestFinished(async () => store.close());
    await store.admit(
      createAdmission({
        requests: [createRequest({ intent: 'my-iban' })],
        facts: [createJournalWrite(createConversationRef(), 'my-iban')],
        records: [createRecord()],
      }),
    );
    const paths = ['.', ...readdirSync(directory, { recursive: true })].map((name) =>
      join(directory, name),
    );
    expect(paths.map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0, 0, 0, 0]);
    const containsSecret = () =>
      ['gate.db', 'gate.db-wal'].some((name) =>
        readFileSync(join(directory, name)).includes('my-iban'),
      );
    expect(containsSecret()).toBe(true);
    await store.erase({ tenantId });
    expect(containsSecret()).toBe(false);
  });

  it('adds a .gitignore to a new .gate directory only', async () => {
    const project = createTempDirectory();
    for (const directory of ['.gate', 'data'])
      await (await openStore(join(project, directory, 'gate.db'))).close();
    expect(readFileSync(join(project, '.gate/.gitignore'), 'utf8')).toBe('*\n');
    expect(() => statSync(join(project, 'data/.gitignore'))).toThrow(/ENOENT/);
  });

  it('rejects a non-database file and a directory', async () => {
    const directory = createTempDirectory();
    const notes = join(directory, 'notes.txt');
    writeFileSync(notes, 'Not a database. '.repeat(20));
    await expect(openStore(notes)).rejects.toThrow(/notes.txt.*not a database/);
    expect(readFileSync(notes, 'utf8')).toBe('Not a database. '.repeat(20));
    await expect(openStore(directory)).rejects.toThrow('is not a file');
  });
});

describe('bad input', () => {
  it.each([
    'mysql://gate:secret@db/gate',
    'postgres:/gate:secret@db',
    'host=db password=secret',
    ':memory:',
  ])('does not take %s for a path', async (url) => {
    const error = await openStore(url, { create: false }).catch((cause) => cause);
    expect(error).toBeInstanceOf(StoreError);
    expect(error.message).toMatch(/neither|memoryStore/);
    expect(error.message).not.toContain('secret');
  });

  it('names a wrong option', async () => {
    const path = join(createTempDirectory(), 'gate.db');
    await expect(openStore(path, { retention: 3 })).rejects.toThrow('Did you mean "retentionDays"');
    await expect(openStore(path, { retentionDays: 0 })).rejects.toThrow(ConfigError);
    await expect(openStore(undefined)).rejects.toThrow('Give a file path');
  });

  it('names a driver that is not installed', async () => {
    const hidePg = `import { registerHooks } from 'node:module';
      registerHooks({ resolve: (name, context, next) => next(name === 'pg' ? 'absent' : name, context) });
      const { openStore } = await import(${JSON.stringify(new URL('index.ts', import.meta.url))});
      await openStore(process.argv[1]).catch((error) => console.log(error.message));`;
    const { url } = await createFixture('PostgreSQL');
    const args = ['--conditions=gate-source', '--input-type=module', '-e', hidePg, url];
    expect(execFileSync(process.execPath, args).toString()).toContain('npm install pg');
  });

  it('names a database that is missing or cannot hold all text, without the password', async () => {
    const url = (await server().createDatabase(`encoding 'LATIN1'`)).replace(
      'gate@',
      'gate:secret@',
    );
    await expect(openStore(url)).rejects.toThrow('needs UTF8');
    const { message } = await openStore(url.replace('/gate_', '/absent_')).catch((error) => error);
    expect(message).toMatch(/absent_\d+" does not exist/);
    expect(message).not.toContain('secret');
  });
});
