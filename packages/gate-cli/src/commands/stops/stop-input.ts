import { AuditLog } from '@guarded-agents/gate-audit';
import type { Store } from '@guarded-agents/gate-core';
import type { StopChange, StopScope } from '@guarded-agents/gate-enforcement';
import { storeOption, useStore } from '../../inputs/store-input.ts';
import { getSystemUser } from '../../inputs/system-user.ts';
import type { Invocation } from '../../program/command.ts';

export const stopOptions = {
  agent: { value: 'A', required: true, help: "The policy's agentId" },
  tool: { value: 'T', help: 'Only this tool' },
  tenant: { value: 'T', help: 'Only this tenant' },
  reason: { value: 'TEXT', help: 'Why, for the audit log' },
  as: { value: 'ID', help: "The operator (default: the operating system's user)" },
  ...storeOption,
} as const;

/** Opens the store, with an audit log that signs the change's record as the store closes. */
export async function readStopInput(
  invocation: Invocation<typeof stopOptions>,
): Promise<{ store: Store; change: StopChange }> {
  const { agent: agentId, tool: toolName, tenant: tenantId, reason, as } = invocation.options;
  const change = { agentId, toolName, tenantId, reason, operatorId: as ?? getSystemUser() };
  const store = await useStore(invocation);
  new AuditLog().useStore(store);
  return { store, change };
}

export function formatScope({ agentId, toolName, tenantId }: StopScope): string {
  const tool = toolName === undefined ? '' : `the tool "${toolName}" of `;
  const tenant = tenantId === undefined ? 'all tenants' : `the tenant "${tenantId}"`;
  return `${tool}the agent "${agentId}" for ${tenant}`;
}
