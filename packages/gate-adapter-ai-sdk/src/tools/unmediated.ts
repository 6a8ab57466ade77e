import type { Run, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { Tool, ToolSet } from 'ai';
import { getToolCaller, isToolSearch } from '../compat/sdk-members.ts';
import { toArray, type CallSettings } from '../runs/call-settings.ts';
import { getPolicyName } from './tool-name.ts';

export const PROVIDER_EXECUTED = 'it runs at the provider';

/** Returns why the SDK would not run `tool` through its `execute`, if it would not. */
export function getUnmediatedReason(tool: Tool): string | undefined {
  if (tool.isProviderExecuted) return PROVIDER_EXECUTED;
  if (isToolSearch(tool)) return 'the SDK supplies its handler';
  if (tool.execute || getToolCaller(tool)) return undefined;
  return 'it has no execute function, so it runs outside the agent';
}

/** Lists the tools that GATE guards, each with its key in `tools` and its name in the policy. */
export function listMediatedTools(
  tools: ToolSet = {},
): { key: string; name: string; tool: Tool }[] {
  return Object.entries(tools)
    .filter(([, tool]) => !getUnmediatedReason(tool))
    .map(([key, tool]) => ({ key, name: getPolicyName(key, tool), tool }));
}

/** Returns `server/*` for each MCP server that the provider would call. */
export function listProviderServers(providerOptions: CallSettings['providerOptions']): string[] {
  return Object.values(providerOptions ?? {})
    .flatMap((options) => toArray(options?.mcpServers ?? []) as { name?: string }[])
    .map(({ name }) => (name === undefined ? 'mcpServers' : `${name}/*`));
}

/**
 * Checks the tools of `settings` that GATE cannot guard.
 * @param run - A run that cannot see these tools' results, and so counts them as read.
 * @throws AdapterError unless the policy's `unmediatedTools` matches each of them.
 */
export function acceptUnmediated(
  enforcement: ToolEnforcement,
  { tools = {}, providerOptions }: Pick<CallSettings, 'tools' | 'providerOptions'>,
  run?: Run,
): void {
  for (const name of listProviderServers(providerOptions))
    enforcement.acceptUnmediated(name, PROVIDER_EXECUTED, run);
  for (const [key, tool] of Object.entries(tools)) {
    const reason = getUnmediatedReason(tool);
    if (reason) enforcement.acceptUnmediated(getPolicyName(key, tool), reason, run);
  }
}
