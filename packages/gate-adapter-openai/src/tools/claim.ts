import { markGuarded, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { assertGuardable } from '@guarded-agents/gate-enforcement/internal';
import type { AnyAgent, AnyTool } from '../sdk-types.ts';
import { listHandoffs } from './agent-tree.ts';
import { guardedInvokes, guardFunction } from './function-tool.ts';
import { isForbidden } from './handoff.ts';
import { assertToolUnclaimed } from './runner-copy.ts';
import { assertInputVisible } from './typed-handoff.ts';
import { acceptHiddenTools, findUnmediated } from './unmediated.ts';

/**
 * Assigns `agents` and their tools to `enforcement`, and guards each function tool in place against
 * direct calls. If it throws, nothing is modified.
 */
export function claimAgents(
  enforcement: ToolEnforcement,
  agents: readonly AnyAgent[],
  extraTools: readonly AnyTool[] = [],
): void {
  const { policy } = enforcement;
  for (const agent of agents) {
    assertGuardable(agent, agent.name, enforcement);
    acceptHiddenTools(enforcement, agent);
    for (const handoff of listHandoffs(agent))
      if (!isForbidden(policy, agent, handoff.toolName)) assertInputVisible(handoff, enforcement);
  }
  const guardedTools = new Map<AnyTool, AnyTool>();
  for (const tool of new Set([...agents.flatMap((agent) => agent.tools), ...extraTools])) {
    assertToolUnclaimed(tool, enforcement);
    const invoke = guardFunction(tool, enforcement)?.invoke;
    const unmediated = !invoke && findUnmediated(tool, policy);
    if (unmediated) enforcement.acceptUnmediated(...unmediated);
    if (unmediated || tool.type === 'hosted_tool') continue;
    assertGuardable(tool, tool.name, enforcement);
    guardedTools.set(tool, Object.create(tool, { invoke: { value: invoke } }));
  }
  reviewNames(enforcement, agents, guardedTools.values());

  for (const agent of agents) markGuarded(agent, agent.name, enforcement);
  for (const [tool, guarded] of guardedTools) {
    markGuarded(tool, tool.name, enforcement);
    if (tool.type === 'function' && !guardedInvokes.get(tool.invoke)?.isRunnerCopy)
      tool.invoke = (guarded as typeof tool).invoke;
  }
}

/** Throws a `ConfigError` if the policy misspells the name of one of `agents` or of the guarded `tools`. */
export function reviewNames(
  enforcement: ToolEnforcement,
  agents: readonly AnyAgent[],
  tools: Iterable<AnyTool>,
): void {
  const toolNames: string[] = [];
  const agentNames = agents.map(({ name }) => name);
  const delegationNames = agents.flatMap(listHandoffs).map(({ toolName }) => toolName);
  for (const tool of tools) {
    const name = tool.type === 'function' ? guardedInvokes.get(tool.invoke)?.name : tool.type;
    if (name && name !== 'hosted_tool') ('on' in tool ? delegationNames : toolNames).push(name);
  }
  enforcement.reviewTools(toolNames, agentNames, delegationNames);
}
