import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { describe, expect, it, vi } from 'vitest';
import { useStoreFixtures } from './test-support/store-fixture.ts';
import { HOUR, createPausedRun, createRequest } from './test-support/samples.ts';
import { createTestAgent, readExecutionLog } from './test-support/test-agent.ts';

const { createFixture } = useStoreFixtures();
const FIVE_MINUTES = 300_000;

const skewProcessClock = (offsetMs) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + offsetMs, shouldAdvanceTime: true });

describe.each([
  ['fast', 2 * HOUR],
  ['slow', -2 * HOUR],
])('a process with a %s clock on PostgreSQL', (_, offsetMs) => {
  it('expires requests, claims and documents by the server clock', async () => {
    const fixture = await createFixture('PostgreSQL');
    const writer = await fixture.open();
    const expiries = { live: Date.now() + FIVE_MINUTES, expired: Date.now() - FIVE_MINUTES };
    for (const [id, expiresAt] of Object.entries(expiries))
      await writer.commit({
        requests: [createRequest({ id, expiresAt })],
        runs: [
          createPausedRun({ runId: `waiting-${id}`, requestIds: [id] }),
          createPausedRun({ runId: `claimed-${id}`, claimedUntil: expiresAt }),
        ],
        documents: [{ namespace: 'test', key: id, revision: 1, value: 1, expiresAt }],
      });
    skewProcessClock(offsetMs);
    const store = await fixture.open();
    expect(await store.countPending('acme')).toBe(1);
    expect((await store.listResumableRuns('support')).sort()).toEqual([
      'claimed-expired',
      'waiting-expired',
    ]);
    expect(await store.findDocuments({ namespace: 'test' })).toMatchObject([{ key: 'live' }]);
    const queue = new ApprovalQueue({ store }).forTenant('acme');
    expect(await queue.pending()).toMatchObject([{ id: 'live' }]);
    await expect(queue.approve('expired', 'lead')).rejects.toThrow('expired');
    const { resolvedAt } = await queue.approve('live', 'lead');
    expect(Math.abs(resolvedAt - vi.getRealSystemTime())).toBeLessThan(FIVE_MINUTES);
  });

  it('creates a request that stays pending, and runs its handler once after approval', async () => {
    const fixture = await createFixture('PostgreSQL');
    const agent = createTestAgent(await fixture.open(), fixture.directory);
    skewProcessClock(offsetMs);
    const { runId, requests } = await agent.call('refund', 'job');
    expect(Math.abs(requests[0].createdAt - vi.getRealSystemTime())).toBeLessThan(FIVE_MINUTES);
    expect(await agent.resume(runId)).toMatchObject({ requests: [{ id: requests[0].id }] });
    expect(readExecutionLog(fixture.directory)).toEqual([]);
    await agent.queue.approve(requests[0].id, 'lead');
    await agent.resume(runId);
    expect(readExecutionLog(fixture.directory)).toEqual(['start job', 'done job']);
  });
});
