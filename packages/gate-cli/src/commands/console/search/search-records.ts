import type { Figure, RecordPage, RecordView, SearchQuery } from '@guarded-agents/console';
import type { RecordLog, RecordSearch } from '@guarded-agents/gate-core';
import { DEFAULT_PAGE_SIZE } from '@guarded-agents/gate-core/internal';
import type { LogIndex } from './log-index.ts';
import { parseRecord } from './parse-record.ts';
import { SELF_APPROVER, type LabelFilter } from './record-labels.ts';
import { countRecords, mergeSeries, Series, type PageQuery, type Position } from './series.ts';

/** How many records one search in the store filters by label. It then returns a cursor. */
const MAX_SCANNED = 2000;

export type Search = SearchQuery & PageQuery & { readonly tenantId: string };

const formatCursor = (position: Position | undefined): string | undefined =>
  position && `${position.at}.${position.seq}`;

/** Counts the records that `searchRecords` lists for `query`. */
export function computeFigure(index: LogIndex, tenantId: string, query: LabelFilter): Figure {
  return { count: countRecords(index.selectSeries(tenantId, query), query), query };
}

/** Reads the tenant's records at `seqs`, in that order. One that is not found is marked as damaged. */
export async function readRecords(
  log: RecordLog,
  tenantId: string,
  seqs: readonly number[],
): Promise<RecordView[]> {
  const found = await log.search({ tenantId, seqs, limit: seqs.length, verifyIndexFields: true });
  const records = new Map(found.map((stored) => [stored.seq, parseRecord(stored)]));
  return seqs.map((seq) => records.get(seq) ?? { seq, damaged: true });
}

/** Reads every page of a search in the store, oldest first. */
export async function readAllMatches(log: RecordLog, query: RecordSearch): Promise<RecordView[]> {
  const records: RecordView[] = [];
  for (let isFull = true; isFull;) {
    const { at = 0, seq = 0 } = records.findLast(({ damaged }) => !damaged) ?? {};
    const page = (await log.search({ ...query, from: { at, seq } })).map(parseRecord);
    records.push(...page);
    isFull = page.length === DEFAULT_PAGE_SIZE && page.some(({ damaged }) => !damaged);
  }
  return records;
}

/** The index does not name an approver who answered for their own run, so the store finds those records. */
async function selectSeries(log: RecordLog, index: LogIndex, search: Search): Promise<Series[]> {
  const { tenantId, approver, since, until } = search;
  const series = index.selectSeries(tenantId, search);
  if (approver === undefined) return series;
  const candidates = index.selectSeries(tenantId, { ...search, approver: SELF_APPROVER });
  const selfApproved = new Series({ approver, rules: [] });
  for (const type of new Set(candidates.map(({ labels }) => labels.type))) {
    const records = await readAllMatches(log, { tenantId, userId: approver, type, since, until });
    for (const { at = 0, seq } of records)
      if (candidates.some((item) => item.hasPosition({ at, seq })))
        selfApproved.addPosition({ at, seq });
  }
  return [...series, selfApproved];
}

export async function searchRecords(
  log: RecordLog,
  index: LogIndex,
  search: Search,
): Promise<RecordPage> {
  const { tenantId, user, run, record, tool, limit } = search;
  if ((user ?? run ?? record) !== undefined) return searchStore(log, index, search);
  await index.waitUntilCurrent();
  if (tool !== undefined && !index.hasTool(tenantId, tool)) return searchStore(log, index, search);
  const series = await selectSeries(log, index, search);
  const positions = mergeSeries(series, { ...search, limit: limit + 1 });
  const seqs = positions.slice(0, limit).map(({ seq }) => seq);
  return {
    records: await readRecords(log, tenantId, seqs),
    next: formatCursor(positions.length > limit ? positions[limit - 1] : undefined),
    total: countRecords(series, search),
  };
}

/** Only the store indexes every tool name, and the users and runs, which it can erase. */
async function searchStore(log: RecordLog, index: LogIndex, search: Search): Promise<RecordPage> {
  const { tenantId, user, run, record, type, tool, decision, since, until, limit } = search;
  const { agent, enforced, rule, effect, approver, outcome, newestFirst } = search;
  const hasLabelFilter = (agent ?? enforced ?? rule ?? effect ?? approver ?? outcome) !== undefined;
  if (hasLabelFilter) await index.waitUntilCurrent();
  const series = hasLabelFilter
    ? await selectSeries(log, index, { ...search, tool: undefined })
    : undefined;
  const scanLimit = series ? MAX_SCANNED : limit;
  const found = await log.search({
    tenantId,
    userId: user,
    runId: run,
    seqs: record === undefined ? undefined : [record],
    type,
    toolName: tool,
    decision,
    since,
    until,
    newestFirst,
    from: search.after,
    limit: scanLimit + 1,
    verifyIndexFields: true,
  });

  const records: RecordView[] = [];
  let lastIntact: { position: Position; recordCount: number } | undefined;
  for (const [scannedCount, stored] of found.entries()) {
    // The time of a damaged record is not reliable as a cursor, so a page ends at an intact one.
    if (records.length === limit || scannedCount === scanLimit) {
      const { position, recordCount } = lastIntact ?? {};
      return { records: records.slice(0, recordCount), next: formatCursor(position) };
    }
    const view = parseRecord(stored);
    const position = { at: view.at ?? 0, seq: view.seq };
    if (series?.some((item) => item.hasPosition(position)) ?? true) records.push(view);
    if (!view.damaged) lastIntact = { position, recordCount: records.length };
  }
  return { records };
}
