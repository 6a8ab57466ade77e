import type { AuditLog } from '@guarded-agents/gate-audit';
import type { ChainLink, Store } from '@guarded-agents/gate-core';
import type { Labels } from './record-labels.ts';

/** Segment `n` indexes the records with `n * SEGMENT_SIZE < seq <= (n + 1) * SEGMENT_SIZE`. */
export const SEGMENT_SIZE = 5000;
const NAMESPACE = 'console/index';
/** Change it with the meaning of any label. Segments of another format are then rebuilt. */
const FORMAT = 'gate-console-index/1';

export interface IndexEntry {
  readonly seq: number;
  readonly at: number;
  readonly labels: Labels;
  readonly requestId?: string;
}

type SegmentDocument = { readonly text: string; readonly mac: string };

interface Segment {
  /** The distinct labels, as JSON texts. */
  readonly labels: string[];
  readonly rows: [at: number, labelsIndex: number, requestId: string | null][];
}

/** Keys sort as their numbers do. */
const formatKey = (lastSeq: number): string => String(lastSeq).padStart(16, '0');

/**
 * Keeps the index entries of the log in the store's documents, which the data key encrypts. Each
 * segment has a MAC, so write access to the store cannot hide a record from the console.
 */
export class SegmentStore {
  readonly #store: Store;
  readonly #audit: AuditLog;

  constructor(store: Store, audit: AuditLog) {
    this.#store = store;
    this.#audit = audit;
  }

  /** Returns `undefined` unless the segment was saved with this signing key, for this chain. */
  async loadSegment(lastSeq: number): Promise<IndexEntry[] | undefined> {
    const [document] = await this.#findDocuments(lastSeq);
    if (!document) return undefined;
    const [last] = await this.#store.log.read({ after: lastSeq - 1, limit: 1 });
    const { text = '', mac } = (document.value ?? {}) as Partial<SegmentDocument>;
    if (last?.seq !== lastSeq || mac !== this.#computeMac(last, text)) return undefined;
    const segment = JSON.parse(text) as Segment;
    const labels = segment.labels.map((item) => JSON.parse(item) as Labels);
    return segment.rows.map(([at, labelsIndex, requestId], offset) => ({
      seq: lastSeq - SEGMENT_SIZE + 1 + offset,
      at,
      labels: labels[labelsIndex] as Labels,
      requestId: requestId ?? undefined,
    }));
  }

  /** `entries` are those of all the segment's records. A conflict means that another console saved it. */
  async saveSegment(last: ChainLink, entries: readonly IndexEntry[]): Promise<void> {
    const indexes = new Map<string, number>();
    const rows: Segment['rows'] = entries.map(({ at, labels, requestId }) => [
      at,
      indexes.getOrInsert(JSON.stringify(labels), indexes.size),
      requestId ?? null,
    ]);
    const text = JSON.stringify({ labels: [...indexes.keys()], rows } satisfies Segment);
    const value: SegmentDocument = { text, mac: this.#computeMac(last, text) };
    const [previous] = await this.#findDocuments(last.seq);
    const revision = (previous?.revision ?? 0) + 1;
    await this.#store.commit({
      documents: [{ namespace: NAMESPACE, key: formatKey(last.seq), revision, value }],
    });
  }

  async #findDocuments(lastSeq: number) {
    return this.#store.findDocuments({ namespace: NAMESPACE, key: formatKey(lastSeq) });
  }

  #computeMac({ seq, hash }: ChainLink, text: string): string {
    return this.#audit.computeMac(JSON.stringify([FORMAT, seq, hash, text]));
  }
}

/** Deletes each segment that has an entry of a pruned record. */
export async function deletePrunedSegments(store: Store): Promise<void> {
  const { prunedThrough } = await store.log.head();
  for (let after: string | undefined; ;) {
    const [oldest] = await store.findDocuments({ namespace: NAMESPACE, after, limit: 1 });
    if (!oldest || oldest.key >= formatKey(prunedThrough + SEGMENT_SIZE)) return;
    await store.commit({
      documents: [{ ...oldest, revision: oldest.revision + 1, value: undefined }],
    });
    after = oldest.key;
  }
}
