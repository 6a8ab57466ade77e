import { createHash } from 'node:crypto';
import { computeChainHash } from '@guarded-agents/gate-core/internal';
import { describe, expect, it } from 'vitest';
import { DATABASES, STORES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import {
  createAdmission,
  createClaim,
  HOUR,
  createRecord,
  createRequest,
  createRevision,
} from './test-support/samples.ts';

const { createFixture } = useStoreFixtures();
const tenantId = 'acme';
const getSequenceNumbers = async (found) => (await found).map(({ seq }) => seq);

async function createFilledLog(kind, records) {
  const fixture = await createFixture(kind);
  const store = await fixture.open();
  await store.commit({ records });
  return { fixture, store, log: store.log };
}

describe.each(STORES)('the log in %s', (kind) => {
  it('chains records by the documented encoding', async () => {
    const records = [
      createRecord({ id: '1' }),
      createRecord({ id: '2', tenantId: 'other' }),
      createRecord({ id: '3' }),
    ];
    const { store, log } = await createFilledLog(kind, []);
    let previous = '0'.repeat(64);
    expect(await log.head()).toEqual({ seq: 0, hash: previous, prunedThrough: 0 });
    await store.commit({ records: records.slice(0, 2) });
    await store.commit({ records: records.slice(2) });
    const expected = records.map((one, index) => {
      const encoded = JSON.stringify(['gate-audit/1', index + 1, previous, one]);
      const link = { seq: index + 1, previous, text: JSON.stringify(one) };
      return { ...link, hash: (previous = createHash('sha256').update(encoded).digest('hex')) };
    });
    expect(await log.read({ verifyIndexFields: true })).toEqual(expected);
    expect(await log.head()).toEqual({ seq: 3, hash: previous, prunedThrough: 0 });
  });

  it('reads the concealed form, which has the same hash and no user id', async () => {
    const { log } = await createFilledLog(kind, [createRecord({ userId: 'customer-17' })]);
    const [[readable], [concealed]] = [await log.read(), await log.read({ concealed: true })];
    expect(readable.text).toContain('customer-17');
    expect(JSON.stringify(concealed)).not.toContain('customer-17');
    expect(computeChainHash(concealed)).toBe(readable.hash);
  });

  it('hashes a record with erasable fields in its documented concealed form', async () => {
    const retained = createRecord();
    const { log } = await createFilledLog(kind, [{ ...retained, userId: 'u', toolArgs: { n: 1 } }]);
    const [{ previous, text, hash, disclosure }] = await log.read();
    const computeHash = (input) => createHash('sha256').update(input).digest('hex');
    const concealed = {
      keyId: disclosure.keyId,
      digest: computeHash(`"${disclosure.salt}"${text}`),
    };
    const hashed = { ...retained, toolArgs: {}, findings: [], concealed };
    expect(hash).toBe(computeHash(JSON.stringify(['gate-audit/1', 1, previous, hashed])));
  });

  it('reads in the order of the chain, and searches in that of time', async () => {
    const { log } = await createFilledLog(kind, [
      createRecord({ at: 30, userId: 'u', runId: 'r' }),
      createRecord({ at: 10, toolName: 'send', decision: 'block' }),
      createRecord({ at: 20, tenantId: 'other', userId: 'u' }),
      createRecord({ at: 20, type: 'answer', decision: undefined, runId: 'r' }),
      createRecord({ at: 20, decision: 'block', userId: 'u' }),
    ]);
    for (const [filter, byChain, byTime] of [
      [{}, [1, 2, 4, 5], [2, 4, 5, 1]],
      [{ type: 'answer' }, [4], [4]],
      [{ toolName: 'send' }, [2], [2]],
      [{ decision: 'block', userId: 'u' }, [5], [5]],
      [{ decision: 'block', toolName: 'refund' }, [5], [5]],
      [{ decision: 'allow', toolName: 'refund', userId: 'u' }, [1], [1]],
      [{ type: 'answer', toolName: 'refund' }, [4], [4]],
      [{ type: 'answer', userId: 'u' }, [], []],
      [{ type: 'decision', toolName: 'refund', userId: 'u' }, [1, 5], [5, 1]],
      [{ decision: 'block', toolName: 'refund', userId: 'u' }, [5], [5]],
      [{ runId: 'r' }, [1, 4], [4, 1]],
      [{ since: 20, until: 30 }, [4, 5], [4, 5]],
    ] as const) {
      const query = { tenantId, ...filter };
      expect(await getSequenceNumbers(log.read(query))).toEqual(byChain);
      expect(await getSequenceNumbers(log.search(query))).toEqual(byTime);
      expect(await getSequenceNumbers(log.read({ ...query, newestFirst: true }))).toEqual(
        byChain.toReversed(),
      );
      expect(await getSequenceNumbers(log.search({ ...query, newestFirst: true }))).toEqual(
        byTime.toReversed(),
      );
    }
    expect(await getSequenceNumbers(log.read({ after: 1, limit: 2 }))).toEqual([2, 3]);
    expect(await getSequenceNumbers(log.read({ before: 5, newestFirst: true, limit: 2 }))).toEqual([
      4, 3,
    ]);
    expect(
      await getSequenceNumbers(log.search({ tenantId, from: { at: 20, seq: 4 }, limit: 1 })),
    ).toEqual([5]);
    expect(
      await getSequenceNumbers(
        log.search({ tenantId, from: { at: 20, seq: 5 }, newestFirst: true }),
      ),
    ).toEqual([4, 2]);
  });

  it('finds rare records all through a long log', async () => {
    const rare = [1, 2, 3, 20_001, 20_002, 20_003];
    const { log } = await createFilledLog(
      kind,
      Array.from({ length: 20_003 }, (_, index) =>
        createRecord({ toolName: rare.includes(index + 1) ? 'rare' : 'usual' }),
      ),
    );
    expect(await getSequenceNumbers(log.read({ toolName: 'rare' }))).toEqual(rare);
    expect(await getSequenceNumbers(log.read({ toolName: 'rare', newestFirst: true }))).toEqual(
      rare.toReversed(),
    );
  });

  it('counts decisions by the hour, and answers by the rule that asked', async () => {
    const asked = { stage: 'contracts', rule: 'askWhen', toolName: 'refund' };
    const escalation = { ...asked, decision: 'escalate', enforced: 'escalate' };
    const shadowed = {
      stage: 'flow',
      rule: 'target',
      toolName: 'send',
      decision: 'block',
      enforced: 'allow',
    };
    const { store, log } = await createFilledLog(kind, [
      createRecord({ at: 5 }),
      createRecord({ at: HOUR + 1, ...escalation }),
      createRecord({ at: 2 * HOUR, ...shadowed }),
      createRecord({ at: HOUR, tenantId: 'other' }),
      createRecord({ at: HOUR, type: 'outcome' }),
    ]);
    const created = createRequest();
    await store.commit({
      requests: [created],
      records: [createRecord({ at: HOUR + 2, ...escalation })],
    });
    await store.commit({
      requests: [createRevision(created, { status: 'approved' })],
      records: [
        {
          type: 'answer',
          at: HOUR,
          tenantId,
          toolName: 'refund',
          requestId: created.id,
          status: 'approved',
        },
      ],
    });
    expect(await log.activity({ tenantId, since: HOUR + 500 })).toEqual({
      hours: [
        { hour: HOUR, decision: 'escalate', enforced: 'escalate', count: 2 },
        { hour: 2 * HOUR, decision: 'block', enforced: 'allow', count: 1 },
      ],
      rules: [
        { ...escalation, count: 2 },
        { ...asked, status: 'approved', count: 1 },
        { ...shadowed, count: 1 },
      ],
    });
    expect((await log.activity({ tenantId, since: 0, until: HOUR })).hours).toMatchObject([
      { hour: 0, count: 1 },
    ]);
  });

  it('keeps checkpoints, and prunes only up to a link that it has', async () => {
    const { store, log } = await createFilledLog(
      kind,
      Array.from({ length: 700 }, () => createRecord()),
    );
    const links = await log.read();
    const createCheckpoint = (seq, signature = 'a') => ({
      seq,
      hash: links[seq - 1].hash,
      signature,
    });
    for (const checkpoint of [
      createCheckpoint(700),
      createCheckpoint(5),
      createCheckpoint(5),
      createCheckpoint(5, 'b'),
    ])
      await log.saveCheckpoint(checkpoint);
    expect(await getSequenceNumbers(log.checkpoints({ limit: 1 }))).toEqual([5, 5]);
    expect(await log.checkpoints({ newestFirst: true, limit: 1 })).toEqual([createCheckpoint(700)]);
    await expect(async () => log.prune({ seq: 600, hash: 'wrong' })).rejects.toThrow(
      'no record 600',
    );
    expect(await log.prune(createCheckpoint(600))).toBe(600);
    await expect(async () => log.prune(createCheckpoint(600))).rejects.toThrow('no record 600');
    expect(await log.read()).toEqual(links.slice(600));
    expect(await log.search({ tenantId })).toHaveLength(100);
    expect(await getSequenceNumbers(log.checkpoints())).toEqual([600, 700]);
    expect(await log.prune(createCheckpoint(700, 'pruned'))).toBe(100);
    await store.commit({ records: [createRecord()] });
    expect(await log.read()).toMatchObject([{ seq: 701, previous: links[699].hash }]);
    expect((await log.head()).prunedThrough).toBe(700);
  });
});

describe.each(DATABASES)('the log in %s', (kind) => {
  it('reports corruption without throwing', async () => {
    const { fixture, log } = await createFilledLog(kind, [
      createRecord(),
      createRecord(),
      createRecord(),
    ]);
    await log.saveCheckpoint(await log.head());
    await fixture.sql(`update gate_records set tenant_id = 'hidden' where seq = 1`);
    await fixture.sql(`update gate_records set body = '{' where seq = 3`);
    await fixture.sql(`update gate_checkpoints set body = 'null'`);
    await fixture.sql(`update gate_head set seq = 2`);
    expect((await log.read({ verifyIndexFields: true })).map(({ misfiled }) => misfiled)).toEqual([
      true,
      undefined,
      true,
    ]);
    expect(await log.checkpoints()).toEqual([{ seq: 3, hash: '' }]);
  });

  it('stops deleting pruned records on abort, and leaves the rest to background maintenance', async () => {
    const { fixture, log } = await createFilledLog(kind, Array(1200).fill(createRecord()));
    const { seq, hash } = await log.head();
    const stop = new AbortController();
    const countRows = () => fixture.sql('select seq from gate_records');
    await waitUntil(async () =>
      expect(await fixture.sql('select 1 from gate_head where swept_at > 0')).toHaveLength(1),
    );
    await log.prune({ seq, hash }, { signal: stop.signal, onDeleted: () => stop.abort() });
    expect([await log.read(), (await countRows()).length]).toEqual([[], 700]);
    await fixture.advanceClock(2 * HOUR);
    await fixture.open();
    await waitUntil(async () => expect(await countRows()).toEqual([]));
  });

  it('notifies a watcher of its own appends, and waits for it before closing', async () => {
    const { fixture, store, log } = await createFilledLog(kind, []);
    const other = await fixture.open();
    const heard = [];
    log.watch({
      appended: (from, to) => heard.push([from.seq, to.seq]),
      closing: async () => log.saveCheckpoint({ seq: 3, hash: 'h' }),
    });
    await other.commit({ records: [createRecord()] });
    await other.log.head();
    await log.head();
    const writing = store.commit({ records: [createRecord(), createRecord()] });
    await store.close();
    expect([await writing, heard]).toEqual(['committed', [[1, 3]]]);
    expect(await other.log.checkpoints()).toHaveLength(1);
    await expect(store.commit({})).rejects.toThrow('closed');
    await expect(log.head()).rejects.toThrow('closed');
  });
});

it('rejects decisions while the in-memory log is full, and evicts no record', async () => {
  const large = createRecord({ toolArgs: 'x'.repeat(10_000_000) });
  const { store, log } = await createFilledLog('memory', Array(20).fill(large));
  const admitRecords = async () =>
    store.admit(createAdmission({ counters: [createClaim()], records: [createRecord()] }));
  await expect(admitRecords()).rejects.toThrow('in memory is full');
  expect(await store.totals([createClaim()])).toEqual([0n]);
  expect(await store.commit({ records: [createRecord({ type: 'outcome' })] })).toBe('committed');
  const links = await log.read();
  expect(links).toHaveLength(21);
  await log.prune({ seq: 1, hash: links[0].hash });
  expect(await admitRecords()).toBe('committed');
});
