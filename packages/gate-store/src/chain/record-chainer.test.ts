import { describe, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../open-store.ts';
import { createRecord, readRecords } from '../test-support/samples.ts';
import { DATABASES, useStoreFixtures } from '../test-support/store-fixture.ts';
import { createTestAgent, readExecutionLog } from '../test-support/test-agent.ts';
import { readPendingPage } from './pending-rows.ts';

const { createFixture } = useStoreFixtures();
const dataKey = 'ab'.repeat(32);

const insertPendingRow = (fixture, body, increments = '[]') =>
  fixture.sql(`insert into gate_pending_records (tenant_id, user_id, increments, body)
    values ('default', '', '${increments}', '${body}')`);

describe.each(DATABASES)('%s', (kind) => {
  it('chains the records after unreadable ones, and verification reports those', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open({ dataKey });
    for (const body of ['aes:AAAA', 'not JSON', '{}']) await insertPendingRow(fixture, body);
    const agent = createTestAgent(store, fixture.directory);
    await agent.call('send', 'job');
    await agent.audit.checkpoint();
    expect(readExecutionLog(fixture.directory)).toEqual(['start job', 'done job']);
    expect((await readRecords(store)).map(({ type }) => type)).toEqual([
      ...Array(3).fill('damaged'),
      'decision',
      'outcome',
    ]);
    expect(await agent.audit.verify()).toMatchObject({
      intact: false,
      faults: [{ kind: 'edited', from: 1, to: 3 }],
    });
  });

  it('chains an intact record whose increments are damaged', async () => {
    const fixture = await createFixture(kind);
    await (await fixture.open()).close();
    for (const [n, increments] of ['null', 'not JSON'].entries())
      await insertPendingRow(fixture, JSON.stringify(createRecord({ n })), increments);
    expect((await readRecords(await fixture.open())).map(({ n }) => n)).toEqual([0, 1]);
  });

  it('replaces an unreadable user key, and verification reports its records', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open({ dataKey });
    const agent = createTestAgent(store, fixture.directory);
    await agent.call('send', 'first');
    await agent.audit.checkpoint();
    await fixture.sql(`update gate_user_keys set body = 'aes:AAAA'`);
    await agent.call('send', 'second');
    expect((await readRecords(store, { after: 2 }))[0].toolArgs).toEqual({ job: 'second' });
    expect(await agent.audit.verify()).toMatchObject({ faults: [{ kind: 'edited', from: 1 }] });
  });

  it('reads a backlog in pages of bounded size, and chains all of it', async () => {
    const fixture = await createFixture(kind);
    await (await fixture.open()).close();
    for (const n of [1, 2, 3])
      await insertPendingRow(fixture, JSON.stringify(createRecord({ n, text: 'x'.repeat(2e6) })));
    const database = await openDatabase(fixture.url, false);
    onTestFinished(() => database.close());
    expect((await readPendingPage(database)).rows.length).toBe(2);
    expect((await readRecords(await fixture.open())).map(({ n }) => n)).toEqual([1, 2, 3]);
  });
});
