import type { AuditLog } from '@guarded-agents/gate-audit';
import type { RecordLog, Store } from '@guarded-agents/gate-core';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { HttpError } from '../api/request-input.ts';
import { EntryReader } from './entry-reader.ts';
import type { IndexEntry } from './index-segments.ts';
import { matchesLabels, UNREADABLE_LABELS, type LabelFilter } from './record-labels.ts';
import { RequestTracker, type Escalation } from './request-tracker.ts';
import { Series } from './series.ts';

const UPDATE_TIMEOUT_MS = 5000;
/** A model can invent any number of names. The store's own index finds those beyond this count. */
const MAX_TOOLS_PER_TENANT = 500;

interface TenantIndex {
  /** By the JSON text of the labels. */
  readonly series: Map<string, Series>;
  /** It never shrinks, since a name that was left out once cannot have a complete series. */
  readonly tools: Set<string>;
}

/**
 * An in-memory index of the audit log, which it follows. Each figure and the list behind it select
 * the same series, and both cost a binary search per series at any length of the log.
 */
export class LogIndex {
  readonly #log: RecordLog;
  readonly #reader: EntryReader;
  readonly #signal: AbortSignal;
  readonly #requests = new RequestTracker();
  readonly #tenants = new Map<string, TenantIndex>();
  /** Records with no readable tenant or time. Every tenant sees their positions. */
  readonly #unreadable = new Series(UNREADABLE_LABELS);
  #headSeq = 0;
  #prunedThrough = 0;
  #updating: Promise<unknown> = Promise.resolve();

  constructor(store: Store, audit: AuditLog, signal: AbortSignal, warn: (line: string) => void) {
    this.#log = store.log;
    this.#reader = new EntryReader(store, audit, warn);
    this.#signal = signal;
  }

  /** Applies the appends and the pruning that were committed before this call. */
  update(): Promise<void> {
    const update = this.#updating.then(() => this.#readChanges());
    this.#updating = update.catch(() => undefined);
    return update;
  }

  /** @throws HttpError `indexing` if the update takes long, as the first one of a long log does. */
  async waitUntilCurrent(): Promise<void> {
    await withTimeout(this.update(), UPDATE_TIMEOUT_MS, () => {
      const progress = `record ${this.#reader.readThrough} of ${this.#headSeq}`;
      throw new HttpError(503, 'indexing', `The console is indexing the audit log: ${progress}.`);
    });
  }

  listTenants(): string[] {
    return [...this.#tenants.keys()];
  }

  /** Whether the tool's records have its name in their labels. */
  hasTool(tenantId: string, toolName: string): boolean {
    return this.#tenants.get(tenantId)?.tools.has(toolName) ?? false;
  }

  selectSeries(tenantId: string, filter: LabelFilter): Series[] {
    return [...(this.#tenants.get(tenantId)?.series.values() ?? []), this.#unreadable].filter(
      ({ labels }) => matchesLabels(labels, filter),
    );
  }

  getEscalation(answerSeq: number): Escalation | undefined {
    return this.#requests.getEscalation(answerSeq);
  }

  async #readChanges(): Promise<void> {
    if (this.#signal.aborted) return;
    const { seq, prunedThrough } = await this.#log.head();
    this.#headSeq = seq;
    if (prunedThrough > this.#prunedThrough) {
      this.#removeThrough(prunedThrough);
      await this.#reader.skipPrunedRecords(prunedThrough);
    }
    while (this.#reader.readThrough < seq && !this.#signal.aborted)
      for (const entry of await this.#reader.readEntries(seq)) this.#addEntry(entry);
  }

  #addEntry(entry: IndexEntry): void {
    const { tenantId, tool } = entry.labels;
    if (tenantId === undefined) return this.#unreadable.addPosition(entry);
    const { series, tools } = this.#tenants.getOrInsertComputed(tenantId, () => ({
      series: new Map(),
      tools: new Set(),
    }));
    if (tool !== undefined && tools.size < MAX_TOOLS_PER_TENANT) tools.add(tool);
    const tracked = this.#requests.trackEntry(entry);
    const labels =
      tool === undefined || tools.has(tool) ? tracked : { ...tracked, tool: undefined };
    series.getOrInsertComputed(JSON.stringify(labels), () => new Series(labels)).addPosition(entry);
  }

  #removeThrough(prunedSeq: number): void {
    this.#prunedThrough = prunedSeq;
    this.#unreadable.removeThrough(prunedSeq);
    this.#requests.removeThrough(prunedSeq);
    for (const { series } of this.#tenants.values())
      for (const [key, item] of series) {
        item.removeThrough(prunedSeq);
        if (item.countPositions({}) === 0) series.delete(key);
      }
  }
}
