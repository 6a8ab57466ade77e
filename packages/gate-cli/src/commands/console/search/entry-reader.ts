import type { AuditLog } from '@guarded-agents/gate-audit';
import type { Store, StoredRecord } from '@guarded-agents/gate-core';
import {
  deletePrunedSegments,
  SEGMENT_SIZE,
  SegmentStore,
  type IndexEntry,
} from './index-segments.ts';
import { parseRecord } from './parse-record.ts';
import { getRecordLabels } from './record-labels.ts';

const READ_PAGE_SIZE = 250;

/** Reads the log's index entries in order: from a stored segment, or else from the records. */
export class EntryReader {
  /** Every record through this one was read or pruned. */
  readThrough = 0;
  readonly #store: Store;
  readonly #segments: SegmentStore;
  readonly #warn: (line: string) => void;
  /** The entries of the current segment, since its start or since its last damaged record. */
  #unsaved: IndexEntry[] = [];
  #last = { at: 0, hash: '' };

  constructor(store: Store, audit: AuditLog, warn: (line: string) => void) {
    this.#store = store;
    this.#segments = new SegmentStore(store, audit);
    this.#warn = warn;
  }

  async skipPrunedRecords(prunedThrough: number): Promise<void> {
    this.readThrough = Math.max(this.readThrough, prunedThrough);
    this.#unsaved = this.#unsaved.filter(({ seq }) => seq > prunedThrough);
    await deletePrunedSegments(this.#store).catch(this.#warnOfFailure);
  }

  /** Returns the next entries, through `headSeq` at most, and advances `readThrough`. */
  async readEntries(headSeq: number): Promise<IndexEntry[]> {
    const after = this.readThrough;
    const segmentEnd = after - (after % SEGMENT_SIZE) + SEGMENT_SIZE;
    if (after % SEGMENT_SIZE === 0 && segmentEnd <= headSeq) {
      const stored = await this.#segments.loadSegment(segmentEnd).catch(this.#warnOfFailure);
      if (stored) {
        this.readThrough = segmentEnd;
        this.#last = { at: stored.at(-1)?.at ?? 0, hash: '' };
        return stored;
      }
    }
    const end = Math.min(after + READ_PAGE_SIZE, segmentEnd, headSeq);
    const records = await this.#store.log.read({ after, before: end + 1, limit: end - after });
    const entries = records.map((record) => this.#createEntry(record));
    this.readThrough = end;
    if (end === segmentEnd) {
      const unsaved = this.#unsaved.splice(0);
      if (unsaved.length === SEGMENT_SIZE)
        await this.#segments
          .saveSegment({ seq: end, hash: this.#last.hash }, unsaved)
          .catch(this.#warnOfFailure);
    }
    return entries;
  }

  #createEntry(stored: StoredRecord): IndexEntry {
    const record = parseRecord(stored);
    const { seq, at = this.#last.at, requestId, damaged } = record;
    const entry = { seq, at, labels: getRecordLabels(record), requestId };
    // A segment's MAC covers its last hash, so it is saved only if each record leads to that hash.
    if (stored.previous !== this.#last.hash) this.#unsaved = [];
    if (!damaged) this.#unsaved.push(entry);
    this.#last = { at, hash: stored.hash };
    return entry;
  }

  /** The records remain the source, so a console without its segments is only slower to start. */
  readonly #warnOfFailure = (error: Error): void =>
    this.#warn(`The stored index of the audit log could not be used: ${error.message}`);
}
