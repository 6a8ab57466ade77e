import type { Policy } from '@guarded-agents/gate-core';
import { qualifyToolName, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { splitPrefixedToolName } from '@guarded-agents/gate-enforcement/internal';
import { isMcpTool, type Tool } from '../compat/tool-kinds.ts';

/** Returns the name of `tool` in `policy`. `assertMcpToolName` verifies a `server/tool` name. */
export function getPolicyName(tool: Tool, policy: Policy): string {
  const split = isMcpTool(tool) && splitPrefixedToolName(tool.name, policy);
  return split ? qualifyToolName(split.serverName, split.toolName) : tool.name;
}

/** @throws ConfigError if the policy misspells the name of one of `tools` or `agentNames`. */
export function reviewNames(
  enforcement: ToolEnforcement,
  tools: Iterable<Tool>,
  agentNames?: string[],
): void {
  const toolNames = Array.from(tools, (tool) => getPolicyName(tool, enforcement.policy));
  enforcement.reviewTools([...new Set(toolNames)], agentNames);
}
