import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { expectConsistentStore, UNLIMITED } from './test-support/consistency.ts';
import { readExecutionLog } from './test-support/test-agent.ts';
import { DATABASES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import { startAgentProcess } from './test-support/start-agent-process.ts';

const KILLS = Number(process.env.GATE_TEST_KILLS ?? 8);
const RESTARTS = Number(process.env.GATE_TEST_RESTARTS ?? 3);

const { createFixture, server } = useStoreFixtures();
const getSeededInteger = (kill, range) =>
  1 + (createHash('sha256').update(`kill ${kill}`).digest().readUInt32BE() % range);

/**
 * Two of three processes exit at a seeded crash point. The parent kills the third, possibly during
 * a flush.
 */
async function runUntilKilled(fixture, kill) {
  const agent = await startAgentProcess(fixture, UNLIMITED);
  const isKilledExternally = kill % 3 === 2;
  await agent
    .sendCommand('work', String(kill), isKilledExternally ? null : getSeededInteger(kill, 400))
    .catch(() => undefined);
  if (isKilledExternally) await sleep(getSeededInteger(kill, 250)).then(agent.kill);
  expect(await agent.ended, agent.errors()).toBe('SIGKILL');
}

it.for(DATABASES)(
  `%s loses and repeats nothing over ${KILLS} kills`,
  { timeout: 180_000 + KILLS * 10_000 },
  async (kind, { annotate }) => {
    const fixture = await createFixture(kind);
    // Every seeded kill may precede the first approval, so the kills continue until there is one.
    const hasApproval = () =>
      readExecutionLog(fixture.directory).some((line) => line.startsWith('approved'));
    const runWorker = async (first) => {
      for (let kill = first; kill < KILLS || !hasApproval(); kill += 2)
        await runUntilKilled(fixture, kill);
    };
    await Promise.all([runWorker(0), runWorker(1)]);
    // A few seeded kills may all miss the handlers, so one more is certain to interrupt one.
    const interrupted = await startAgentProcess(fixture, UNLIMITED);
    await interrupted.sendCommand('hang', 'interrupted');
    await interrupted.kill();
    await interrupted.ended;

    const { executions, approved, records, unknown } = await expectConsistentStore(fixture);
    expect(unknown.length).toBeGreaterThan(0);
    await annotate(
      `${executions.length} executions, ${approved.length} answers, ${records.length} records, ${unknown.length} unknown outcomes`,
    );
  },
);

it(
  `three processes lose and repeat nothing while PostgreSQL restarts ${RESTARTS} times`,
  { timeout: 180_000 + RESTARTS * 20_000 },
  async ({ annotate }) => {
    const fixture = await createFixture('PostgreSQL');
    const names = ['a', 'b', 'c'];
    const agents = await Promise.all(names.map(() => startAgentProcess(fixture, UNLIMITED)));
    await Promise.all(agents.map((agent, index) => agent.sendCommand('serve', names[index])));
    const waitForProgress = async () => {
      const { length } = readExecutionLog(fixture.directory);
      await waitUntil(() => {
        const since = readExecutionLog(fixture.directory).slice(length).join();
        for (const name of names) expect(since).toContain(`done send-${name}-`);
        expect(since).toContain('done refund-');
      });
    };
    for (let restart = 0; restart < RESTARTS; restart++) {
      await waitForProgress();
      await sleep(getSeededInteger(restart, 200));
      await server().stop();
      await sleep(getSeededInteger(restart, 300));
      await server().start();
    }
    await waitForProgress();
    await Promise.all(agents.map((agent) => agent.sendCommand('stop')));

    const { executions, approved, records, unknown } = await expectConsistentStore(fixture);
    expect(unknown).toEqual([]);
    for (const { child } of agents) child.disconnect();
    expect(await Promise.all(agents.map(({ ended }) => ended))).toEqual([0, 0, 0]);
    await annotate(
      `${executions.length} executions, ${approved.length} answers, ${records.length} records`,
    );
  },
);
