import { execFileSync } from 'node:child_process';
import { StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { StoreError } from './index.ts';
import { readExecutionLog, createTestAgent } from './test-support/test-agent.ts';
import { DATABASES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import {
  createAdmission,
  createClaim,
  createConversationRef,
  HOUR,
  createRecord,
  readRecords,
  createRequest,
  createRevision,
  createJournalWrite,
} from './test-support/samples.ts';
import { connectToPostgres } from './test-support/postgres.ts';
import { startAgentProcess } from './test-support/start-agent-process.ts';

const { createFixture, server } = useStoreFixtures();
const REFUSED = { name: 'ToolExecutionBlocked' };

/** Makes each write of a record fail as it does on a full disk. */
async function simulateFullDisk(kind, fixture, agent) {
  if (kind === 'PostgreSQL') {
    await fixture.sql(`
      create function disk_full_error() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
      create constraint trigger disk_full_error after insert on gate_pending_records deferrable initially deferred
        for each row execute function disk_full_error()`);
    return () => fixture.sql('drop trigger disk_full_error on gate_pending_records');
  }
  if (process.platform !== 'linux') {
    await fixture.sql(
      `create trigger disk_full_error after insert on gate_pending_records begin select raise(rollback, 'full'); end`,
    );
    return () => fixture.sql('drop trigger disk_full_error');
  }
  const limitFiles = (size) =>
    execFileSync('prlimit', [`--pid=${agent.child.pid}`, `--fsize=${size}:`]);
  limitFiles(4096);
  return () => limitFiles('unlimited');
}

const isInsertInto = (table, query) => String(query.values?.[0]).includes(`"insert ${table}"`);

/** Fails the next transaction that inserts into `table`, before or after the server commits it. */
function breakNextCommit(table, moment, { staysDown = false } = {}) {
  const driver = pg.Client.prototype as unknown as { query: (...args) => Promise<unknown> };
  const { query } = driver;
  let hasFailed = false;
  const spy = vi.spyOn(driver, 'query').mockImplementation(async function (...args) {
    const isTarget = !hasFailed && isInsertInto(table, args[0]);
    if (!isTarget && !(hasFailed && staysDown)) return query.apply(this, args);
    hasFailed = true;
    if (isTarget && moment === 'after') await query.apply(this, args);
    throw new Error('Connection terminated unexpectedly');
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe.each(DATABASES)('%s', (kind) => {
  it('refuses calls while it is locked, without stopping the event loop or committing them later', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open();
    const unlock = await fixture.acquireLock();
    const shortTimeoutAgent = createTestAgent(store, fixture.directory, {
      checkTimeoutSeconds: 0.3,
    });
    await expect(shortTimeoutAgent.call('send', 'refused')).rejects.toMatchObject(REFUSED);
    await expect(
      store.admit(createAdmission({ counters: [createClaim()], deadline: Date.now() + 50 })),
    ).rejects.toThrow(StoreError);
    // Only this process can release the lock, so the call completes only if waiting does not block
    // the event loop.
    const longTimeoutCall = createTestAgent(store, fixture.directory).call('send', 'waiting');
    await sleep(100);
    await (await fixture.open()).log.head();
    await unlock();
    await longTimeoutCall;
    expect(readExecutionLog(fixture.directory)).toEqual(['start waiting', 'done waiting']);
    expect(await readRecords(store, { decision: 'allow' })).toHaveLength(1);
    expect(await store.totals([createClaim()])).toEqual([0n]);
  });

  it('refuses calls while it is full, and works again with no restart', async () => {
    const fixture = await createFixture(kind);
    const agent = await startAgentProcess(fixture);
    expect(await agent.sendCommand('send', 1)).toEqual(['ok']);
    const freeSpace = await simulateFullDisk(kind, fixture, agent);
    expect(await agent.sendCommand('send', 2)).toEqual(['monitor', 'monitor']);
    expect(readExecutionLog(fixture.directory)).toHaveLength(2);
    await freeSpace();
    expect(await agent.sendCommand('send', 2)).toEqual(['ok', 'ok']);
    const store = await fixture.open();
    expect(await readRecords(store, { decision: 'allow' })).toHaveLength(3);
    const { audit } = createTestAgent(store, fixture.directory);
    await waitUntil(async () => expect(await audit.verify()).toMatchObject({ intact: true }));
  });
});

describe('PostgreSQL', () => {
  it('refuses calls while it is stopped, and records no running call as unknown', async () => {
    const fixture = await createFixture('PostgreSQL');
    const [agent, frozen] = await Promise.all([
      startAgentProcess(fixture),
      startAgentProcess(fixture),
    ]);
    await frozen.sendCommand('hang', 'long');
    frozen.child.kill('SIGSTOP');
    expect(await agent.sendCommand('send', 1)).toEqual(['ok']);
    await server().stop();
    expect(await agent.sendCommand('send', 2)).not.toContain('ok');
    expect(readExecutionLog(fixture.directory)).toHaveLength(3);
    await server().start();
    expect(await agent.sendCommand('send', 2)).toEqual(['ok', 'ok']);

    const store = await fixture.open();
    await fixture.advanceClock(HOUR);
    await fixture.open();
    expect((await readRecords(store, { type: 'outcome' })).map(({ outcome }) => outcome)).toEqual(
      Array(3).fill('succeeded'),
    );
  });

  it('records calls of another machine as unknown only after their lease ends', async () => {
    const fixture = await createFixture('PostgreSQL');
    const store = await fixture.open();
    await store.admit(createAdmission({ records: [createRecord()] }));
    await fixture.sql(`update gate_open_calls set holder = '7 another-machine 4194305'`);
    await fixture.open();
    await fixture.open();
    expect(await readRecords(store, { type: 'outcome' })).toEqual([]);
    await fixture.advanceClock(HOUR);
    await fixture.open();
    expect(await readRecords(store, { type: 'outcome' })).toMatchObject([{ outcome: 'unknown' }]);
  });

  it('reports each write across a restart, including to a subscriber added during it', async () => {
    const fixture = await createFixture('PostgreSQL');
    const [watching, writing] = [await fixture.open(), await fixture.open()];
    const [early, late] = [[], []];
    const created = createRequest();
    watching.watchRequests(({ status }) => early.push(status));
    await writing.commit({ requests: [created] });
    await server().stop();
    watching.watchRequests(({ status }) => late.push(status));
    await sleep(300);
    await server().start();
    await writing.commit({ requests: [createRevision(created, { status: 'approved' })] });
    await waitUntil(() =>
      expect([early, late.at(-1)]).toEqual([['pending', 'approved'], 'approved']),
    );
  });

  it.each(['before', 'after'])(
    'commits once if the connection breaks %s the commit',
    async (moment) => {
      const store = await (await createFixture('PostgreSQL')).open();
      const spy = breakNextCommit('gate_facts', moment);
      const facts = [createJournalWrite(createConversationRef(), 'seen')];
      expect(await store.commit({ facts })).toBe('committed');
      const inserts = spy.mock.calls.filter(([query]) => isInsertInto('gate_facts', query));
      expect(inserts).toHaveLength(moment === 'after' ? 1 : 2);
      expect((await store.readConversation(createConversationRef())).length).toBe(1);
    },
  );

  it('gives each write of a batch its own result if the response is lost', async () => {
    const store = await (await createFixture('PostgreSQL')).open();
    breakNextCommit('gate_pending_records', 'after');
    const admitAmount = async (amount) =>
      store.admit(
        createAdmission({
          counters: [createClaim({ amount, ceiling: 3n })],
          records: [createRecord()],
        }),
      );
    expect(await Promise.all([2n, 2n, 1n].map(admitAmount))).toEqual([
      'committed',
      'conflict',
      'committed',
    ]);
    expect(await store.totals([createClaim()])).toEqual([3n]);
  });

  it('ignores a batch that arrives after it was sent again', async () => {
    const fixture = await createFixture('PostgreSQL');
    const store = await fixture.open();
    const spy = breakNextCommit('gate_pending_records', 'before');
    await store.commit({ records: [createRecord()] });
    const [query] = spy.mock.calls.find(([sent]) => isInsertInto('gate_pending_records', sent));
    const client = await connectToPostgres(fixture.url);
    await client.query(query).finally(() => client.end());
    expect(await readRecords(store)).toHaveLength(1);
  });

  it('renews the lease of a call that is still running', async () => {
    const fixture = await createFixture('PostgreSQL');
    const store = await fixture.open();
    await store.admit(createAdmission({ records: [createRecord()] }));
    await fixture.advanceClock(HOUR);
    await waitUntil(async () => {
      const [call] = await fixture.sql('select lease_expires_at from gate_open_calls');
      expect(call.lease_expires_at).toBeGreaterThan(store.now());
    });
  });

  it('runs an approved call once if the connection breaks after its admission commits', async () => {
    const fixture = await createFixture('PostgreSQL');
    const agent = createTestAgent(await fixture.open(), fixture.directory);
    const { runId, requests } = await agent.call('refund', 'job');
    await agent.queue.approve(requests[0].id, 'lead');
    breakNextCommit('gate_open_calls', 'after');
    await agent.resume(runId);
    await expect(agent.resume(runId)).rejects.toThrow('already resumed');
    expect(readExecutionLog(fixture.directory)).toEqual(['start job', 'done job']);
  });

  it.each(['before', 'after'])(
    'stores a resent record once if an outage begins %s the commit and outlasts the deadline',
    async (moment) => {
      const store = await (await createFixture('PostgreSQL')).open();
      const spy = breakNextCommit('gate_pending_records', moment, { staysDown: true });
      const changes = {
        records: [createRecord()],
        facts: [createJournalWrite(createConversationRef(), 'seen')],
      };
      await expect(store.commit({ ...changes, deadline: Date.now() + 1000 })).rejects.toThrow(
        StoreError,
      );
      spy.mockRestore();
      expect(
        await store.commit({ ...changes, records: [...changes.records, createRecord({ n: 2 })] }),
      ).toBe('committed');
      expect((await readRecords(store)).map(({ n }) => n)).toEqual([undefined, 2]);
      expect((await store.readConversation(createConversationRef())).length).toBe(1);
    },
  );
});

it('lets a replica read the next fact after it resends a write that timed out and committed', async () => {
  const store = await (await createFixture('SQLite')).open();
  const ref = createConversationRef();
  const write = createJournalWrite(ref, 'seen');
  const commitAt = (expectedLength) => store.commit({ facts: [{ ...write, expectedLength }] });
  const all = Reflect.get(StatementSync.prototype, 'all');
  const spy = vi.spyOn(StatementSync.prototype, 'all').mockImplementation(function (...args) {
    // The caller's timeout expires during the transaction.
    if (this.sourceSQL.startsWith('insert into gate_facts')) vi.advanceTimersByTime(HOUR);
    return all.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  await expect(commitAt(0)).rejects.toThrow('timed out');
  spy.mockRestore();
  vi.useRealTimers();

  expect([await commitAt(0), await commitAt(1)]).toEqual(['conflict', 'committed']);
  await store.commit({ facts: [createJournalWrite(ref, 'from another process')] });
  const replicaLength = 1 + write.facts.length;
  expect((await store.readConversation(ref, replicaLength)).facts).toMatchObject([
    { fact: 'from another process' },
  ]);
});

it('ends a run without a second wait for a read that has run out of time', async () => {
  const fixture = await createFixture('memory');
  const store = await fixture.open();
  const { enforcement } = createTestAgent(store, fixture.directory, { checkTimeoutSeconds: 100 });
  // Time passes only here, so a second wait would never end.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] });
  vi.spyOn(store, 'readConversation').mockReturnValue(new Promise(() => {}));
  const run = enforcement.withRun({ conversationId: 'chat' }, () =>
    enforcement.beforeCall('send', {}),
  );
  const ended = run.catch((error) => error);
  await vi.advanceTimersByTimeAsync(101_000);
  expect(await ended).toMatchObject(REFUSED);
});
