import { expect, it } from 'vitest';
import { createAdmission, createClaim, HOUR } from './test-support/samples.ts';
import { STORES, useStoreFixtures } from './test-support/store-fixture.ts';

const { createFixture } = useStoreFixtures();

it.each(STORES)('%s admits a call only while its absentDocuments are absent', async (kind) => {
  const fixture = await createFixture(kind);
  const store = await fixture.open();
  const name = { namespace: 'test', key: 'stop' };
  const admit = async () =>
    store.admit(createAdmission({ counters: [createClaim()], absentDocuments: [name] }));
  expect(await admit()).toBe('committed');
  const expiresAt = store.now() + HOUR;
  await store.commit({ documents: [{ ...name, revision: 1, value: true, expiresAt }] });
  expect(await admit()).toBe('conflict');
  expect(await store.totals([createClaim()])).toEqual([1n]);
  await fixture.advanceClock(2 * HOUR);
  expect(await admit()).toBe('committed');
});
