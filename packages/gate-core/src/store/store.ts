import type { ApprovalRequest, RequestStatus } from '../approvals/approval-request.ts';
import type { CounterClaim } from '../evaluation/claim.ts';
import type { CallIdentity } from '../records/gate-event.ts';
import type { Json, JsonObject } from '../values/json.ts';
import type { MaybePromise } from '../values/maybe-promise.ts';
import type { DeletionOptions, RecordLog } from './record-log.ts';

/** The tenant and user that a row belongs to, for erasure. */
export interface Owner {
  readonly tenantId: string;
  readonly userId?: string;
}

/** A running total of whole units. */
export interface Counter extends Owner {
  /** Unique within the tenant. */
  readonly key: string;
  /** Only amounts added this recently count. Without it, all do. */
  readonly windowMs?: number;
}

export interface CounterTotal extends Counter {
  readonly total: bigint;
  /** The ceiling of the latest claim that added to the total. */
  readonly ceiling?: bigint;
  /** The gauge of the same claim. */
  readonly gauge?: CounterClaim['gauge'];
}

export interface CounterQuery {
  readonly tenantId: string;
  /** Only the totals of single users, or only those of the whole tenant. */
  readonly hasUser?: boolean;
  /** The default is `DEFAULT_PAGE_SIZE`. */
  readonly limit?: number;
}

export interface ConversationRef extends Owner {
  /** A digest of tenant, agent, user and conversation. */
  readonly key: string;
}

export interface StoredFact {
  readonly stage: string;
  readonly version: number;
  readonly fact: Json;
}

/** The result of reading a conversation's append-only list of facts. */
export interface Journal {
  /** The journal's revision, which grows by one per appended fact. Zero for an unknown key. */
  readonly length: number;
  /** In the order of appending. */
  readonly facts: readonly StoredFact[];
  /**
   * True if `facts` are exactly those after `knownLength`, so they extend the caller's state.
   * Otherwise they are all the retained facts, and the caller must rebuild its state.
   */
  readonly incremental: boolean;
  /** The stages that lost their oldest facts to `MAX_JOURNAL_CHARACTERS`. */
  readonly forgotten: readonly string[];
}

/** A conditional append to one journal. */
export interface JournalWrite {
  readonly conversation: ConversationRef;
  /** If empty, and without `replace`, the write only checks `expectedLength`. */
  readonly facts: readonly StoredFact[];
  /** The changes are a conflict unless the journal had this length before them. */
  readonly expectedLength?: number;
  /**
   * Deletes the earlier facts and clears `forgotten`. The length keeps growing: by one if `facts`
   * is empty, so that readers detect the deletion.
   */
  readonly replace?: true;
}

export interface PausedRun extends Owner {
  readonly runId: string;
  readonly agentId: string;
  /** Starts at 1, and grows by one with each write. */
  readonly revision: number;
  /** A `resumed` run cannot be resumed unless it pauses again. */
  readonly status: 'paused' | 'resumed';
  /** When the resuming process's claim expires. Another process may then resume the run. */
  readonly claimedUntil?: number;
  readonly requestIds: readonly string[];
  /** The `key` of its conversation, which is kept as long as the run is. */
  readonly conversationKey?: string;
  readonly updatedAt: number;
  /** The run, as its enforcement saved it. */
  readonly saved: Json;
}

/** A small durable value, such as a sign-in or an unsent message. An owner lets it be erased. */
export interface StoredDocument extends Partial<Owner> {
  /** The document type, such as `console/sign-in`. */
  readonly namespace: string;
  readonly key: string;
  /** Starts at 1, and grows by one with each write. */
  readonly revision: number;
  /** A write without a value deletes the document. */
  readonly value?: Json;
  /** From this time, reads and revision checks treat the document as deleted. */
  readonly expiresAt?: number;
}

export interface DocumentQuery {
  readonly namespace: string;
  /** One key, or a list of keys to read in one query. */
  readonly key?: string | readonly string[];
  /** Pagination cursor: the last key of the previous page. */
  readonly after?: string;
  /** The default is `DEFAULT_PAGE_SIZE`. */
  readonly limit?: number;
}

/** The number of deleted rows of each type. */
export interface ErasedCounts {
  readonly requests: number;
  readonly runs: number;
  readonly conversations: number;
  readonly counters: number;
  readonly documents: number;
}

