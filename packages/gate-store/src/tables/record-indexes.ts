import type { RecordFilter } from '@guarded-agents/gate-core';

type Fields = readonly (keyof RecordFilter)[];

/** The fields of each index that searches use, the most selective first. */
const INDEXES: readonly Fields[] = [
  ['runId'],
  ['userId', 'toolName', 'type'],
  ['userId', 'toolName', 'decision'],
  ['userId', 'type'],
  ['toolName', 'type'],
  ['userId', 'decision'],
  ['userId', 'toolName'],
  ['toolName', 'decision'],
  ['type'],
  ['userId'],
  ['toolName'],
  ['decision'],
];

/** SQLite has no statistics to choose by, so the choice is made here. */
export function chooseIndex(filter: RecordFilter): Fields {
  // Of the types, only answers are indexed.
  const isIndexed = (field: keyof RecordFilter): boolean =>
    field === 'type' ? filter.type === 'answer' : filter[field] !== undefined;
  return INDEXES.find((fields) => fields.every(isIndexed)) ?? [];
}
