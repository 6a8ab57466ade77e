import type { Admission, Changes } from '@guarded-agents/gate-core';
import type { Database } from '../databases/database.ts';
import type { Operation } from '../databases/operations.ts';
import type { BodyCipher } from '../encryption/body-cipher.ts';
import { encodeCounters, listCounterChecks, listCounterStatements } from '../tables/counters.ts';
import {
  checkDocumentRevision,
  createDocumentStatement,
  encodeDocuments,
  getDocumentId,
} from '../tables/documents.ts';
import {
  encodeJournalWrites,
  listJournalChecks,
  listJournalStatements,
} from '../tables/journals.ts';
import { encodeCalls, listCallChecks, listCallStatements } from '../tables/open-calls.ts';
import { encodeRecords, insertPendingRecord } from '../tables/pending-records.ts';
import {
  checkRequestRevision,
  encodeRequests,
  listPendingChecks,
  listRequestStatements,
} from '../tables/requests.ts';
import { checkRunRevision, encodeRuns, listRunStatements } from '../tables/runs.ts';

export interface WriteInput extends Changes, Partial<Omit<Admission, keyof Changes>> {
  /** The write is a conflict unless each call in `settles` is still open. */
  readonly requiresOpenCalls?: boolean;
}

/**
 * One caller's changes as rows. They are encoded before batching, so invalid input fails only that
 * caller.
 */
export type Write = ReturnType<typeof encodeWrite>;

export function encodeWrite(changes: WriteInput, cipher: BodyCipher) {
  return {
    requests: encodeRequests(changes, cipher),
    maxPending: changes.maxPending ?? Infinity,
    runs: encodeRuns(changes, cipher),
    documents: encodeDocuments(changes, cipher),
    absentDocumentIds: (changes.absentDocuments ?? []).map(getDocumentId),
    counters: encodeCounters(changes.counters ?? []),
    journals: encodeJournalWrites(changes, cipher),
    records: encodeRecords(changes, cipher),
    calls: encodeCalls(changes),
  };
}

const expectPreviousRevision = ({ id, revision }: { id: string; revision: number }) => ({
  id,
  expected: revision - 1,
});

/** Every condition precedes every statement, so that a write takes effect whole or not at all. */
export function listOperations(database: Database, write: Write): Operation[] {
  const { requests, runs, documents, journals, calls, counters } = write;
  return [
    ...requests.map(expectPreviousRevision).map(checkRequestRevision),
    ...runs.map(expectPreviousRevision).map(checkRunRevision),
    ...documents.map(({ row }) => checkDocumentRevision(expectPreviousRevision(row))),
    ...write.absentDocumentIds.map((id) => checkDocumentRevision({ id, expected: 0 })),
    ...journals.flatMap(listJournalChecks),
    ...listCallChecks(calls),
    ...counters.flatMap(listCounterChecks),
    ...listPendingChecks(requests, write.maxPending),

    ...requests.flatMap(listRequestStatements),
    ...runs.flatMap(listRunStatements),
    ...documents.map(createDocumentStatement),
    ...journals.flatMap(listJournalStatements),
    ...listCallStatements(database, calls),
    ...counters.flatMap(listCounterStatements),
    ...write.records.map(insertPendingRecord),
  ];
}

/** One lock covers all requests, because their change log has one order. */
export function listLockKeys({
  requests,
  runs,
  documents,
  journals,
  calls,
  counters,
}: Write): string[] {
  return [
    ...(requests.length > 0 ? ['requests'] : []),
    ...runs.map(({ id }) => `run ${id}`),
    ...documents.map(({ row }) => `document ${row.id}`),
    ...journals.map(({ id }) => `journal ${id}`),
    ...[...calls.settled, ...(calls.opened ? [calls.opened.id] : [])].map((id) => `call ${id}`),
    ...counters.map(({ id }) => `counter ${id}`),
  ];
}

/** The total length of the write's `body` columns. */
export function countCharacters({ requests, runs, documents, journals, records }: Write): number {
  const rows = [
    requests,
    runs,
    records,
    documents.map(({ row }) => row),
    ...journals.map(({ facts }) => facts),
  ];
  return rows.flat().reduce((sum, { body }) => sum + body.length, 0);
}
