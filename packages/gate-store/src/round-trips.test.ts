import { expect, it, onTestFinished } from 'vitest';
import { openStore } from './index.ts';
import { startDelayingProxy } from './test-support/delaying-proxy.ts';
import { parseSocketUrl } from './test-support/postgres.ts';
import {
  createAdmission,
  createClaim,
  createConversationRef,
  createJournalWrite,
  createRecord,
  HOUR,
  readRecords,
} from './test-support/samples.ts';
import { useStoreFixtures, waitUntil } from './test-support/store-fixture.ts';
import { createTestAgent, readExecutionLog } from './test-support/test-agent.ts';

const { createFixture } = useStoreFixtures();

async function openBehindProxy() {
  const fixture = await createFixture('PostgreSQL');
  const proxy = await startDelayingProxy(fixture.url, 2);
  const store = await openStore(proxy.url);
  onTestFinished(async () => {
    proxy.resumeResponses();
    await store.close();
    proxy.close();
  });
  return { fixture, proxy, store };
}

it('commits an admission and releases its locks before any response arrives', async () => {
  const { fixture, proxy, store } = await openBehindProxy();
  const other = await fixture.open();
  const claim = createClaim({ ceiling: 2n, windowMs: HOUR });
  const admit = async (target) =>
    target.admit(
      createAdmission({
        counters: [claim],
        records: [createRecord()],
        facts: [createJournalWrite(createConversationRef(), 'seen')],
      }),
    );
  proxy.pauseResponses();
  const admitting = admit(store);
  await waitUntil(async () => expect(await other.totals([claim])).toEqual([1n]));
  expect([await admit(other), await admit(other)]).toEqual(['committed', 'conflict']);
  expect(await readRecords(other)).toHaveLength(2);
  proxy.resumeResponses();
  expect(await admitting).toBe('committed');
});

it('keeps a ceiling exact if the default isolation level is serializable', async () => {
  const fixture = await createFixture('PostgreSQL');
  const { database } = parseSocketUrl(fixture.url);
  await fixture.sql(`alter database ${database} set default_transaction_isolation = serializable`);
  const stores = [await fixture.open(), await fixture.open(), await fixture.open()];
  const counters = [createClaim({ ceiling: 20n })];
  const admitCalls = async (store) => {
    for (let index = 0; index < 10; index++) await store.admit(createAdmission({ counters }));
  };
  await Promise.all(stores.map(admitCalls));
  expect(await stores[0].totals(counters)).toEqual([20n]);
});

it('decides, chains and signs on one connection', async () => {
  const { fixture, proxy, store } = await openBehindProxy();
  const agent = createTestAgent(store, fixture.directory);
  await Promise.all(['a', 'b', 'c'].map((job) => agent.call('send', job)));
  await waitUntil(async () =>
    expect(await fixture.sql('select 1 from gate_checkpoints where seq = 6')).not.toEqual([]),
  );
  expect(readExecutionLog(fixture.directory)).toHaveLength(6);
  expect(proxy.getConnectionCount()).toBe(1);
});

it('chains a record whose commit was overtaken, after those that were already read', async () => {
  const fixture = await createFixture('PostgreSQL');
  const store = await fixture.open();
  await store.commit({ records: [createRecord({ n: 1 })] });
  expect(await readRecords(store)).toMatchObject([{ n: 1 }]);
  // A slow transaction took a lower id, and commits only now.
  await fixture.sql(`insert into gate_pending_records overriding system value
    values (0, 'acme', '', '[]', '${JSON.stringify(createRecord({ n: 0 }))}')`);
  expect(await readRecords(store, { after: 1 })).toMatchObject([{ n: 0 }]);
});
