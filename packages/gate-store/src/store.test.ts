import { MAX_JOURNAL_CHARACTERS } from '@guarded-agents/gate-core/internal';
import { describe, expect, it } from 'vitest';
import { STORES, waitUntil, useStoreFixtures } from './test-support/store-fixture.ts';
import {
  createAdmission,
  createClaim,
  createConversationRef,
  DAY,
  HOUR,
  createPausedRun,
  createRecord,
  readRecords,
  createRequest,
  createRevision,
  createJournalWrite,
} from './test-support/samples.ts';

const { createFixture } = useStoreFixtures();
const tenantId = 'acme';

describe.each(STORES)('a store in %s', (kind) => {
  const setUp = async () => {
    const fixture = await createFixture(kind);
    return { fixture, store: await fixture.open() };
  };

  it('commits all of an admission or none of it', async () => {
    const { store } = await setUp();
    const parts = {
      counters: [createClaim()],
      requests: [createRequest()],
      runs: [createPausedRun({ runId: 'run' })],
      documents: [{ namespace: 'pins', key: 'a', revision: 1, value: 1 }],
      facts: [createJournalWrite(createConversationRef(), 'seen')],
      records: [createRecord()],
    };
    const readSizes = async () => [
      Number((await store.totals([createClaim()]))[0]),
      (await store.findRequests({ tenantId })).length,
      (await store.listResumableRuns('support')).length,
      (await store.findDocuments({ namespace: 'pins' })).length,
      (await store.readConversation(createConversationRef())).length,
      (await store.log.head()).seq,
    ];
    for (const stale of [
      { counters: [createClaim(), createClaim({ key: 'other', ceiling: 0n })] },
      { requests: [createRequest({ revision: 2 })] },
      { runs: [createPausedRun({ revision: 2 })] },
      { documents: [{ namespace: 'pins', key: 'a', revision: 2, value: 1 }] },
    ])
      expect(await store.admit(createAdmission({ ...parts, ...stale }))).toBe('conflict');
    expect(await store.admit(createAdmission({ ...parts, maxPending: 0 }))).toBe('full');
    expect(await readSizes()).toEqual([0, 0, 0, 0, 0, 0]);
    expect(await store.admit(createAdmission(parts))).toBe('committed');
    expect(await readSizes()).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it('serializes concurrent writes', async () => {
    const { store } = await setUp();
    const [created, run] = [createRequest({ tenantId: 'other' }), createPausedRun()];
    await store.commit({ requests: [created], runs: [run] });
    const countCommits = async (write) =>
      (await Promise.all(Array.from({ length: 150 }, write))).filter(
        (result) => result === 'committed',
      ).length;
    expect(
      await Promise.all([
        countCommits(() =>
          store.admit(
            createAdmission({
              counters: [createClaim({ ceiling: 140n, windowMs: DAY })],
              records: [createRecord()],
            }),
          ),
        ),
        countCommits(() =>
          store.commit({ requests: [createRevision(created, { status: 'approved' })] }),
        ),
        countCommits(() => store.commit({ runs: [createRevision(run)] })),
        countCommits(() =>
          store.commit({ documents: [{ namespace: 'n', key: 'k', revision: 1, value: 0 }] }),
        ),
        countCommits(() => store.commit({ requests: [createRequest()], maxPending: 7 })),
      ]),
    ).toEqual([140, 1, 1, 1, 7]);
    expect((await store.log.head()).seq).toBe(140);
  });

  it('fails only the invalid write of a batch', async () => {
    const { store } = await setUp();
    const outcomes = await Promise.allSettled(
      [[createRecord()], [createRecord(), createRecord({ at: 'noon' })], [createRecord()]].map(
        async (records) => store.commit({ records }),
      ),
    );
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect((await store.log.head()).seq).toBe(2);
  });

  it('sums exactly over a sliding window', async () => {
    const { store, fixture } = await setUp();
    const huge = 10n ** 40n;
    const windowed = createClaim({ windowMs: 10 * HOUR });
    const addAmount = (amount, ceiling) =>
      store.admit(createAdmission({ counters: [{ ...windowed, amount, ceiling }] }));
    await addAmount(huge, undefined);
    await fixture.advanceClock(6 * HOUR);
    expect(await addAmount(2n, huge + 1n)).toBe('conflict');
    expect(await addAmount(1n, huge + 1n)).toBe('committed');
    expect(await addAmount(0n, huge)).toBe('conflict');
    expect(
      await store.totals([
        windowed,
        { ...windowed, windowMs: HOUR },
        { ...windowed, tenantId: 'other' },
      ]),
    ).toEqual([huge + 1n, 1n, 0n]);
    await fixture.advanceClock(6 * HOUR);
    expect(await store.totals([windowed, createClaim()])).toEqual([1n, huge + 1n]);
    await fixture.advanceClock(6 * HOUR);
    expect(await addAmount(5n, 5n)).toBe('committed');
  });

  it('frees no budget when the clock steps back', async () => {
    const { store, fixture } = await setUp();
    const windowed = createClaim({ windowMs: 10 * HOUR });
    await store.admit(createAdmission({ counters: [windowed] }));
    await fixture.advanceClock(-HOUR);
    await store.admit(createAdmission({ counters: [windowed] }));
    expect(await store.totals([windowed])).toEqual([2n]);
  });

  it('lists the counters that are in use', async () => {
    const { store, fixture } = await setUp();
    const gauge = { agentId: 'support', barrier: 'refunds', max: 9 };
    await store.admit(
      createAdmission({
        counters: [
          createClaim({ key: 'all' }),
          createClaim({ key: 'brief', windowMs: HOUR }),
          createClaim({ tenantId: 'other' }),
        ],
      }),
    );
    await fixture.advanceClock(2 * HOUR);
    await store.admit(
      createAdmission({
        counters: [createClaim({ userId: 'u', windowMs: DAY, amount: 4n, ceiling: 9n, gauge })],
      }),
    );
    expect(await store.listCounters({ tenantId })).toEqual([
      { tenantId, userId: 'u', key: 'refunds', windowMs: DAY, total: 4n, ceiling: 9n, gauge },
      { tenantId, key: 'all', total: 1n },
    ]);
    expect(await store.listCounters({ tenantId, limit: 1 })).toHaveLength(1);
  });

  it('keeps the newest facts of each stage, and lists the truncated stages', async () => {
    const { store } = await setUp();
    const chat = createConversationRef();
    const createHalfJournalText = (letter) => letter.repeat(MAX_JOURNAL_CHARACTERS / 2 - 2);
    await store.commit({
      facts: [
        { conversation: chat, facts: [{ stage: 'dfa', version: 3, fact: ['x'] }] },
        createJournalWrite(chat, createHalfJournalText('a'), createHalfJournalText('b')),
      ],
    });
    expect(await store.readConversation(chat, 3)).toMatchObject({
      length: 3,
      facts: [],
      forgotten: [],
    });
    await store.commit({ facts: [createJournalWrite(chat, 'c')] });
    const { length, facts, forgotten, incremental } = await store.readConversation(chat, 1);
    expect(incremental).toBe(false);
    expect([length, forgotten]).toEqual([4, ['flow']]);
    expect(facts.map(({ stage, version, fact }) => `${stage} ${version} ${fact[0]}`)).toEqual([
      'dfa 3 x',
      'flow 1 b',
      'flow 1 c',
    ]);
  });

  it('finds requests within a tenant, oldest first and in pages', async () => {
    const { store } = await setUp();
    const created = [5, 5, 5, 1, 9.5].map((createdAt, index) =>
      createRequest({ createdAt, callKey: `key-${index % 2}` }),
    );
    const overdue = createRequest({ tenantId: 'other', expiresAt: Date.now() - 1 });
    await store.commit({ requests: [...created, overdue] });
    created[0] = createRevision(created[0], { status: 'rejected' });
    await store.commit({ requests: [created[0]] });
    const findIds = async (query) =>
      (await store.findRequests({ tenantId, ...query })).map(({ id }) =>
        created.findIndex((one) => one.id === id),
      );
    expect(await findIds({ limit: 3 })).toEqual([3, 0, 1]);
    expect(await findIds({ after: created[1] })).toEqual([2, 4]);
    expect(await findIds({ status: 'pending', after: created[0], limit: 2 })).toEqual([1, 2]);
    expect(await findIds({ callKey: 'key-0', status: 'pending' })).toEqual([2, 4]);
    expect(await findIds({ id: overdue.id })).toEqual([]);
    expect(await store.findRequests({ tenantId, id: created[0].id })).toEqual([created[0]]);
    expect([await store.countPending(tenantId), await store.countPending('other')]).toEqual([4, 0]);
    expect([await store.countPending(tenantId, 3), await store.countPending(tenantId, 5)]).toEqual([
      3, 4,
    ]);
    expect(await store.pendingTenants()).toEqual(['acme', 'other']);
  });

  it('reports each revision of a request to subscribers', async () => {
    const { store } = await setUp();
    await store.commit({ requests: [createRequest()] });
    const [seen, left] = [[], []];
    store.watchRequests((written) => seen.push(written));
    store.watchRequests((written) => left.push(written))();
    const created = createRequest();
    const approved = createRevision(created, {
      status: 'approved',
      resolvedAt: 7,
      answers: [{ approverId: 'lead', approved: true, at: 7 }],
    });
    const writes = [created, approved, createRevision(approved, { status: 'used' })];
    await Promise.all(writes.map(async (written) => store.commit({ requests: [written] })));
    await waitUntil(() => expect(seen).toEqual(writes));
    expect(left).toEqual([]);
  });

  it('lists a run as resumable when it has no claim and no pending request', async () => {
    const { store, fixture } = await setUp();
    const [first, second] = [createRequest(), createRequest({ expiresAt: Date.now() + DAY })];
    const run = createPausedRun({ requestIds: [first.id, second.id] });
    const claimed = createPausedRun({ runId: 'claimed', claimedUntil: Date.now() + HOUR });
    await store.commit({
      requests: [first, second],
      runs: [
        run,
        claimed,
        createPausedRun({ status: 'resumed' }),
        createPausedRun({ agentId: 'other' }),
      ],
    });
    expect(await store.listResumableRuns('support')).toEqual([]);
    await fixture.advanceClock(2 * HOUR);
    expect(await store.listResumableRuns('support')).toEqual(['claimed']);
    await store.commit({ requests: [createRevision(second, { status: 'approved' })] });
    const resumable = await store.listResumableRuns('support');
    expect(resumable).toHaveLength(2);
    expect(resumable).toEqual(expect.arrayContaining([run.runId, 'claimed']));
    expect(await store.findRun('support', run.runId)).toEqual(run);
    expect(await store.findRun('other', run.runId)).toBeUndefined();
  });

  it('keeps documents until they are deleted or expire', async () => {
    const { store, fixture } = await setUp();
    const createDocument = (key, changes = {}) => ({
      namespace: 'sign-in',
      key,
      revision: 1,
      value: null,
      ...changes,
    });
    const putDocument = (...documents) => store.commit({ documents });
    const listKeys = async (query = {}) =>
      (await store.findDocuments({ namespace: 'sign-in', ...query })).map(({ key }) => key);
    await putDocument(
      createDocument('c'),
      createDocument('a'),
      createDocument('b', { expiresAt: Date.now() + HOUR }),
      createDocument('a', { namespace: 'pins' }),
    );
    expect([
      await listKeys({ limit: 2 }),
      await listKeys({ after: 'b' }),
      await listKeys({ key: 'b' }),
      await listKeys({ key: ['c', 'absent', 'a', 'c'] }),
      await listKeys({ key: [] }),
    ]).toEqual([['a', 'b'], ['c'], ['b'], ['a', 'c'], []]);
    expect(await putDocument(createDocument('a', { value: undefined }))).toBe('conflict');
    expect(await putDocument(createDocument('a', { value: undefined, revision: 2 }))).toBe(
      'committed',
    );
    await fixture.advanceClock(2 * HOUR);
    expect(await listKeys()).toEqual(['c']);
    expect(await putDocument(createDocument('b', { revision: 2 }))).toBe('conflict');
    expect(await putDocument(createDocument('a'), createDocument('b'))).toBe('committed');
  });

  it('keeps any text, and confuses no two ids', async () => {
    const { store } = await setUp();
    const long = Array.from({ length: 5000 }, (_, index) =>
      String.fromCodePoint(0x4e00 + ((index * 7919) % 20000)),
    ).join('');
    const texts = [
      '',
      'a',
      'A',
      'a ',
      'a\0',
      'a\\u0000',
      '\ud800',
      '\udc00',
      '\ufffd',
      '😀',
      `'; drop table gate_head; --`,
      '%',
      '"',
      '__proto__',
      '1',
      '1.0',
      long,
      `${long}!`,
    ];
    for (const text of texts) {
      const owner = { tenantId: text, userId: text };
      const changes = {
        requests: [
          createRequest({ ...owner, id: text, callKey: text, toolArgs: { [text]: text } }),
        ],
        runs: [createPausedRun({ ...owner, runId: text, agentId: text, saved: text })],
        documents: [{ ...owner, namespace: text, key: text, revision: 1, value: text }],
        facts: [
          {
            conversation: { ...owner, key: text },
            facts: [{ stage: text, version: 1, fact: text }],
          },
        ],
        records: [
          createRecord({ ...owner, toolName: text, runId: text, decision: 'block', rule: text }),
        ],
        counters: [createClaim({ ...owner, key: text, ceiling: 1n })],
      };
      expect(await store.admit(createAdmission(changes))).toBe('committed');
      expect(await store.findRequests({ tenantId: text, callKey: text })).toEqual(changes.requests);
      expect(await store.findRun(text, text)).toEqual(changes.runs[0]);
      expect(await store.listResumableRuns(text)).toEqual([text]);
      expect(await store.findDocuments({ namespace: text })).toEqual(changes.documents);
      expect((await store.readConversation({ ...owner, key: text })).facts).toEqual(
        changes.facts[0].facts,
      );
      expect(await readRecords(store, { ...owner, toolName: text, runId: text })).toEqual(
        changes.records,
      );
      expect(await store.listCounters(owner)).toMatchObject([{ ...owner, key: text }]);
      expect((await store.log.activity({ tenantId: text, since: 0 })).rules).toMatchObject([
        { rule: text },
      ]);
    }
    expect(await store.pendingTenants()).toEqual(texts.toSorted());
  });

  it('notifies subscribers that an erased request is cancelled', async () => {
    const { fixture, store } = await setUp();
    const [buildOwnerCondition, other] = [
      createRequest({ userId: 'u' }),
      createRequest({ userId: 'v' }),
    ];
    const seen = [];
    (await fixture.open()).watchRequests(({ id, status }) => seen.push([id, status]));
    await store.commit({ requests: [buildOwnerCondition, other] });
    await waitUntil(() => expect(seen).toHaveLength(2));
    await store.erase({ tenantId, userId: 'u' });
    await waitUntil(() => expect(seen.slice(2)).toEqual([[buildOwnerCondition.id, 'cancelled']]));
    expect(await store.findRequests({ tenantId })).toEqual([other]);
  });

  it('erases a user or a tenant, and no audit record', async () => {
    const { store } = await setUp();
    const owners = [
      { tenantId, userId: 'u' },
      { tenantId, userId: 'v' },
      { tenantId },
      { tenantId: 'other', userId: 'u' },
    ];
    for (const [index, owner] of owners.entries()) {
      const key = String(index);
      await store.admit(
        createAdmission({
          requests: [createRequest(owner), createRequest({ ...owner, status: 'used' })],
          runs: [createPausedRun({ ...owner, runId: key })],
          documents: [{ ...owner, namespace: 'n', key, revision: 1, value: 1 }],
          facts: [createJournalWrite({ ...owner, key }, 'seen')],
          counters: [createClaim({ ...owner, key, windowMs: DAY })],
          records: [createRecord(owner)],
        }),
      );
    }
    const createCounts = (count) => ({
      requests: 2 * count,
      runs: count,
      conversations: count,
      counters: count,
      documents: count,
    });
    expect(await store.erase(owners[0])).toEqual(createCounts(1));
    expect(await store.readConversation({ tenantId, key: '0' }, 1)).toEqual({
      length: 0,
      facts: [],
      forgotten: [],
      incremental: false,
    });
    expect(await store.erase({ tenantId, userId: '' })).toEqual(createCounts(0));
    for (const mistake of [{ userId: undefined }, { userId: null }, { userID: 'u' }])
      await expect(async () => store.erase({ tenantId, ...mistake })).rejects.toThrow('userId');
    // Rows with no owner, such as emergency stops, must not match an undefined tenantId.
    for (const owner of [{}, { tenantId: undefined }, { userId: 'u' }])
      await expect(async () => store.erase(owner)).rejects.toThrow('tenantId');
    expect(await store.erase({ tenantId })).toEqual(createCounts(2));
    expect(await store.findRequests({ tenantId })).toEqual([]);
    expect(await store.listResumableRuns('support')).toEqual(['3']);
    expect(await store.erase({ tenantId: 'other' })).toEqual(createCounts(1));
    expect(await readRecords(store, { type: 'decision' })).toHaveLength(4);
  });
});
