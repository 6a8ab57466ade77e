import { describe, expect, it, vi, onTestFinished } from 'vitest';
import { openStore } from './index.ts';
import { readRecords } from './test-support/samples.ts';
import { DATABASES, useStoreFixtures } from './test-support/store-fixture.ts';
import { createTestAgent, readExecutionLog } from './test-support/test-agent.ts';

const { createFixture } = useStoreFixtures();
const [dataKey, otherKey] = ['ab', 'cd'].map((byte) => byte.repeat(32));
const TABLES = [
  'requests',
  'request_changes',
  'runs',
  'facts',
  'documents',
  'records',
  'pending_records',
  'user_keys',
];

async function dumpBodies(fixture) {
  const tables = await Promise.all(
    TABLES.map((name) => fixture.sql(`select body from gate_${name}`)),
  );
  return JSON.stringify(tables);
}

/** Stores `secret` in a request, an answer, a paused run, a run's journal and a document. */
async function storeSecret(store, directory, secret) {
  const agent = createTestAgent(store, directory);
  const { runId, requests } = await agent.call('refund', secret);
  await agent.queue.approve(requests[0].id, 'lead', secret);
  const session = { runId: `run-${secret.length}`, context: { secret }, intent: secret };
  await agent.enforcement.authorizeCall(session, { toolName: 'send', toolArgs: {} });
  await store.commit({
    documents: [{ namespace: 'test', key: runId, revision: 1, value: secret }],
  });
  return runId;
}

describe.each(DATABASES)('a data key for %s', (kind) => {
  it('encrypts old and new rows, and a missing or wrong key loses nothing', async () => {
    const fixture = await createFixture(kind);
    const { directory } = fixture;
    const keyless = await fixture.open();
    const runIds = [await storeSecret(keyless, directory, 'tulip-old')];
    await keyless.log.head();
    const [userKey] = await fixture.sql('select body from gate_user_keys');
    expect(await dumpBodies(fixture)).toContain('tulip-old');

    runIds.push(await storeSecret(await fixture.open({ dataKey }), directory, 'tulip-newer'));
    expect(await dumpBodies(fixture)).not.toMatch(new RegExp(`tulip|${userKey.body}`));
    await expect(createTestAgent(keyless, directory).call('send', 'refused')).rejects.toThrow();
    await expect(keyless.commit({})).rejects.toThrow('GATE_DATA_KEY is not set');
    await expect(fixture.open()).rejects.toThrow('GATE_DATA_KEY is not set');
    await expect(fixture.open({ dataKey: otherKey })).rejects.toThrow('is not the key');

    vi.stubEnv('GATE_DATA_KEY', Buffer.from(dataKey, 'hex').toString('base64'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const store = await fixture.open({ create: false });
    const agent = createTestAgent(store, directory);
    for (const runId of runIds) await agent.resume(runId);
    expect(readExecutionLog(directory)).toEqual([
      'start tulip-old',
      'done tulip-old',
      'start tulip-newer',
      'done tulip-newer',
    ]);
    expect(await readRecords(store, { type: 'answer' })).toMatchObject([
      { note: 'tulip-old' },
      { note: 'tulip-newer' },
    ]);
    expect(await agent.audit.verify()).toMatchObject({ intact: true });
  });

  it('is not adopted with create: false, so a command cannot lock out the agents', async () => {
    const fixture = await createFixture(kind);
    const store = await fixture.open();
    await fixture.open({ create: false, dataKey });
    expect(await store.commit({})).toBe('committed');
  });
});

it.each(['', 'hunter2'])('rejects the data key "%s" without printing it', async (text) => {
  const { url } = await createFixture('SQLite');
  const { message } = await openStore(url, { dataKey: text }).catch((error) => error);
  expect(message).toContain(`received ${text.length} characters`);
  expect(message).not.toContain('hunter2');
});
