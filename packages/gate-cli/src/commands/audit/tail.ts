import { setTimeout } from 'node:timers/promises';
import type { LogHead, StoredRecord } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE } from '@guarded-agents/gate-core/internal';
import { defineCommand } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { parseFilter, filterOptions } from './record-filter.ts';
import { formatRecordLine, toRecordView } from './record-view.ts';

const DEFAULT_LINES = 20;
const MAX_LINES = 100_000;
const POLL_MS = 250;

export const command = defineCommand({
  options: {
    lines: { value: 'N', short: 'n', help: `How many of the newest (default: ${DEFAULT_LINES})` },
    after: { value: 'SEQ', help: 'Print every record after this sequence number instead' },
    follow: { short: 'f', help: 'Go on printing new records, until Ctrl-C' },
    ...filterOptions,
    ...storeOption,
    json: { help: 'Print JSON Lines' },
  },
  async run(invocation) {
    const { options, output, signal } = invocation;
    const limit = Number(options.lines ?? DEFAULT_LINES);
    if (!Number.isInteger(limit) || limit < 0 || limit > MAX_LINES)
      throw new UsageError(
        `--lines takes a whole number from 0 to ${MAX_LINES}; received "${options.lines}".`,
      );
    if (options.after !== undefined && !/^\d{1,15}$/.test(options.after))
      throw new UsageError(`--after takes a sequence number, or 0; received "${options.after}".`);
    if (options.after !== undefined && options.lines !== undefined)
      throw new UsageError('Choose one of --after and --lines.');
    const buildFilter = parseFilter(options);
    const store = await useStore(invocation);
    const { log } = store;
    const filter = buildFilter(store.now());
    const printRecords = (records: StoredRecord[]): Promise<void> => {
      const views = records.map(toRecordView);
      return options.json
        ? output.printJsonLines(views)
        : output.printLines(views.map(formatRecordLine));
    };

    let after = Number(options.after);
    if (options.after === undefined) {
      after = (await log.head()).seq;
      const newest = await log.read({ ...filter, before: after + 1, newestFirst: true, limit });
      await printRecords(newest.reverse());
      if (!options.follow) return 0;
    }
    while (!signal.aborted) {
      // A sequence number is assigned after its record commits, so none can appear below the head.
      const { seq } = await log.head();
      const page = await log.read({ ...filter, after, before: seq + 1 });
      assertNoGap(after, await log.head());
      await printRecords(page);
      const hasMore = page.length === DEFAULT_PAGE_SIZE;
      if (!hasMore && !options.follow) break;
      after = hasMore ? (page.at(-1)?.seq ?? seq) : seq;
      await setTimeout(hasMore ? 0 : POLL_MS);
    }
    return 0;
  },
});

function assertNoGap(after: number, { seq, prunedThrough }: LogHead): void {
  if (after > seq)
    throw new UsageError(`Cannot continue after record ${after}: the log ends at record ${seq}.`);
  if (after < prunedThrough)
    throw new UsageError(
      `Records ${after + 1} to ${prunedThrough} were pruned. Continue with --after ${prunedThrough}.`,
    );
}
