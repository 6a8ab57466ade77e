import { LRUCache } from 'lru-cache';
import { estimateJsonSize } from './json-size.ts';
import { MAX_JOURNAL_CHARACTERS } from './limits.ts';
import { deleteOwnedEntries } from './ownership.ts';
import type { Journal, JournalWrite, Owner, StoredFact } from './store.ts';

const MAX_JOURNALS = 50_000;
const MAX_CHARACTERS = 64_000_000;

interface JournalContent {
  /** By position, which starts at 1. */
  readonly facts: Map<number, StoredFact>;
  /** Each stage's size in characters, and the position of its newest evicted fact, or 0. */
  readonly stages: Map<string, { size: number; evictedThrough: number }>;
  /** The smallest `knownLength` that a read can extend. Earlier states include deleted facts. */
  baseLength: number;
}

interface JournalRow extends Owner {
  readonly content: JournalContent;
  readonly length: number;
}

/** Journals in bounded memory. The least recently used journal is evicted first. */
export class MemoryJournals {
  /** A recreated journal continues from its last length, so a cached length never matches by chance. */
  readonly #deletedLengths = new LRUCache<string, number>({
    maxSize: MAX_JOURNALS,
    sizeCalculation: () => 1,
  });
  readonly #journals = new LRUCache<string, JournalRow>({
    maxSize: MAX_CHARACTERS,
    dispose: ({ length }, key, reason) => {
      if (reason !== 'set') this.#deletedLengths.set(key, length);
    },
  });

  hasExpectedLength({ conversation, expectedLength }: JournalWrite): boolean {
    const length = this.#journals.get(conversation.key)?.length ?? 0;
    return expectedLength === undefined || expectedLength === length;
  }

  readJournal(key: string, knownLength = 0): Journal {
    const journal = this.#journals.get(key);
    if (!journal) return { length: 0, facts: [], forgotten: [], incremental: knownLength === 0 };
    const { length, content } = journal;
    const incremental = knownLength >= content.baseLength && knownLength <= length;
    const facts = incremental ? [] : [...content.facts.values()];
    for (let position = knownLength + 1; incremental && position <= length; position++)
      facts.push(content.facts.get(position) as StoredFact);
    const forgotten: string[] = [];
    for (const [name, stage] of content.stages) if (stage.evictedThrough > 0) forgotten.push(name);
    return { length, facts, forgotten, incremental };
  }

  applyWrite({ conversation: { key, tenantId, userId }, facts, replace }: JournalWrite): void {
    if (facts.length === 0 && !(replace && this.#journals.has(key))) return;
    const previous = this.#journals.peek(key);
    const start = previous?.length ?? this.#deletedLengths.get(key) ?? 0;
    const length = start + Math.max(facts.length, 1);
    const content: JournalContent =
      previous && !replace
        ? previous.content
        : { facts: new Map(), stages: new Map(), baseLength: start === 0 ? 0 : length };
    facts.forEach((fact, index) => appendFact(content, start + index + 1, fact));
    let size = Math.ceil(MAX_CHARACTERS / MAX_JOURNALS);
    for (const stage of content.stages.values()) size += stage.size;
    this.#journals.set(key, { tenantId, userId, content, length }, { size });
  }

  eraseOwner(owner: Owner): number {
    return deleteOwnedEntries(this.#journals, owner);
  }
}

/** Appends `fact`, and evicts the oldest facts of its stage beyond `MAX_JOURNAL_CHARACTERS`. */
function appendFact(content: JournalContent, position: number, fact: StoredFact): void {
  const stage = content.stages.getOrInsert(fact.stage, { size: 0, evictedThrough: 0 });
  content.facts.set(position, fact);
  stage.size += estimateJsonSize(fact.fact);
  while (stage.size > MAX_JOURNAL_CHARACTERS) {
    const oldest = content.facts.get(++stage.evictedThrough);
    if (oldest?.stage !== fact.stage) continue;
    content.facts.delete(stage.evictedThrough);
    stage.size -= estimateJsonSize(oldest.fact);
  }
  content.baseLength = Math.max(content.baseLength, stage.evictedThrough);
}
