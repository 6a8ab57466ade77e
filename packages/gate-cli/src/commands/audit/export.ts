import { setImmediate } from 'node:timers/promises';
import { AuditLog } from '@guarded-agents/gate-audit';
import type { RecordFilter, Store } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE } from '@guarded-agents/gate-core/internal';
import { stringify } from 'csv-stringify/sync';
import { defineCommand, type Invocation } from '../../program/command.ts';
import { UsageError } from '../../program/usage-error.ts';
import { formatCount } from '../../program/format.ts';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { parseFilter, filterOptions } from './record-filter.ts';
import { CSV_COLUMNS, toCsvCells, toRecordView } from './record-view.ts';

type Context = Pick<Invocation, 'output' | 'signal'>;

export const command = defineCommand({
  details: ['It prints sealed JSON Lines, which "gate audit verify --file" checks.'],
  options: {
    csv: { help: 'Print CSV for a spreadsheet instead. It can be filtered, and not verified' },
    ...filterOptions,
    ...storeOption,
    json: { help: 'Print JSON Lines, as by default' },
  },
  async run(invocation) {
    const { csv, json } = invocation.options;
    const buildFilter = parseFilter(invocation.options);
    if (csv && json) throw new UsageError('Choose one of --csv and --json.');
    if (!csv && Object.values(buildFilter(0)).some((value) => value !== undefined))
      throw new UsageError('Only the whole chain can be verified, so filters need --csv.');
    const store = await useStore(invocation);
    await (csv
      ? printCsv(store, buildFilter(store.now()), invocation)
      : printSealed(store, invocation));
    return 0;
  },
});

async function printSealed(store: Store, { output, signal }: Context): Promise<void> {
  const onProgress = (count: number): void =>
    output.showProgress(() => `Exported ${formatCount(count, 'record')}`);
  const batch: string[] = [];
  for await (const line of new AuditLog({ store }).export({ signal, onProgress })) {
    if (batch.push(line) === DEFAULT_PAGE_SIZE) await output.printLines(batch.splice(0));
  }
  await output.printLines(batch);
}

async function printCsv({ log }: Store, filter: RecordFilter, context: Context): Promise<void> {
  const { output, signal } = context;
  const printRows = (rows: string[][]): Promise<void> =>
    output.printLines(stringify(rows).split('\n').slice(0, -1));
  await printRows([CSV_COLUMNS]);
  for (let after = 0; ;) {
    const page = await log.read({ ...filter, after });
    await printRows(page.map((record) => toCsvCells(toRecordView(record))));
    if (page.length < DEFAULT_PAGE_SIZE) return;
    const last = (after = page.at(-1)?.seq ?? after);
    output.showProgress(() => `Exported through record ${last}`);
    await setImmediate();
    signal.throwIfAborted();
  }
}
