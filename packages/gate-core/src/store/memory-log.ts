import { randomUUID } from 'node:crypto';
import { GENESIS_HASH, createNextLink } from './chain.ts';
import { concealRecord, createErasureRecord, hasErasableFields } from './erasable-record.ts';
import { DEFAULT_PAGE_SIZE } from './limits.ts';
import { isOwnedBy } from './ownership.ts';
import {
  buildActivity,
  listActivityIncrements,
  INDEXED_FIELDS,
  getIndexFields,
  truncateToHour,
  type ActivityIncrement,
  type RecordIndexFields,
} from './record-index.ts';
import type {
  Activity,
  ActivityQuery,
  ChainLink,
  Checkpoint,
  LogHead,
  RecordFilter,
  RecordLog,
  RecordQuery,
  RecordSearch,
  StoredRecord,
} from './record-log.ts';
import type { Changes, Owner } from './store.ts';

interface Entry {
  link: StoredRecord;
  indexFields: RecordIndexFields;
}

/** The limit on JSON text: about half a million typical records. */
const MAX_CHARACTERS = 200_000_000;

/** Memory needs no encryption: an erasure overwrites the records themselves. */
const KEY_ID = 'memory';

/** The audit log in memory. It never evicts records, so it rejects decisions when full. */
export class MemoryLog implements RecordLog {
  readonly #entries: Entry[] = [];
  #characters = 0;
  #last: ChainLink = { seq: 0, hash: GENESIS_HASH };
  readonly #checkpoints = new Map<number, Set<string>>();
  readonly #counts = new Map<string, ActivityIncrement & { count: number }>();

  /** A bad record throws before any is appended. */
  append(changes: Changes): void {
    if (!changes.records?.length) return;
    const checked = changes.records.map((record) => ({
      indexFields: getIndexFields(record),
      text: JSON.stringify(record),
      disclosure: hasErasableFields(record) ? { keyId: KEY_ID, salt: randomUUID() } : undefined,
    }));
    // Answers and outcomes are accepted when full, because they complete recorded decisions.
    const hasDecision = changes.records.some(({ type }) => type === 'decision');
    if (hasDecision && this.#characters >= MAX_CHARACTERS)
      throw new RangeError(
        'The audit log in memory is full. Prune it, or use a store from openStore.',
      );
    for (const { indexFields, text, disclosure } of checked) {
      this.#characters += text.length;
      const link = createNextLink(this.#last, text, disclosure);
      this.#entries.push({ link, indexFields });
      this.#last = link;
    }
    for (const increment of listActivityIncrements(changes)) {
      const key = `${increment.hour}${increment.labels}${increment.tenantId}`;
      this.#counts.getOrInsert(key, { ...increment, count: 0 }).count++;
    }
  }

  eraseOwner(owner: Owner): void {
    const owned = this.#entries.filter(
      ({ link, indexFields }) => link.disclosure && isOwnedBy(indexFields, owner),
    );
    for (const entry of owned) {
      const concealed = concealLink(entry.link);
      this.#characters += concealed.text.length - entry.link.text.length;
      entry.link = concealed;
      entry.indexFields = { ...entry.indexFields, userId: undefined };
    }
    if (owned.length > 0)
      this.append({ records: [createErasureRecord(owner.tenantId, [KEY_ID], Date.now())] });
  }

  head(): LogHead {
    const { seq, hash } = this.#last;
    return { seq, hash, prunedThrough: seq - this.#entries.length };
  }

  watch(): void {}

  read(query: RecordQuery = {}): StoredRecord[] {
    const { after = 0, before = Infinity, newestFirst, limit = DEFAULT_PAGE_SIZE } = query;
    const { prunedThrough } = this.head();
    const low = Math.max(0, after - prunedThrough);
    const high = Math.min(this.#entries.length, before - prunedThrough - 1);
    const found: StoredRecord[] = [];
    for (let step = 0; step < high - low && found.length < limit; step++) {
      const index = newestFirst ? high - 1 - step : low + step;
      const { link, indexFields } = this.#entries[index] as Entry;
      if (matchesFilter(indexFields, query))
        found.push(query.concealed ? concealLink(link) : { ...link });
    }
    return found;
  }

  search(query: RecordSearch): StoredRecord[] {
    const { from, newestFirst, limit = DEFAULT_PAGE_SIZE } = query;
    const compareEntry = ({ indexFields, link }: Entry, at: number, seq: number): number =>
      (indexFields.at - at || link.seq - seq) * (newestFirst ? -1 : 1);
    return this.#entries
      .filter(
        (entry) =>
          matchesFilter(entry.indexFields, query) &&
          (query.seqs?.includes(entry.link.seq) ?? true) &&
          (entry.indexFields.type !== 'erasure' || query.type !== undefined) &&
          (!from || compareEntry(entry, from.at, from.seq) > 0),
      )
      .sort((first, second) => compareEntry(first, second.indexFields.at, second.link.seq))
      .slice(0, limit)
      .map(({ link }) => ({ ...link }));
  }

  activity({ tenantId, since, until = Infinity }: ActivityQuery): Activity {
    const rowsInRange = [...this.#counts.values()].filter(
      (row) => row.tenantId === tenantId && row.hour >= truncateToHour(since) && row.hour < until,
    );
    const rules = new Map<string, number>();
    for (const { series, labels, count } of rowsInRange) {
      if (series === 'rules') rules.set(labels, (rules.get(labels) ?? 0) + count);
    }
    return buildActivity(
      rowsInRange.filter(({ series }) => series === 'hours'),
      [...rules].map(([labels, count]) => ({ labels, count })),
    );
  }

  saveCheckpoint(checkpoint: Checkpoint): void {
    this.#checkpoints.getOrInsert(checkpoint.seq, new Set()).add(JSON.stringify(checkpoint));
  }

  checkpoints(query: RecordQuery = {}): Checkpoint[] {
    const { after = -1, before = Infinity, newestFirst, limit = DEFAULT_PAGE_SIZE } = query;
    return [...this.#checkpoints]
      .filter(([seq]) => seq > after && seq < before)
      .sort(([first], [second]) => (newestFirst ? second - first : first - second))
      .slice(0, limit)
      .flatMap(([, texts]) => [...texts].map((text) => JSON.parse(text) as Checkpoint));
  }

  prune(through: Checkpoint): number {
    const count = through.seq - this.head().prunedThrough;
    if (this.#entries[count - 1]?.link.hash !== through.hash)
      throw new RangeError(`The log has no record ${through.seq} with that hash.`);
    this.saveCheckpoint(through);
    for (const { link } of this.#entries.splice(0, count)) this.#characters -= link.text.length;
    for (const seq of this.#checkpoints.keys())
      if (seq < through.seq) this.#checkpoints.delete(seq);
    return count;
  }
}

function matchesFilter(indexFields: RecordIndexFields, filter: RecordFilter): boolean {
  return (
    indexFields.at >= (filter.since ?? -Infinity) &&
    indexFields.at < (filter.until ?? Infinity) &&
    INDEXED_FIELDS.every(
      (field) => filter[field] === undefined || filter[field] === indexFields[field],
    )
  );
}

function concealLink({ disclosure, ...link }: StoredRecord): StoredRecord {
  return disclosure ? { ...link, text: concealRecord(link.text, disclosure) } : link;
}
