import type { DecisionFigures, Figure, Overview, RuleFigures } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import { Hono } from 'hono';
import { z } from 'zod';
import type { LogIndex } from '../search/log-index.ts';
import { parseRecord } from '../search/parse-record.ts';
import type { LabelFilter } from '../search/record-labels.ts';
import { WAIT_BOUNDS_MS } from '../search/request-tracker.ts';
import { computeFigure } from '../search/search-records.ts';
import { countRecords, type Series, type TimeRange } from '../search/series.ts';
import { listHeadroom } from './headroom.ts';
import {
  parseQuery,
  HttpError,
  tenantQuery,
  integerParameter,
  type SignedIn,
} from './request-input.ts';
import { listSuggestions } from './suggestions.ts';

const DAY_MS = 86_400_000;
const MAX_DAYS = 366;
/** The blocks that follow an unapproved request. The rule that raised it is already counted. */
const RESOLUTION_RULES = new Set(['hitl/rejected', 'hitl/expired', 'hitl/cancelled']);

const overviewQuery = tenantQuery.extend({
  since: integerParameter.optional(),
  until: integerParameter.optional(),
  // The client splits the range, since only it knows the reader's time zone.
  splits: z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(integerParameter).max(MAX_DAYS))
    .default([]),
});

export function createOverviewRoutes(store: Store, index: LogIndex): Hono<SignedIn> {
  return new Hono<SignedIn>().get('/', async (context) => {
    const query = parseQuery(context, overviewQuery);
    const { tenantId, since = store.now() - 7 * DAY_MS, until, splits } = query;
    if (since < store.now() - MAX_DAYS * DAY_MS)
      throw new HttpError(400, 'bad-input', `since: At most ${MAX_DAYS} days ago.`);
    const starts = [since, ...splits];
    if (starts.some((start, position) => start >= (starts[position + 1] ?? until ?? Infinity)))
      throw new HttpError(400, 'bad-input', 'since, splits and until must be in ascending order.');
    await index.waitUntilCurrent();

    const range = { since, until };
    const getFigure = (filter: LabelFilter): Figure =>
      computeFigure(index, tenantId, { ...range, ...filter });
    const getDecisionFigures = (period: TimeRange): DecisionFigures => ({
      allow: getFigure({ ...period, enforced: 'allow' }),
      escalate: getFigure({ ...period, enforced: 'escalate' }),
      block: getFigure({ ...period, enforced: 'block' }),
    });
    const figures = {
      totals: {
        ...getDecisionFigures(range),
        approved: getFigure({ type: 'answer', outcome: 'approved' }),
        approvedByGrant: getFigure({ type: 'answer', outcome: 'approvedByGrant' }),
        rejected: getFigure({ type: 'answer', outcome: 'rejected' }),
        damaged: getFigure({ type: 'unreadable' }),
      },
      periods: starts.map((start, position) => ({
        start,
        ...getDecisionFigures({ since: start, until: starts[position + 1] ?? until }),
      })),
      rules: listRuleFigures(index, tenantId, range),
    };
    const [suggestions, barriers, prunedBefore] = await Promise.all([
      listSuggestions(store.log, index, tenantId, range),
      listHeadroom(store, tenantId),
      findPruningTime(store, since),
    ]);
    return context.json({
      ...figures,
      ...suggestions,
      ...barriers,
      prunedBefore,
    } satisfies Overview);
  });
}

function listRuleFigures(index: LogIndex, tenantId: string, range: TimeRange): RuleFigures[] {
  const ruleIds = index
    .selectSeries(tenantId, {})
    .flatMap((series) => (series.countPositions(range) > 0 ? series.labels.rules : []))
    .flatMap(([rule, effect]) => (effect === 'overridden' ? [] : rule));
  const sumEffects = ({ asked, blocked, wouldAsk, wouldBlock }: RuleFigures): number =>
    asked.count + blocked.count + wouldAsk.count + wouldBlock.count;
  return [...new Set(ruleIds).difference(RESOLUTION_RULES)]
    .sort()
    .map((rule): RuleFigures => {
      const getFigure = (filter: LabelFilter): Figure =>
        computeFigure(index, tenantId, { ...range, rule, ...filter });
      return {
        rule,
        asked: getFigure({ effect: 'asked' }),
        blocked: getFigure({ effect: 'blocked' }),
        wouldAsk: getFigure({ effect: 'wouldAsk' }),
        wouldBlock: getFigure({ effect: 'wouldBlock' }),
        cleared: getFigure({ effect: 'cleared' }),
        approved: getFigure({ effect: 'answered', outcome: 'approved' }),
        rejected: getFigure({ effect: 'answered', outcome: 'rejected' }),
        medianWait: findMedianWait(index.selectSeries(tenantId, { rule }), range),
      };
    })
    .sort((first, second) => sumEffects(second) - sumEffects(first));
}

function findMedianWait(series: readonly Series[], range: TimeRange): RuleFigures['medianWait'] {
  const countThrough = (bucket: number): number =>
    countRecords(
      series.filter(({ labels: { waitBucket = Infinity } }) => waitBucket <= bucket),
      range,
    );
  const total = countThrough(WAIT_BOUNDS_MS.length);
  if (total === 0) return undefined;
  const bucket = WAIT_BOUNDS_MS.findIndex((_, candidate) => 2 * countThrough(candidate) >= total);
  return { minMs: WAIT_BOUNDS_MS[bucket] as number, maxMs: WAIT_BOUNDS_MS[bucket + 1] };
}

async function findPruningTime(store: Store, since: number): Promise<number | undefined> {
  if ((await store.log.head()).prunedThrough === 0) return undefined;
  const [oldest] = await store.log.read({ limit: 1 });
  const at = (oldest && parseRecord(oldest).at) ?? store.now();
  return at > since ? at : undefined;
}
