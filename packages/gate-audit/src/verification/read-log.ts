import { setImmediate } from 'node:timers/promises';
import type { ChainLink, RecordLog, StoredRecord } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE } from '@guarded-agents/gate-core/internal';
import type { LogHeader } from './chain-verifier.ts';
import type { VerifyOptions } from './verification.ts';

export type Entry = { readonly record: StoredRecord } | { readonly checkpoint: ChainLink };

export interface LogSnapshot extends LogHeader {
  /** The last record, according to the store. */
  readonly headSeq: number;
  /** In order, each checkpoint after its record. */
  readonly pages: AsyncIterable<Entry[]>;
}

/** Reads a whole log while others write to it. `witnesses` must have been read before this call. */
export async function readLog(
  log: RecordLog,
  witnesses: readonly ChainLink[],
  options: Pick<VerifyOptions, 'signal' | 'onProgress'>,
): Promise<LogSnapshot> {
  const { seq: headSeq, prunedThrough } = await log.head();
  const anchors = await log.checkpoints({ after: prunedThrough - 1, before: prunedThrough + 1 });
  return {
    headSeq,
    prunedThrough,
    anchors,
    witnesses,
    pages: readPages(log, prunedThrough, options),
  };
}

async function* readPages(
  log: RecordLog,
  prunedThrough: number,
  { signal, onProgress }: VerifyOptions,
): AsyncGenerator<Entry[]> {
  // Searches would show a row that was put in before the start, so it is read too.
  let after = Number.MIN_SAFE_INTEGER;
  for (let count = 0, full = true; full;) {
    const records = await log.read({ after, verifyIndexFields: true });
    const last = records.at(-1)?.seq ?? after;
    const entries: Entry[] = records.map((record) => ({ record }));
    for await (const page of readCheckpointPages(log, Math.max(after, prunedThrough), last + 1))
      for (const checkpoint of page) entries.push({ checkpoint });
    yield entries.sort((first, second) => getSequenceNumber(first) - getSequenceNumber(second));
    after = last;
    full = records.length === DEFAULT_PAGE_SIZE;
    onProgress?.((count += records.length));
    // An embedded store answers at once, and would starve the rest of the process.
    await setImmediate();
    signal?.throwIfAborted();
  }

  // A checkpoint past the end shows a truncation, unless its record was written meanwhile.
  const beyond = await log.checkpoints({ after: Math.max(after, prunedThrough) });
  const [newest] = await log.read({ newestFirst: true, limit: 1 });
  if ((await log.head()).prunedThrough !== prunedThrough)
    throw new Error('The log was pruned while it was being read. Try again.');
  yield beyond.filter(({ seq }) => seq > (newest?.seq ?? 0)).map((checkpoint) => ({ checkpoint }));
}

async function* readCheckpointPages(
  log: RecordLog,
  start: number,
  before: number,
): AsyncGenerator<ChainLink[]> {
  for (let after = start; ;) {
    const page = await log.checkpoints({ after, before });
    yield page;
    if (page.length < DEFAULT_PAGE_SIZE) return;
    after = page.at(-1)?.seq ?? before;
  }
}

const getSequenceNumber = (entry: Entry): number =>
  ('record' in entry ? entry.record : entry.checkpoint).seq;
