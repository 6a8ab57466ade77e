import type { JsonObject } from '@guarded-agents/gate-core';
import { toJson } from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { findClosureValues } from '@guarded-agents/gate-enforcement/internal';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import type { LangChainAgent } from '../agent-types.ts';
import { findTools } from '../compat/find-tools.ts';
import { getGraph, isGraph, isObject } from '../compat/graph.ts';
import type { Tool } from '../compat/tool-kinds.ts';
import { getOriginalHandler } from '../compat/guard-tool.ts';

/**
 * Lists the tools of an agent and of the sub-agents that its tools invoke, for `gate init --tools`.
 *
 * @param agent - An agent or a compiled graph.
 * @throws AdapterError if `agent` is neither.
 */
export function describeTools(agent: LangChainAgent): DescribedTool[] {
  const described = new Map<string, DescribedTool>();
  const agents = new Set<object>([getGraph(agent)]);
  for (const member of agents) {
    for (const tool of findTools(member).tools) {
      const subAgents = findClosureValues([getOriginalHandler(tool)], isAgent);
      for (const subAgent of subAgents) agents.add(subAgent);
      described.getOrInsertComputed(tool.name, () => describeTool(tool, subAgents.length > 0));
    }
  }
  return [...described.values()];
}

function isAgent(value: object): value is object {
  return isGraph(value) || ('options' in value && isGraph(Reflect.get(value, 'graph')));
}

function describeTool(tool: Tool, hasSubAgents: boolean): DescribedTool {
  const { name, description = '', schema, metadata } = tool;
  const parameters = toJson(toJsonSchema(schema as never)) as JsonObject;
  // The `task` of deepagents only delegates. A host's own handler may do more.
  const isTask =
    hasSubAgents && name === 'task' && 'subagent_type' in Object(parameters.properties);
  return {
    name,
    description,
    parameters,
    ...(isObject(metadata?.annotations) && { annotations: toJson(metadata.annotations) }),
    ...(isTask && { kind: 'agent' }),
  };
}