/** Writes that are committed atomically. */
export interface Changes {
  /** Each is a conflict unless the stored revision is `revision - 1`. */
  readonly requests?: readonly ApprovalRequest[];
  /** Revisions are checked as for `requests`. */
  readonly runs?: readonly PausedRun[];
  /** Revisions are checked as for `requests`. */
  readonly documents?: readonly StoredDocument[];
  readonly facts?: readonly JournalWrite[];
  /** Appended to the log's chain, in this order. Each has a `type`, `at` and `tenantId`. */
  readonly records?: readonly JsonObject[];
  /** The ids of admitted calls that no longer run. */
  readonly settles?: readonly string[];
  /** A new request makes the changes `full` if its tenant has this many pending and unexpired. */
  readonly maxPending?: number;
  /** When the caller stops waiting, in milliseconds since the epoch. A store may give up then. */
  readonly deadline?: number;
}

/** The writes and budget claims that admit one call. */
export interface Admission extends Changes {
  /** Stays open until `settles` names it, so that a crash can be recorded. */
  readonly call: CallIdentity;
  /**
   * Whether an abandoned call is recorded with the outcome `unknown`. Defaults to true if there are
   * `records`.
   */
  readonly audited?: boolean;
  /** Each is a conflict if it would take its total past its ceiling. */
  readonly counters: readonly CounterClaim[];
  /**
   * Keeps the call open for this long, even if this process exits. Any process may settle it.
   * Without a lease, the outcome becomes `unknown` when this process exits.
   */
  readonly leaseMs?: number;
  /** The admission is a conflict if any of these documents exists and has not expired. */
  readonly absentDocuments?: readonly Pick<StoredDocument, 'namespace' | 'key'>[];
}

/** After a `conflict`, read again and decide again. Only `committed` changed anything. */
export type CommitResult = 'committed' | 'conflict' | 'full';

export interface RequestQuery {
  readonly tenantId: string;
  readonly id?: string;
  readonly callKey?: string;
  /** As stored: a `pending` request may be past its `expiresAt`. */
  readonly status?: RequestStatus;
  /** Pagination cursor: the last request of the previous page. */
  readonly after?: Pick<ApprovalRequest, 'createdAt' | 'id'>;
  readonly limit?: number;
}

/** Persists state that outlives a run. Methods throw or reject on failure. */
export interface Store {
  /** True when no method returns a promise, as `sync` guards need. */
  readonly synchronous: boolean;
  /** The location of a durable store, without credentials: a real path or a `postgres://` URL. */
  readonly location?: string;
  readonly log: RecordLog;
  /** The database's clock in milliseconds since the epoch. It decides every expiry and claim. */
  now(): number;
  /** Commits one serializable transaction, which is durable when the method returns. */
  admit(admission: Admission): MaybePromise<CommitResult>;
  /** Like `admit`, for changes that admit no call. */
  commit(changes: Changes): MaybePromise<CommitResult>;
  totals(counters: readonly Counter[]): MaybePromise<bigint[]>;
  /** The tenant's counters whose window is not empty, the latest used first. */
  listCounters(query: CounterQuery): MaybePromise<CounterTotal[]>;
  /** Reads the facts after `knownLength` (default 0) if possible, and otherwise all retained facts. */
  readConversation(
    conversation: Pick<ConversationRef, 'key'>,
    knownLength?: number,
  ): MaybePromise<Journal>;
  /** Reads whole journals, in the order of `keys`, in one round trip. */
  readConversations(keys: readonly string[]): MaybePromise<Journal[]>;
  /** How many of a tenant's requests are pending and unexpired. It stops counting at `atMost`. */
  countPending(tenantId: string, atMost?: number): MaybePromise<number>;
  /** The tenants with a request that is stored as pending, sorted. */
  pendingTenants(): MaybePromise<string[]>;
  /** Oldest first. */
  findRequests(query: RequestQuery): MaybePromise<ApprovalRequest[]>;
  /**
   * Reports each request that any process writes from now on, until the function it returns is
   * called. A subscription does not keep the process alive.
   */
  watchRequests(listener: (request: ApprovalRequest) => void): () => void;
  findRun(agentId: string, runId: string): MaybePromise<PausedRun | undefined>;
  /** The ids of the agent's paused runs that have no active claim and no pending request. */
  listResumableRuns(agentId: string): MaybePromise<string[]>;
  /** Ordered by key, in a stable order that depends on the store. */
  findDocuments(query: DocumentQuery): MaybePromise<StoredDocument[]>;
  /**
   * Deletes a user's data, or the tenant's if `owner` has only `tenantId`, and makes it unreadable in the log.
   *
   * @throws ConfigError if `tenantId` is not a string, or `owner` has another key and no string as `userId`.
   */
  erase(owner: Owner, options?: DeletionOptions): MaybePromise<ErasedCounts>;
  close(): MaybePromise<void>;
}

/** A queue or a log, which shares one store with the agents that use it. */
export interface StoreConsumer {
  /** The store that it was given, or that an agent supplied. */
  readonly store: Store | undefined;
  /** Supplies the store to one that has none yet. */
  useStore(store: Store): void;
}
