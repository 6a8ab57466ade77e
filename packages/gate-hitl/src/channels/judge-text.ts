import type { ApprovalRequest } from '@guarded-agents/gate-core';

/** Says why the judge did not clear a request's call. It is empty if the judge was not asked. */
export function formatJudgeVerdict({ judge }: ApprovalRequest): string[] {
  if (!judge) return [];
  const { decision, reason, model } = judge;
  if (model === undefined) return [`The judge gave no verdict. ${reason}`];
  const action = decision === 'allow' ? 'is in shadow mode, and would allow' : 'escalated';
  return [`The judge (${model}) ${action} the call: ${reason}`];
}
