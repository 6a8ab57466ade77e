import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { verifyExport } from '../../gate-audit/src/index.ts';
import { createAdmission, createRecord, HOUR, readRecords } from './test-support/samples.ts';
import { DATABASES, STORES, useStoreFixtures, waitUntil } from './test-support/store-fixture.ts';
import { createTestAgent } from './test-support/test-agent.ts';

const { createFixture } = useStoreFixtures();
const OWNER = { tenantId: 'default', userId: 'customer-17' };
const PERSONAL_DATA = /customer-17|Ann Lee|12 Elm Street|her brother/;

async function createFilledStore(kind) {
  const fixture = await createFixture(kind);
  const store = await fixture.open();
  const agent = createTestAgent(store, fixture.directory);
  await agent.call('send', 'Ann Lee');
  const { requests } = await agent.call('refund', '12 Elm Street');
  await agent.queue.reject(requests[0].id, 'lead', 'Asked by her brother');
  const toolArgs = { name: 'Bo' };
  await store.commit({ records: [createRecord({ ...OWNER, userId: 'other', toolArgs })] });
  return { fixture, store, audit: agent.audit };
}

it.each(STORES)('erasure in %s hides a user in the log, which still verifies', async (kind) => {
  const { fixture, store, audit } = await createFilledStore(kind);
  const exportLines = () => Array.fromAsync(audit.export());
  const before = await exportLines();
  expect(before.join()).toMatch(/Ann Lee.*12 Elm Street.*her brother/);
  expect(await store.log.search(OWNER)).toHaveLength(4);

  await store.erase(OWNER);
  const after = await exportLines();
  expect(after.join()).not.toMatch(PERSONAL_DATA);
  expect([await store.log.search(OWNER), await store.log.read(OWNER)]).toEqual([[], []]);
  expect(await readRecords(store)).toMatchObject([
    { decision: 'allow', toolName: 'send' },
    { outcome: 'succeeded' },
    { decision: 'escalate' },
    { approverId: 'lead', status: 'rejected' },
    { userId: 'other', toolArgs: { name: 'Bo' } },
    { type: 'erasure' },
  ]);
  expect(await audit.verify()).toMatchObject({ intact: true, records: 6 });
  const options = {
    directory: fixture.directory,
    trustedKeys: [JSON.parse(after.at(-1)).seal.key],
  };
  for (const lines of [before, after])
    expect(await verifyExport(lines, options)).toMatchObject({ intact: true });
  const forged = before.map((line) => line.replace('Ann Lee', 'Eve'));
  expect((await verifyExport(forged, options)).faults).toMatchObject([{ kind: 'edited', from: 1 }]);

  await store.erase({ tenantId: 'default' });
  expect((await exportLines()).join()).not.toContain('"Bo"');
});

it.each(STORES)('in %s, an abandoned call does not restore an erased user id', async (kind) => {
  const fixture = await createFixture(kind);
  const store = await fixture.open();
  // The memory store ends a lease with a timer, which cannot fire before the erasure.
  const leaseMs = kind === 'memory' ? 1 : HOUR;
  for (const userId of [OWNER.userId, 'other']) {
    const call = { ...createAdmission().call, ...OWNER, userId, conversationId: `chat-${userId}` };
    await store.admit(createAdmission({ call, audited: true, leaseMs }));
  }
  await store.erase(OWNER);
  await fixture.advanceClock(2 * HOUR);
  const readOutcomes = () => readRecords(store, { type: 'outcome' });
  await waitUntil(async () => expect(await readOutcomes()).toHaveLength(2));
  const text = JSON.stringify(await readOutcomes());
  expect(text).not.toMatch(PERSONAL_DATA);
  expect(text).toContain('chat-other');
});

it.each(STORES)('in %s, an empty userId erases no record that has no user', async (kind) => {
  const store = await (await createFixture(kind)).open();
  await store.commit({ records: [createRecord({ reason: 'Nightly job' })] });
  await store.erase({ tenantId: 'acme', userId: '' });
  expect(await readRecords(store)).toMatchObject([{ reason: 'Nightly job' }]);
});

it.each(STORES)('erasure in %s hides a user who answered their own request', async (kind) => {
  const { store, audit } = await createFilledStore(kind);
  const answer = { type: 'answer', approverId: OWNER.userId, approved: true };
  await store.commit({ records: [createRecord({ ...OWNER, ...answer })] });
  await store.erase(OWNER);
  expect((await Array.fromAsync(audit.export())).join()).not.toMatch(PERSONAL_DATA);
  expect(await audit.verify()).toMatchObject({ intact: true, records: 7 });
});

it('erasure leaves nothing of the user in the files of SQLite, even of records not yet chained', async () => {
  const { fixture, store } = await createFilledStore('SQLite');
  await store.commit({ records: [createRecord({ ...OWNER, reason: 'Ann Lee' })] });
  await store.erase(OWNER);
  await store.close();
  const names = readdirSync(fixture.directory).filter((name) => /^gate\.db(-wal)?$/.test(name));
  const text = names.map((name) => readFileSync(join(fixture.directory, name), 'latin1')).join();
  expect(text).toContain('"toolName":"refund"');
  expect(text).not.toMatch(PERSONAL_DATA);
});

describe.each(DATABASES)('in %s', (kind) => {
  it.each([
    `delete from gate_user_keys where user_id = 'other'`,
    `update gate_user_keys set user_id = 'hidden' where user_id = 'other'`,
    `update gate_records set ciphertext = 'AAAA' where seq = 5`,
    `update gate_records set ciphertext = (select ciphertext from gate_records where seq = 1),
      key_id = (select key_id from gate_records where seq = 1) where seq = 5`,
  ])('verification reports a record that was hidden by: %s', async (statement) => {
    const { fixture, audit } = await createFilledStore(kind);
    await audit.checkpoint();
    await fixture.sql(statement);
    expect((await audit.verify()).faults).toMatchObject([{ kind: 'edited', from: 5, to: 5 }]);
  });
});
