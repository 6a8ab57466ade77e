import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readExecutionLog, createTestAgent } from './test-support/test-agent.ts';
import { DATABASES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import { startPgBouncer } from './test-support/pgbouncer.ts';
import { readRecords } from './test-support/samples.ts';
import { startAgentProcess } from './test-support/start-agent-process.ts';

const { createFixture } = useStoreFixtures();
const countMatches = (values, expected) => values.filter((value) => value === expected).length;
const listExecutions = ({ directory }) =>
  readExecutionLog(directory).filter((line) => line.startsWith('start'));

describe.each([...DATABASES, 'PgBouncer'] as const)('processes that race on %s', (kind) => {
  it(
    'hold a limit, take one answer and resume once, eight at a time',
    { timeout: 180_000 },
    async () => {
      const fixture = await createFixture(kind === 'PgBouncer' ? 'PostgreSQL' : kind);
      const url = kind === 'PgBouncer' ? await startPgBouncer(fixture.url) : fixture.url;
      const agents = await Promise.all(
        Array.from({ length: 8 }, () => startAgentProcess({ ...fixture, url })),
      );
      const sendToAll = async (...command) =>
        (await Promise.all(agents.map((agent) => agent.sendCommand(...command)))).flat();

      const sends = [];
      for (let round = 0; round < 5; round++) sends.push(...(await sendToAll('send', 5)));
      expect([
        countMatches(sends, 'ok'),
        countMatches(sends, 'barriers'),
        listExecutions(fixture).length,
      ]).toEqual([100, 100, 100]);

      const localAgent = createTestAgent(await fixture.open(), fixture.directory);
      for (const job of ['first', 'second', 'third']) {
        const { runId, requests } = await localAgent.call('refund', job);
        expect(countMatches(await sendToAll('approve', requests[0].id), 'ok')).toBe(1);
        expect(countMatches(await sendToAll('resume', runId), 'ok')).toBe(1);
        expect(countMatches(listExecutions(fixture), `start ${job}`)).toBe(1);
      }
      expect(await localAgent.audit.verify()).toMatchObject({ intact: true, faults: [] });
      const selectLocks = `select 1 from pg_locks where locktype = 'advisory'`;
      if (kind !== 'SQLite')
        await waitUntil(async () => expect(await fixture.sql(selectLocks)).toEqual([]));
    },
  );
});

describe.each(DATABASES)('processes that share %s', (kind) => {
  it('release a waiting call, for its own tenant only, and then exit by themselves', async () => {
    const fixture = await createFixture(kind);
    const { queue } = createTestAgent(await fixture.open(), fixture.directory);
    const agent = await startAgentProcess(fixture, { onEscalate: 'wait', tenantId: 'acme' });
    const waiting = agent.sendCommand('refund', 'job');
    const [acme, other] = [queue.forTenant('acme'), queue.forTenant('other')];
    await waitUntil(async () => expect(await acme.pending()).toHaveLength(1));
    const [{ id }] = await acme.pending();
    expect([await other.pending(), await queue.pending()]).toEqual([[], []]);
    await expect(other.approve(id, 'finance-lead')).rejects.toThrow(id);
    await expect(other.reject(id, 'finance-lead')).rejects.toThrow(id);
    expect(listExecutions(fixture)).toEqual([]);
    await acme.approve(id, 'finance-lead');
    expect([await waiting, listExecutions(fixture)]).toEqual(['ok', ['start job']]);

    await agent.sendCommand('watch');
    agent.child.disconnect();
    expect([await agent.ended, agent.errors()]).toEqual([0, '']);
  });

  it(
    'release 1,000 calls that wait at once, and leak no resources',
    { timeout: 180_000 },
    async () => {
      const fixture = await createFixture(kind);
      const store = await fixture.open();
      const { queue } = createTestAgent(store, fixture.directory);
      const script = fileURLToPath(new URL('test-support/waiters-process.ts', import.meta.url));
      const waitersProcess = promisify(execFile)(process.execPath, [
        '--conditions=gate-source',
        script,
        fixture.url,
        fixture.directory,
        '1000',
      ]);
      onTestFinished(() => void waitersProcess.child.kill('SIGKILL'));
      await waitUntil(async () => expect(await store.countPending('default')).toBe(1000));
      expect(listExecutions(fixture)).toEqual([]);
      const requests = await queue.pending();
      const [rejected, approved] = [requests.slice(0, 100), requests.slice(100)];
      await Promise.all([
        ...rejected.map(({ id }) => queue.reject(id, 'controller')),
        ...approved.map(({ id }) => queue.approve(id, 'controller')),
      ]);

      const { stdout, stderr } = await waitersProcess;
      const { timers, ...report } = JSON.parse(stdout);
      expect(stderr).toBe('');
      expect(report).toEqual({
        refusals: Array(100).fill('rejected'),
        subscriptions: 0,
        listeners: 0,
      });
      // An open store has two maintenance timers, and may have one to chain and one for a query.
      expect(timers).toBeLessThanOrEqual(4);
      expect(listExecutions(fixture).sort()).toEqual(
        approved.map(({ toolArgs }) => `start ${toolArgs.job as string}`).sort(),
      );
      await store.close();
      const connections = `select 1 from pg_stat_activity where datname = current_database() and application_name = 'gate'`;
      if (kind === 'PostgreSQL')
        await waitUntil(async () => expect(await fixture.sql(connections)).toEqual([]));
    },
  );

  it('record an unknown outcome once, and only when the process is dead', async () => {
    const fixture = await createFixture(kind);
    const agent = await startAgentProcess(fixture);
    await agent.sendCommand('hang', 'job');
    agent.child.kill('SIGSTOP');
    await fixture.advanceClock(3_600_000);
    const stores = [await fixture.open(), await fixture.open()];
    await fixture.advanceClock(3_600_000);
    await fixture.open();
    const readOutcomes = () => readRecords(stores[0], { type: 'outcome' });
    expect(await readOutcomes()).toEqual([]);

    await agent.kill();
    await waitUntil(async () => expect(await readOutcomes()).not.toEqual([]));
    await Promise.all([fixture.open(), fixture.open()]);
    const [{ id, runId }] = await readRecords(stores[0], { type: 'decision' });
    expect(await readOutcomes()).toMatchObject([
      { id, runId, toolName: 'send', userId: 'customer-17', outcome: 'unknown' },
    ]);
  });
});
