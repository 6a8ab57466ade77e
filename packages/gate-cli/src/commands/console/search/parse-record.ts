import type { RecordView } from '@guarded-agents/console';
import type { StoredRecord } from '@guarded-agents/gate-core';
import { computeChainHash, isDamageRecord } from '@guarded-agents/gate-core/internal';
import { z } from 'zod';
import { toRecordView } from '../../audit/record-view.ts';

const text = z.string().optional();
const flag = z.boolean().optional();
const rule = z.looseObject({
  stage: z.string(),
  rule: z.string(),
  decision: z.enum(['block', 'escalate']),
});
const finding = rule.extend({
  reason: z.string(),
  advice: text,
  evidence: z.looseObject({ value: text, source: text, excerpt: text }).optional(),
});
const judge = z.looseObject({
  decision: z.string(),
  reason: z.string(),
  model: text,
  cleared: z.array(z.looseObject({ rule: z.string() })).optional(),
});
const recordSchema = z.object({
  at: z.int(),
  type: z.string(),
  tenantId: z.string(),
  id: text,
  agentId: text,
  userId: text,
  runId: text,
  toolName: text,
  decision: text,
  enforced: text,
  postExecution: flag,
  stage: text,
  rule: text,
  reason: text,
  findings: z.array(finding).optional(),
  shadowRules: z.array(rule).optional(),
  notes: z.object({ judge: judge.optional(), grantIds: z.array(z.string()).optional() }).optional(),
  outcome: text,
  durationMs: z.number().optional(),
  requestId: text,
  approverId: text,
  approved: flag,
  status: text,
  note: text,
});

/** Returns a record's fields, less those of the wrong type, which mark it as damaged. */
export function parseRecord(stored: StoredRecord): RecordView {
  const view = toRecordView(stored);
  const issues = recordSchema.safeParse(view).error?.issues ?? [];
  const isIntact =
    issues.length === 0 && !stored.misfiled && computeChainHash(stored) === stored.hash;
  const invalidFields = issues.map(({ path }) => [String(path[0]), undefined] as const);
  return {
    ...view,
    ...Object.fromEntries(invalidFields),
    damaged: isIntact && !isDamageRecord(stored) ? undefined : true,
  };
}
