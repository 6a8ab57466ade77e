import type { RequestDetails } from '@guarded-agents/console';
import type { ApprovalRequest, RecordLog } from '@guarded-agents/gate-core';
import { readAllMatches } from '../search/search-records.ts';

/** Reads from the audit log what became of an approved call. */
export async function findExecution(
  log: RecordLog,
  { id, tenantId, runId, toolName, audited, status, createdAt }: ApprovalRequest,
): Promise<RequestDetails['execution']> {
  if (!audited || (status !== 'approved' && status !== 'used')) return undefined;
  const records = await readAllMatches(log, { tenantId, runId, toolName, since: createdAt });
  const decisions = records.filter(
    ({ type, requestId }) => type === 'decision' && requestId === id,
  );
  const admission = decisions.find(({ enforced }) => enforced === 'allow');
  if (admission) {
    const ending = records.findLast((record) => record.id === admission.id && record.outcome);
    return { status: ending?.outcome ?? 'running' };
  }
  const { enforced, reason, findings } = decisions.at(-1) ?? {};
  if (enforced === 'block') return { status: 'blocked', reason };
  const isHeld = findings?.some(({ stage, rule }) => stage === 'monitor' && rule === 'disabled');
  return isHeld ? { status: 'held', reason } : undefined;
}
