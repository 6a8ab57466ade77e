import { hash } from 'node:crypto';
import type {
  AgentState,
  Changes,
  ConversationRef,
  FactClaim,
  MaybePromise,
  RunEvent,
  StoredFact,
} from '@guarded-agents/gate-core';
import { catchMaybeAsync } from '@guarded-agents/gate-core/internal';
import {
  awaitWithDeadline,
  DeadlineExceededError,
  runCoroutine,
  type Coroutine,
} from '../engine/coroutine.ts';
import { createDeadline, type Services } from '../engine/services.ts';
import { emitWarning } from '../warning.ts';
import { Journal } from './journal.ts';
import { Memories, RUN_PREFIX } from './memories.ts';
import { scheduleRetry } from './retry-queue.ts';
import { RUN_STAGE, RunRecord, toStoredRunFact, type RunFact } from './run-record.ts';
import type { RunStart } from './saved-run.ts';
import { SessionWriter, type JournalWrite } from './session-writer.ts';
import { Transcript } from './transcript.ts';

/** A change to a session: a stage's claim, or a fact of the engine's own. */
export type SessionFact = FactClaim | RunFact;

/** The key of a run's journal. Any process can compute it from an execution id. */
export const getRunKey = (agentId: string, sessionId: string): string =>
  hash('sha256', JSON.stringify([agentId, 'run', sessionId]), 'base64url');

/** Names a journal. Equal names share nothing between tenants, agents or users. */
export function createOwnedRef(
  { tenantId, agentId, userId }: Pick<AgentState, 'tenantId' | 'agentId' | 'userId'>,
  kind: string,
  name: string,
  text = '',
): ConversationRef {
  const prefix = JSON.stringify([tenantId, agentId, userId, kind, name]);
  return { tenantId, userId, key: hash('sha256', prefix + text, 'base64url') };
}

/** All state that the decisions of one run read: the run's journal and its conversation's. */
export class Session {
  /** The run id. Each attempt to resume a run has an id of its own. */
  readonly id: string;
  readonly services: Services;
  readonly state: AgentState;
  readonly record: RunRecord;
  readonly transcript: Transcript;
  readonly runJournal: Journal;
  readonly writer = new SessionWriter(() => this.scheduleWrite());
  /** The facts of a conversation that has no id, which its run's journal holds. */
  readonly inlineFacts: StoredFact[] | undefined;
  /** Executions whose handlers run in this process. Their leases do not end here. */
  readonly localExecutionIds = new Set<string>();
  conversation: Journal | undefined;
  /** Whether the store had this conversation before this session read it. */
  isContinuation = false;
  /** Whether the latest attempt to load exceeded its deadline. */
  isLoadOverdue = false;
  readonly #loadTasks: (() => Coroutine<void>)[] = [];
  readonly #retryWrite = (): MaybePromise<void> => runCoroutine(this.writeUnsaved());
  #loading: Promise<void> | undefined;

  constructor(services: Services, id: string, start: RunStart) {
    const { agentId, tenantId, userId, conversationId } = start.state;
    const { memories } = services;
    const memory: AgentState['memory'] = { run: {}, conversation: {} };
    for (const [stage, { value }] of Object.entries(start.memories ?? {}))
      memory.run[stage] = value;
    this.id = id;
    this.services = services;
    this.state = { ...start.state, phase: start.isDefaultRun ? 'IDLE' : 'PLANNING', memory };
    this.record = new RunRecord(this.state, start);
    const isInline = memories.tracksConversations && conversationId === undefined;
    this.inlineFacts = isInline && !start.isDefaultRun ? [] : undefined;
    this.transcript = new Transcript(this, start.lastReceipt);
    const ref = { tenantId, userId, key: getRunKey(agentId, id) };
    this.runJournal = new Journal(ref, memories, memory, (fact) => {
      if (fact.stage === RUN_STAGE) this.record.applyFact(fact.fact as RunFact);
      else if (!fact.stage.startsWith(RUN_PREFIX)) this.inlineFacts?.push(fact);
    });
    this.runJournal.applyFacts(start.facts ?? []);
    if (!memories.tracksConversations || conversationId === undefined) return;
    this.#attachConversation(this.createRef('conversation', conversationId));
    this.#loadTasks.push(() => this.#loadConversation());
  }

  /** The journal that the most calls share with this run's, whose locks therefore order them. */
  get sharedJournal(): Journal {
    return this.conversation ?? this.runJournal;
  }

  /** Changes whenever a decision that was computed earlier may no longer hold. */
  get revision(): number {
    return this.runJournal.revision + (this.conversation?.revision ?? 0);
  }

  /** An estimate of the heap that this session retains. */
  get sizeBytes(): number {
    return this.runJournal.sizeBytes + (this.conversation?.sizeBytes ?? 0);
  }

  get hasUnsavedChanges(): boolean {
    const factCount = this.runJournal.unsaved.length + (this.conversation?.unsaved.length ?? 0);
    return factCount + this.writer.deferred.length > 0;
  }

  createRef(kind: string, name: string, text?: string): ConversationRef {
    return createOwnedRef(this.state, kind, name, text);
  }

  /** Starts a task that must succeed before the next decision. A failed task is run again then. */
  addLoadTask(task: () => Coroutine<void>): void {
    this.#loadTasks.push(task);
    void catchMaybeAsync(
      () => runCoroutine(this.loadState()),
      () => undefined,
    );
  }

