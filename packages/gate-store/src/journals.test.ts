import { MAX_JOURNAL_CHARACTERS } from '@guarded-agents/gate-core/internal';
import { describe, expect, it } from 'vitest';
import { STORES, useStoreFixtures } from './test-support/store-fixture.ts';
import { createConversationRef, createRecord, createJournalWrite } from './test-support/samples.ts';

const { createFixture } = useStoreFixtures();
const chat = createConversationRef();

async function readSummary(store, knownLength?) {
  const { length, facts, incremental } = await store.readConversation(
    { key: chat.key },
    knownLength,
  );
  return [length, facts.map(({ fact }) => fact).join(''), incremental];
}

describe.each(STORES)('journals in %s', (kind) => {
  const openTestStore = async () => (await createFixture(kind)).open();

  it('reads the facts after knownLength, in append order across stages', async () => {
    const store = await openTestStore();
    expect(await readSummary(store)).toEqual([0, '', true]);
    const other = { conversation: chat, facts: [{ stage: 'dfa', version: 1, fact: 'b' }] };
    await store.commit({
      facts: [createJournalWrite(chat, 'a'), other, createJournalWrite(chat, 'c')],
    });
    expect(await readSummary(store)).toEqual([3, 'abc', true]);
    expect(await readSummary(store, 1)).toEqual([3, 'bc', true]);
    expect(await readSummary(store, 3)).toEqual([3, '', true]);
    expect(await readSummary(store, 4)).toEqual([3, 'abc', false]);
  });

  it('checks expectedLength against earlier writes of the same batch', async () => {
    const store = await openTestStore();
    const appendFacts = async (expectedLength, ...facts) =>
      store.commit({
        facts: [{ ...createJournalWrite(chat, ...facts), expectedLength }],
        records: [createRecord()],
      });
    expect(
      await Promise.all([
        appendFacts(0, 'a'),
        appendFacts(0, 'x'),
        appendFacts(0),
        appendFacts(1),
        appendFacts(1, 'b'),
      ]),
    ).toEqual(['committed', 'conflict', 'conflict', 'committed', 'committed']);
    expect(await appendFacts(1, 'x')).toBe('conflict');
    expect(await readSummary(store)).toEqual([2, 'ab', true]);
    expect((await store.log.head()).seq).toBe(3);
  });

  it('creates no journal for a write without facts', async () => {
    const store = await openTestStore();
    const facts = [
      { ...createJournalWrite(chat), expectedLength: 0 },
      { ...createJournalWrite(chat), replace: true as const },
    ];
    expect(await store.commit({ facts })).toBe('committed');
    expect(await store.erase({ tenantId: 'acme' })).toMatchObject({ conversations: 0 });
  });

  it('replaces the facts and forgotten marks, and invalidates earlier lengths', async () => {
    const store = await openTestStore();
    await store.commit({ facts: [createJournalWrite(chat, 'x'.repeat(MAX_JOURNAL_CHARACTERS))] });
    expect((await store.readConversation(chat)).forgotten).toEqual(['flow']);
    await Promise.all([
      store.commit({ facts: [createJournalWrite(chat, 'a')] }),
      store.commit({
        facts: [{ ...createJournalWrite(chat, 'b'), expectedLength: 2, replace: true }],
      }),
      store.commit({ facts: [createJournalWrite(chat, 'c')] }),
    ]);
    expect((await store.readConversation(chat)).forgotten).toEqual([]);
    expect(await readSummary(store, 2)).toEqual([4, 'bc', false]);
    expect(await readSummary(store, 3)).toEqual([4, 'c', true]);
    await store.commit({ facts: [{ ...createJournalWrite(chat), replace: true }] });
    expect(await readSummary(store, 4)).toEqual([5, '', false]);
  });

  it('never extends a length from before an erasure', async () => {
    const store = await openTestStore();
    await store.commit({ facts: [createJournalWrite(chat, 'a')] });
    await store.erase({ tenantId: 'acme' });
    expect(
      await store.commit({ facts: [{ ...createJournalWrite(chat, 'x'), expectedLength: 1 }] }),
    ).toBe('conflict');
    await store.commit({ facts: [{ ...createJournalWrite(chat, 'b', 'c'), expectedLength: 0 }] });
    expect(await readSummary(store, 1)).toEqual([3, 'bc', false]);
    expect(await readSummary(store, 2)).toEqual([3, 'bc', false]);
  });

  it('reads many journals in the order of their keys', async () => {
    const store = await openTestStore();
    await store.commit({
      facts: [
        createJournalWrite(createConversationRef('1'), 'a', 'b'),
        createJournalWrite(createConversationRef('2000'), 'c'),
      ],
    });
    const keys = Array.from({ length: 2001 }, (_, index) => String(index));
    const journals = await store.readConversations([...keys, '1']);
    expect(
      journals.flatMap(({ facts }, index) => facts.map(({ fact }) => `${index}${fact as string}`)),
    ).toEqual(['1a', '1b', '2000c', '2001a', '2001b']);
    expect(await store.readConversations([])).toEqual([]);
  });
});
