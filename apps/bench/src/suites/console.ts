import assert from 'node:assert/strict';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Verification } from '@guarded-agents/gate-audit';
import { compareTimings, computeMedian, type Row, type Suite } from '../harness/index.ts';
import { CALLS_PER_RUN, DAY_MS, DAYS, writeHistory } from './console/history.ts';
import { startConsole, type RunningConsole } from './console/running-console.ts';

const BASELINE_RECORDS = 10_000;
/** Writing a million takes minutes, so that size needs `--records`. */
const DEFAULT_RECORDS = 100_000;
const PAGE = 50;
const SEARCH = 'records?type=decision';
const ANSWERS = 'records?type=answer';

const formatSize = (records: number): string => `${records.toLocaleString('en')} records`;
const getTimeDaysAgo = (days: number): number => Date.now() - days * DAY_MS;

const [SINCE, ...SPLITS] = Array.from({ length: DAYS + 1 }, (_, day) =>
  getTimeDaysAgo(DAYS + 1 - day),
);
const OVERVIEW = `overview?since=${SINCE}&splits=${SPLITS.join()}`;

/** Each view's call, and the length of its first list at either size. A search that finds nothing is the hardest. */
const VIEWS: readonly (readonly [name: string, path: string, length: number])[] = [
  ['Tenants', 'tenants', 1],
  ['Inbox', 'approvals', PAGE],
  ['A request', 'approvals/request-250', 1],
  ["A run's timeline", 'records?run=run-250&order=oldest&limit=200', 2 * CALLS_PER_RUN],
  ['Latest decisions', SEARCH, PAGE],
  ['Search by tool', `${SEARCH}&tool=send_email`, PAGE],
  ['Search by decision', `${SEARCH}&decision=block`, PAGE],
  ['Search by user', `${SEARCH}&user=user-3`, PAGE],
  ['Search by time', `${SEARCH}&since=${getTimeDaysAgo(20)}&until=${getTimeDaysAgo(10)}`, PAGE],
  ['Search by user and decision', `${SEARCH}&user=user-3&decision=block`, PAGE],
  ['Search by user and tool', `${SEARCH}&user=user-3&tool=issue_refund`, PAGE],
  ['Search of answers', ANSWERS, PAGE],
  ['Search by agent and rule', 'records?agent=support&rule=contracts/askWhen', PAGE],
  ['Search by approver', 'records?approver=controller', PAGE],
  ['Search by outcome', 'records?outcome=succeeded', PAGE],
  ['Search by record number', 'records?record=27', 1],
  ['Overview of 30 days', OVERVIEW, DAYS + 1],
  ['Names for the filters', 'records/names', 1],
  ['No match: rule and tool', 'records?rule=contracts/args&tool=lookup_order', 0],
  ['No match: tool and decision', `${SEARCH}&tool=lookup_order&decision=block`, 0],
  ['No match: user and tool', `${SEARCH}&user=user-0&tool=send_email`, 0],
  ['No match: user, tool and decision', `${SEARCH}&user=user-3&tool=send_email&decision=allow`, 0],
  ['No match: answers by tool', `${ANSWERS}&tool=lookup_order`, 0],
  ['No match: answers by user and tool', `${ANSWERS}&user=user-3&tool=lookup_order`, 0],
];

async function measureViews(
  small: RunningConsole,
  large: RunningConsole,
  size: string,
): Promise<Row[]> {
  const rows: Row[] = [];
  // No view is timed while its console is still indexing.
  for (const { call } of [small, large]) await call(OVERVIEW);
  for (const [name, path, length] of VIEWS) {
    for (const { call } of [small, large])
      assert.equal(
        Object.values(await call<object>(path)).find(Array.isArray)?.length,
        length,
        name,
      );
    const ms = await compareTimings(
      { small: () => small.call(path), large: () => large.call(path) },
      { warmUpMs: 100 },
    );
    rows.push({
      feature: `${name}, ${size}`,
      interface: `GET /api/${/^\w+/.exec(path)?.[0]}`,
      value: ms.large,
      baseline: { name: formatSize(BASELINE_RECORDS), value: ms.small },
      limit: { atMost: 2 },
    });
  }
  return rows;
}

/** Times the first inbox and the first complete Overview, both from the start of the process. */
async function measureStart(
  running: RunningConsole,
  records: number,
  name: string,
): Promise<Row[]> {
  const { call, startedAt, getPeakMemoryMb } = running;
  await Promise.all([call('tenants'), call('approvals')]);
  const inboxMs = performance.now() - startedAt;
  const { totals } = await call<{ totals: Record<string, { count: number }> }>(OVERVIEW);
  const overviewMs = performance.now() - startedAt;
  const counts = ['allow', 'escalate', 'block'].map((decision) => totals[decision]?.count);
  assert.deepEqual(counts, [0.4 * records, 0.05 * records, 0.05 * records]);
  const createRow = (feature: string, value: number, unit?: string): Row => ({
    feature: `${name}: ${feature}, ${formatSize(records)}`,
    interface: 'gate console',
    value,
    unit,
  });
  return [
    createRow('inbox', inboxMs),
    createRow('Overview', overviewMs),
    createRow('peak memory', await getPeakMemoryMb(), 'MB'),
  ];
}

/** Verifying reads every record, so it runs in the background. This shows what that costs a view. */
async function measureChainVerification({ call }: RunningConsole, records: number): Promise<Row[]> {
  const inboxMs: number[] = [];
  let { last } = await call<{ last?: { durationMs: number; result?: Verification } }>('chain', {});
  while (!last) {
    const start = performance.now();
    await call('approvals');
    inboxMs.push(performance.now() - start);
    await sleep(200);
    ({ last } = await call<{ last: typeof last }>('chain'));
  }
  assert.deepEqual([last.result?.intact, last.result?.records], [true, records]);
  return [
    {
      feature: `Verifying ${formatSize(records)}`,
      interface: 'POST /api/chain',
      value: last.durationMs,
    },
    {
      feature: 'Inbox during that',
      interface: 'GET /api/approvals',
      value: computeMedian(inboxMs),
    },
  ];
}

const runBenchmark: Suite = async ({ records = DEFAULT_RECORDS }) => {
  await using root = await mkdtempDisposable(join(tmpdir(), 'gate-bench-'));
  const [smallDirectory, largeDirectory] = [join(root.path, 'small'), join(root.path, 'large')];
  await writeHistory(smallDirectory, BASELINE_RECORDS);
  await writeHistory(largeDirectory, records);
  const rows: Row[] = [];
  {
    await using first = await startConsole(largeDirectory);
    rows.push(...(await measureStart(first, records, 'First start')));
  }
  await using large = await startConsole(largeDirectory);
  rows.push(...(await measureStart(large, records, 'Restart')));
  await using small = await startConsole(smallDirectory);
  rows.push(...(await measureViews(small, large, formatSize(records))));
  return [...rows, ...(await measureChainVerification(large, records))];
};

export default runBenchmark;
