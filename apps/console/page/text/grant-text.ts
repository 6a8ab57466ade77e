import type { GrantContext, GrantScope } from '@guarded-agents/gate-core';

/** Says whose calls a grant covers. `isCurrent` is for the request that is being answered. */
export function describeScope(
  scope: GrantScope,
  { tenantId, userId, conversationId, runId }: GrantContext,
  isCurrent = false,
): string {
  if (scope === 'tenant') return `For every user of the tenant ${tenantId}`;
  if (scope === 'user') return `For the user ${userId}, in any conversation`;
  const unit = conversationId === undefined ? 'run' : 'conversation';
  return isCurrent ? `For this ${unit} only` : `For the ${unit} ${conversationId ?? runId} only`;
}

export const describeGrantValue = (
  argument: string | undefined,
  value: string | undefined,
): string => `“${value ?? ''}”${argument ? ` as its argument “${argument}”` : ''}`;