  *loadState(deadline?: number): Coroutine<void> {
    while (this.#loadTasks.length > 0) {
      this.#loading ??= (runCoroutine(this.#runLoadTasks()) as Promise<void> | undefined)?.finally(
        () => {
          this.#loading = undefined;
        },
      );
      try {
        yield* awaitWithDeadline(this.#loading, deadline);
      } catch (error) {
        this.isLoadOverdue = error instanceof DeadlineExceededError;
        throw error;
      }
    }
    this.isLoadOverdue = false;
  }

  /**
   * The lock for a read or a write, which a synchronous store makes atomic by itself. No check runs
   * while it is held, so a call that a check makes takes the same lock as any other.
   */
  *acquireWriteLock(): Coroutine<Disposable | undefined> {
    if (this.services.store.synchronous) return undefined;
    return yield* awaitWithDeadline(this.sharedJournal.writeMutex.acquire());
  }

  /** Returns the facts that the stages derive from events. It throws if a stage does. */
  observeEvents(...events: RunEvent[]): FactClaim[] {
    const claims: FactClaim[] = [];
    for (const event of events)
      for (const stage of this.services.monitor.stages)
        claims.push(...(stage.observe?.(event, this.state) ?? []));
    return claims;
  }

  /** Applies facts now, and stores them with the next write. */
  appendFacts(facts: readonly SessionFact[]): void {
    for (const write of this.#splitFacts(facts)) write.journal.appendFacts(write.facts);
  }

  /** Commits `facts` and `changes`, unless another process has written to this session's journals. */
  *commitChanges<Own extends Changes, Result>(
    facts: readonly SessionFact[],
    changes: Own,
    send: (all: Own) => MaybePromise<Result>,
  ): Coroutine<Result> {
    const sent = this.writer.sendTransaction(this.#splitFacts(facts), changes, send);
    return yield* awaitWithDeadline(sent, changes.deadline);
  }

  /** Reads what other processes have written. Call it with the write lock held. */
  *refreshState(deadline: number): Coroutine<void> {
    const { conversation, runJournal } = this;
    if (runJournal.isStored) yield* this.#refreshJournal(runJournal, deadline);
    if (!conversation || (yield* this.#refreshJournal(conversation, deadline))) return;
    this.services.conversations.delete(conversation.ref.key);
    this.appendFacts(
      this.observeEvents({
        type: 'unknown',
        origin: 'history that was erased',
        hasLostCalls: true,
      }),
    );
  }

  *writeUnsaved(deadline = createDeadline(this.services)): Coroutine<void> {
    const { store } = this.services;
    using _lock = yield* this.acquireWriteLock();
    while (this.hasUnsavedChanges) {
      const writes = this.#splitFacts([]).filter(({ journal }) => journal.unsaved.length > 0);
      const sent = this.writer.sendTransaction(writes, {}, (all) => store.commit(all));
      if ((yield* awaitWithDeadline(sent, deadline)) === 'committed') return;
      yield* this.refreshState(deadline);
    }
  }

  /** As `writeUnsaved`, for changes that cannot be refused. After a failure they are retried. */
  *flushChanges(deadline?: number): Coroutine<void> {
    try {
      if (this.hasUnsavedChanges) yield* this.writeUnsaved(deadline);
    } catch (error) {
      this.scheduleWrite();
      if (this.writer.deferred.some((changes) => changes.records?.length))
        emitWarning('The store did not accept an audit record. It will be sent again.', error);
    }
  }

  /** Stores the unsaved changes in the background, once the store accepts them. */
  scheduleWrite(): void {
    scheduleRetry(this.#retryWrite);
  }

  #splitFacts(facts: readonly SessionFact[]): JournalWrite[] {
    const { conversation, runJournal, services } = this;
    // Other enforcements share the replica, and `setPolicy` may have added a stage to this one.
    conversation?.memories.addMemories(services.memories);
    const runFacts: StoredFact[] = [];
    const conversationFacts = conversation ? [] : runFacts;
    for (const fact of facts) {
      if ('type' in fact) runFacts.push(toStoredRunFact(fact));
      else
        (fact.scope === 'run' ? runFacts : conversationFacts).push(
          services.memories.toStoredFact(fact),
        );
    }
    const runWrite = { journal: runJournal, facts: runFacts };
    return conversation
      ? [runWrite, { journal: conversation, facts: conversationFacts }]
      : [runWrite];
  }

  *#refreshJournal(journal: Journal, deadline: number): Coroutine<boolean> {
    const { length, ref } = journal;
    journal.memories.addMemories(this.services.memories);
    const reading = this.services.store.readConversation(ref, length);
    const stored = yield* awaitWithDeadline(reading, deadline);
    return journal.length !== length || journal.mergeStored(stored);
  }

  *#runLoadTasks(): Coroutine<void> {
    for (let task; (task = this.#loadTasks[0]); this.#loadTasks.shift()) yield* task();
  }

  #attachConversation(ref: ConversationRef): Journal {
    const { conversations, memories } = this.services;
    const journal = conversations.get(ref.key) ?? new Journal(ref, new Memories([]));
    journal.memories.addMemories(memories);
    journal.onGrowth = conversations.set(ref.key, journal);
    this.state.memory.conversation = journal.values.conversation;
    return (this.conversation = journal);
  }

  *#loadConversation(): Coroutine<void> {
    const journal = this.conversation as Journal;
    using _lock = yield* this.acquireWriteLock();
    if (!(yield* this.#refreshJournal(journal, createDeadline(this.services)))) {
      this.services.conversations.delete(journal.ref.key);
      yield* this.#refreshJournal(
        this.#attachConversation(journal.ref),
        createDeadline(this.services),
      );
    }
    this.isContinuation = (this.conversation as Journal).length > 0;
  }
}
