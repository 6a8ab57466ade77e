import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it, vi } from 'vitest';
import { AuditLog } from '../../gate-audit/src/index.ts';
import { createRequest } from './test-support/samples.ts';
import { useStoreFixtures } from './test-support/store-fixture.ts';
import { createTestAgent } from './test-support/test-agent.ts';
import { RequestFeed } from './request-feed.ts';

const { createFixture } = useStoreFixtures();
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

describe('an agent, a log and a queue that are made per request', () => {
  it('are collected, and share one signer', async () => {
    const fixture = await createFixture('SQLite');
    const store = await fixture.open();
    const watch = vi.spyOn(store.log, 'watch');
    const serveRequest = async (job) => {
      const { call, audit, queue, enforcement } = createTestAgent(store, fixture.directory);
      await call('send', job);
      return [audit, queue, enforcement].map((object) => new WeakRef(object));
    };
    const references = [];
    for (let index = 0; index < 20; index++) references.push(...(await serveRequest(`${index}`)));
    await store.close();
    collectGarbage();
    // The first request's timers and the last one's promises may still hold their objects.
    expect(references.slice(3, -3).filter((reference) => reference.deref())).toEqual([]);
    expect(watch).toHaveBeenCalledTimes(1);
  });

  it("each receive the checkpoint that covers their log's records", async () => {
    const fixture = await createFixture('SQLite');
    const store = await fixture.open();
    const { call } = createTestAgent(store, fixture.directory);
    const received = [];
    for (const job of ['a', 'b']) {
      const onCheckpoint = ({ seq }) => received.push(`${job} ${seq}`);
      const audit = new AuditLog({ store, directory: `${fixture.directory}/keys`, onCheckpoint });
      await call('send', job);
      await audit.checkpoint();
    }
    expect(received).toEqual(expect.arrayContaining(['a 2', 'b 4']));
  });

  it('share one poll of the change log', async () => {
    const store = await (await createFixture('SQLite')).open();
    const pollNow = vi.spyOn(RequestFeed.prototype, 'pollNow');
    const reports = Array.from(
      { length: 5 },
      () => new Promise((resolve) => store.watchRequests(resolve)),
    );
    await store.commit({ requests: [createRequest({ id: 'one' })] });
    expect(await Promise.all(reports)).toMatchObject(Array(5).fill({ id: 'one' }));
    expect(pollNow).toHaveBeenCalledTimes(1);
  });
});
