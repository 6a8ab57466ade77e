import type { RequestStatus } from '../approvals/approval-request.ts';
import type { Decision } from '../evaluation/validation-result.ts';
import type { JsonObject } from '../values/json.ts';
import type { MaybePromise } from '../values/maybe-promise.ts';

/** A position in the hash chain. */
export interface ChainLink {
  /** Starts at 1, and has no gaps. */
  readonly seq: number;
  readonly hash: string;
}

/** Links a readable record to the concealed form that the chain hashes. An erasure destroys it. */
export interface Disclosure {
  readonly keyId: string;
  readonly salt: string;
}

/** A stored record, not yet verified. */
export interface StoredRecord extends ChainLink {
  /** The hash of the record before. */
  readonly previous: string;
  /** The record's JSON text. Without `disclosure`, it is exactly what was hashed. */
  readonly text: string;
  readonly disclosure?: Disclosure;
  /** With `verifyIndexFields`: the columns that searches use disagree with `text`. */
  readonly misfiled?: boolean;
}

/** The last link ever appended. An empty log has `seq` 0 and `GENESIS_HASH`. */
export interface LogHead extends ChainLink {
  /** Records up to this one were pruned. Only a signed checkpoint proves that. */
  readonly prunedThrough: number;
}

/** A signed statement about a link. A store keeps all its fields, and reads only `seq`. */
export type Checkpoint = ChainLink & JsonObject;

/** Each field that is given must equal the record's own. */
export interface RecordFilter {
  readonly tenantId?: string;
  readonly type?: string;
  readonly toolName?: string;
  readonly decision?: string;
  readonly userId?: string;
  readonly runId?: string;
  /** `since <= at < until`, in milliseconds since the epoch. */
  readonly since?: number;
  readonly until?: number;
}

interface Page {
  readonly newestFirst?: boolean;
  /** The default is `DEFAULT_PAGE_SIZE`. A shorter page is the last. */
  readonly limit?: number;
}

export interface RecordQuery extends RecordFilter, Page {
  /** Only records with `after < seq < before`. */
  readonly after?: number;
  readonly before?: number;
  /** Returns each record as the chain hashes it, without its erasable fields. */
  readonly concealed?: boolean;
  readonly verifyIndexFields?: boolean;
}

export interface RecordSearch extends RecordFilter, Page {
  readonly tenantId: string;
  /** Only the records at these positions. */
  readonly seqs?: readonly number[];
  readonly verifyIndexFields?: boolean;
  /** Pagination cursor: the last record of the previous page. */
  readonly from?: { readonly at: number; readonly seq: number };
}

/** Whole hours that overlap `since <= at < until`. */
export interface ActivityQuery {
  readonly tenantId: string;
  readonly since: number;
  readonly until?: number;
}

export interface HourActivity {
  /** Its start, in milliseconds since the epoch. */
  readonly hour: number;
  readonly decision: Decision;
  readonly enforced: Decision;
  readonly count: number;
}

/** A count of a rule's findings (`decision`, `enforced`) or of its resolved requests (`status`). */
export interface RuleActivity {
  readonly stage?: string;
  readonly rule?: string;
  readonly toolName?: string;
  readonly decision?: Decision;
  readonly enforced?: Decision;
  readonly status?: RequestStatus;
  readonly count: number;
}

export interface Activity {
  /** Oldest first. */
  readonly hours: HourActivity[];
  /** Most frequent first. */
  readonly rules: RuleActivity[];
}

/** For deleting many rows, which a store may do in steps. */
export interface DeletionOptions {
  /**
   * On abort, `prune` leaves the remaining rows, which reads already exclude, to background
   * maintenance, and `erase` rejects.
   */
  readonly signal?: AbortSignal;
  /** Called with the number of rows deleted so far. */
  readonly onDeleted?: (rows: number) => void;
}

/** Log events for a checkpoint signer. */
export interface LogWatcher {
  /** The chain through `to` now covers the records that this store instance committed. */
  appended(from: ChainLink, to: ChainLink): void;
  /** `close` awaits this first, while the store still works. */
  closing(): Promise<void>;
}

/** The hash chain that `Changes.records` are appended to. All tenants share one. Each read first chains the committed records. */
export interface RecordLog {
  head(): MaybePromise<LogHead>;
  /**
   * Subscribes until the store closes. The in-memory log emits no events, since it is never
   * checkpointed.
   */
  watch(watcher: LogWatcher): void;
  /** In the chain's order, for verifying, exporting and following. Filters use no index. */
  read(query?: RecordQuery): MaybePromise<StoredRecord[]>;
  /** One tenant's records by `at`, then `seq`. It uses indexes, so the log's size hardly matters. */
  search(query: RecordSearch): MaybePromise<StoredRecord[]>;
  /** Hourly counts, which are kept as records arrive, and which outlive pruning. */
  activity(query: ActivityQuery): MaybePromise<Activity>;
  /** A link may have several checkpoints. Saving an identical one has no effect. */
  saveCheckpoint(checkpoint: Checkpoint): MaybePromise<void>;
  /**
   * By `seq`, with `after < seq < before`. `limit` counts links, so no page splits one's. A damaged
   * one has an empty `hash`.
   */
  checkpoints(query?: Page & Pick<RecordQuery, 'after' | 'before'>): MaybePromise<Checkpoint[]>;
  /**
   * Atomically saves the checkpoint, and deletes the records up to its link and all earlier
   * checkpoints. Returns the number of deleted records. Throws if the link is not in the log.
   */
  prune(through: Checkpoint, options?: DeletionOptions): MaybePromise<number>;
}
