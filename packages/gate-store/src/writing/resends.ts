import type { Write } from './write.ts';

/**
 * A commit can succeed after its caller received a timeout or a connection error. The caller then
 * resends the same record and fact objects, and this filter keeps them from being stored twice.
 */
export class ResendFilter {
  readonly #committed = new WeakSet<object>();

  markCommitted({ records, journals }: Write): void {
    const facts = journals.flatMap((journal) => journal.facts);
    for (const { source } of [...records, ...facts]) this.#committed.add(source);
  }

  removeDuplicates(write: Write): Write {
    const isNew = ({ source }: { source: object }): boolean => !this.#committed.has(source);
    return {
      ...write,
      records: write.records.filter(isNew),
      journals: write.journals.map((journal) => {
        // The caller adds every fact to `expectedLength`. If the stored length grew by less, its
        // next incremental read would skip facts of other processes.
        if (journal.expectedLength !== undefined) return journal;
        return {
          ...journal,
          facts: journal.facts.filter(isNew),
          // Repeating a replacement would delete the facts that it stored.
          replace: journal.replace && journal.facts.every(isNew),
        };
      }),
    };
  }
}
