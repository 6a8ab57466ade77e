import type { NameList } from '@guarded-agents/console';
import type { RecordLog } from '@guarded-agents/gate-core';
import { Hono } from 'hono';
import { z } from 'zod';
import type { LogIndex } from '../search/log-index.ts';
import { SELF_APPROVER, type Labels } from '../search/record-labels.ts';
import { searchRecords } from '../search/search-records.ts';
import {
  pageLimit,
  parseQuery,
  tenantQuery,
  integerParameter,
  type SignedIn,
} from './request-input.ts';

const cursor = z
  .string()
  .regex(/^\d{1,15}\.\d{1,15}$/, 'Expected the "next" of a page')
  .transform((text) => ({ at: parseInt(text), seq: Number(text.split('.')[1]) }));
const name = z.string().min(1).optional();
const decision = z.enum(['allow', 'escalate', 'block']).optional();
const searchQuery = tenantQuery.extend({
  type: name,
  agent: name,
  tool: name,
  user: name,
  run: name,
  decision,
  enforced: decision,
  rule: name,
  effect: z
    .enum(['asked', 'blocked', 'overridden', 'wouldAsk', 'wouldBlock', 'cleared', 'answered'])
    .optional(),
  approver: name,
  outcome: name,
  record: integerParameter.optional(),
  since: integerParameter.optional(),
  until: integerParameter.optional(),
  order: z.enum(['newest', 'oldest']).default('newest'),
  after: cursor.optional(),
  limit: pageLimit,
});

export function createRecordRoutes(log: RecordLog, index: LogIndex): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .get('/', async (context) => {
      const { order, ...query } = parseQuery(context, searchQuery);
      const search = { ...query, newestFirst: order === 'newest' };
      return context.json(await searchRecords(log, index, search));
    })
    .get('/names', async (context) => {
      const { tenantId } = parseQuery(context, tenantQuery);
      await index.waitUntilCurrent();
      const series = index.selectSeries(tenantId, {});
      const listNames = (getNames: (labels: Labels) => string | string[] | undefined): string[] =>
        [...new Set(series.flatMap(({ labels }) => getNames(labels) ?? []))].sort();
      return context.json({
        agents: listNames(({ agent }) => agent),
        tools: listNames(({ tool }) => tool),
        rules: listNames(({ rules }) => rules.map(([rule]) => rule)),
        approvers: listNames(({ approver }) => (approver === SELF_APPROVER ? [] : approver)),
      } satisfies NameList);
    });
}
