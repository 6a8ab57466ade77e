import type {
  AgentState,
  ConversationRef,
  Journal as StoredJournal,
  StoredFact,
} from '@guarded-agents/gate-core';
import { estimateJsonSize } from '@guarded-agents/gate-core/internal';
import { RUN_PREFIX, type Memories } from './memories.ts';
import { Mutex } from './mutex.ts';

const serializeFacts = (facts?: readonly StoredFact[]): string | undefined =>
  JSON.stringify(facts?.map(({ stage, fact }) => [stage, fact]));

const BASE_BYTES = 10_000;
/** The heap that a stage's state and indexes may take for each character of its facts. */
const BYTES_PER_CHARACTER = 16;

/** This process's replica of the stored facts of one run or one conversation. */
export class Journal {
  readonly ref: ConversationRef;
  readonly values: AgentState['memory'];
  /** Serialises this process's reads and writes, which would otherwise conflict with each other. */
  readonly writeMutex = new Mutex();
  /** Held while a call is evaluated again, so that parallel calls cannot keep making it stale. */
  readonly evaluationMutex = new Mutex();
  /** The stored length that this replica reflects. A write conflicts unless it is still current. */
  length = 0;
  /** Grows with each admission, and with each write of another process. */
  revision = 0;
  /** The total time that calls have waited for the judge, some of it with `evaluationMutex` held. */
  reviewMs = 0;
  /** Facts that are applied here, and go to the store with the next write. */
  unsaved: StoredFact[] = [];
  /** The store lacks facts that the run's budgets are computed from. */
  hasLostRunFacts = false;
  /** False for the journal of a run that only this process can drive. It stays in memory. */
  isStored = true;
  /** The facts of the write that created the journal, until a later write has confirmed `length`. */
  initialFacts: readonly StoredFact[] | undefined;
  /** An estimate of the heap that the applied facts retain. */
  sizeBytes = BASE_BYTES;
  /** Called after `sizeBytes` has grown. */
  onGrowth: (() => void) | undefined;
  readonly memories: Memories;
  readonly #onFact: ((fact: StoredFact) => void) | undefined;

  constructor(
    ref: ConversationRef,
    memories: Memories,
    values: AgentState['memory'] = { run: {}, conversation: {} },
    onFact?: (fact: StoredFact) => void,
  ) {
    this.ref = ref;
    this.values = values;
    this.memories = memories;
    this.#onFact = onFact;
  }

  /** `forgotten` names the stages that have lost facts older than these. */
  applyFacts(facts: readonly StoredFact[], forgotten: readonly string[] = []): void {
    const unreadable: string[] = [];
    for (const fact of facts) {
      this.#onFact?.(fact);
      if (this.isStored) this.sizeBytes += estimateJsonSize(fact.fact) * BYTES_PER_CHARACTER;
      if (!this.memories.applyFact(this.values, fact)) unreadable.push(fact.stage);
    }
    if (facts.length > 0) this.onGrowth?.();
    if (forgotten.length + unreadable.length === 0) return;
    for (const stage of new Set([...forgotten, ...unreadable])) {
      this.hasLostRunFacts ||= stage.startsWith(RUN_PREFIX);
      this.memories.markForgotten(this.values, stage);
    }
  }

  /** Applies facts now, and stores them with the next write. */
  appendFacts(facts: readonly StoredFact[], forgotten?: readonly string[]): void {
    this.applyFacts(facts, forgotten);
    if (this.isStored) for (const fact of facts) this.unsaved.push(fact);
  }

  /** Applies the result of a read from `length`. Returns false if the journal was erased or evicted. */
  mergeStored({ length, facts, forgotten, incremental }: StoredJournal): boolean {
    const knownLength = this.length;
    if (length === knownLength) return true;
    this.length = length;
    this.revision++;
    if (length < knownLength) return false;
    if (incremental || knownLength === 0) {
      this.applyFacts(facts, knownLength === 0 ? forgotten : []);
      return true;
    }
    // A journal that is recreated after an erasure continues from its old length, unknown to its writer.
    if (serializeFacts(facts.slice(0, knownLength)) === serializeFacts(this.initialFacts)) {
      this.applyFacts(facts.slice(knownLength), forgotten);
      return true;
    }
    this.hasLostRunFacts = true;
    this.sizeBytes = BASE_BYTES;
    if (forgotten.length === 0) {
      // Another process recreated it. A live run keeps what it has read.
      this.applyFacts(facts);
      return false;
    }
    // The facts overlap those that were applied. Only a conversation's memories can be rebuilt.
    for (const stage of Object.keys(this.values.conversation))
      delete this.values.conversation[stage];
    this.applyFacts([...facts, ...this.unsaved], forgotten);
    return true;
  }
}
