import type { ApprovalRequest } from '@guarded-agents/gate-core';

/** A request as `--json` gives it, without what only GATE uses. */
export function toRequestJson(request: ApprovalRequest): object {
  return {
    ...request,
    privateValues: undefined,
    callKey: undefined,
  };
}
