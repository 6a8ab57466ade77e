import { describe, expect, it } from 'vitest';
import { DATABASES, STORES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import { createAdmission, HOUR, createRecord, readRecords } from './test-support/samples.ts';

const { createFixture } = useStoreFixtures();
const createLeasedCall = (leaseMs) => createAdmission({ records: [createRecord()], leaseMs });

describe('a call with a lease', () => {
  it.each(STORES)('gets the outcome unknown in %s only if its lease ends first', async (kind) => {
    const store = await (await createFixture(kind)).open();
    const [settled, running, expired] = [1, HOUR, 2].map(createLeasedCall);
    await Promise.all([store.admit(settled), store.commit({ settles: [settled.call.id] })]);
    await store.admit(running);
    await store.admit(expired);
    await waitUntil(async () =>
      expect(await readRecords(store, { type: 'outcome' })).toMatchObject([
        { id: expired.call.id, outcome: 'unknown' },
      ]),
    );
  });

  it.each(DATABASES)('outlives its store in %s, and another store settles it', async (kind) => {
    const fixture = await createFixture(kind);
    const [settled, abandoned] = [HOUR, HOUR].map(createLeasedCall);
    const first = await fixture.open();
    await Promise.all([first.admit(settled), first.admit(abandoned)]);
    await first.close();
    const second = await fixture.open();
    expect(await readRecords(second, { type: 'outcome' })).toEqual([]);
    await second.commit({ settles: [settled.call.id] });
    await fixture.advanceClock(2 * HOUR);
    await Promise.all([fixture.open(), fixture.open()]);
    expect(await readRecords(second, { type: 'outcome' })).toMatchObject([
      { id: abandoned.call.id, outcome: 'unknown' },
    ]);
  });
});
