import { ApprovalQueue, type Grant } from '@guarded-agents/gate-hitl';
import { defineCommand, jsonOption } from '../../program/command.ts';
import { formatTime, truncateText } from '../../program/format.ts';
import { storeOption, tenantOption, useStore } from '../../inputs/store-input.ts';

export const command = defineCommand({
  options: { ...tenantOption, ...storeOption, ...jsonOption },
  async run(invocation) {
    const { options, output } = invocation;
    const queue = new ApprovalQueue({ store: await useStore(invocation) });
    const grants = await queue.forTenant(options.tenant).listGrants();
    const header = ['ID', 'EXPIRES', 'APPROVER', 'SCOPE', 'AGENT', 'TOOL', 'ARGUMENT', 'VALUE'];
    if (options.json) await output.printJson(grants);
    else if (grants.length > 0) await output.printTable([header, ...grants.map(formatRow)]);
    else await output.printLines([`The tenant "${options.tenant}" has no grants.`]);
    return 0;
  },
});

function formatRow(grant: Grant): string[] {
  const { id, expiresAt, approverId, agentId, toolName, argument = '-', value = '-' } = grant;
  const names = [approverId, formatScope(grant), agentId, toolName, argument];
  return [id, formatTime(expiresAt), ...names.map((name) => truncateText(name, 50)), value];
}

function formatScope({ scope, userId, conversationId, runId }: Grant): string {
  if (scope === 'tenant') return scope;
  if (scope === 'user') return `user ${userId}`;
  return conversationId === undefined ? `run ${runId}` : `conversation ${conversationId}`;
}
