import type { Changes, MaybePromise, StoredFact } from '@guarded-agents/gate-core';
import { catchMaybeAsync, mapMaybeAsync } from '@guarded-agents/gate-core/internal';
import { emitWarning } from '../warning.ts';
import type { Journal } from './journal.ts';

/** Writes whose order among processes does not matter. */
export type UncheckedChanges = Pick<Changes, 'facts' | 'records' | 'settles'>;

/** The facts that one transaction adds to one journal. They are applied only if it commits. */
export interface JournalWrite {
  readonly journal: Journal;
  readonly facts: readonly StoredFact[];
}

// The default run lasts as long as its process, and so might an outage.
const MAX_DEFERRED = 10_000;

/** Sends a session's transactions. Each also carries the changes that were deferred before it. */
export class SessionWriter {
  deferred: UncheckedChanges[] = [];
  readonly #onFailure: () => void;

  constructor(onFailure: () => void) {
    this.#onFailure = onFailure;
  }

  deferChanges(changes: UncheckedChanges): void {
    if (this.deferred.length < MAX_DEFERRED) this.deferred.push(changes);
    else emitWarning(`The store is down and ${MAX_DEFERRED} changes are queued; one was dropped.`);
  }

  /** The transaction conflicts unless each journal still has the length that its replica reflects. */
  sendTransaction<Own extends Changes, Result>(
    writes: readonly JournalWrite[],
    changes: Own,
    send: (all: Own) => MaybePromise<Result>,
  ): MaybePromise<Result> {
    const deferred = this.deferred.splice(0);
    const stored = writes.filter(({ journal }) => journal.isStored);
    // Facts stay unsaved until they commit, so that the next write has them if this one times out.
    const lastUnsaved = stored.map(({ journal }) => journal.unsaved.at(-1));
    const appends = stored.map(({ journal, facts }) => ({
      conversation: journal.ref,
      expectedLength: journal.length,
      facts: journal.unsaved.concat(facts),
    }));
    const all = { ...changes, facts: appends } as {
      -readonly [Key in keyof Changes]: Changes[Key];
    };
    if (deferred.length > 0) {
      const parts = [...deferred, changes];
      all.facts = [...appends, ...deferred.flatMap((part) => part.facts ?? [])];
      all.records = parts.flatMap((part) => part.records ?? []);
      all.settles = parts.flatMap((part) => part.settles ?? []);
    }
    const restoreChanges = (): void => {
      this.deferred = [...deferred, ...this.deferred];
    };

    const sent = catchMaybeAsync(
      () => send(all as Own),
      (error) => {
        restoreChanges();
        this.#onFailure();
        throw error;
      },
    );
    return mapMaybeAsync(sent, (result) => {
      if (result !== 'committed' && !Array.isArray(result)) {
        restoreChanges();
        return result;
      }
      for (const { journal, facts } of writes) if (!journal.isStored) journal.applyFacts(facts);
      stored.forEach(({ journal, facts }, index) => {
        const append = appends[index] as (typeof appends)[number];
        journal.unsaved.splice(0, journal.unsaved.indexOf(lastUnsaved[index] as StoredFact) + 1);
        // After a timeout, a later read may already have applied this write.
        if (journal.length !== append.expectedLength) return;
        journal.initialFacts = journal.length === 0 ? append.facts : undefined;
        journal.length += append.facts.length;
        journal.applyFacts(facts);
      });
      return result;
    });
  }
}
