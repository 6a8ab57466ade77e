import type { JsonObject } from '@guarded-agents/gate-core';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { findClosureValues } from '@guarded-agents/gate-enforcement/internal';
import { asSchema, type Tool, type ToolSet } from 'ai';
import { getOriginalExecute } from './tools/guard-tools.ts';
import { getPolicyName } from './tools/tool-name.ts';

type ToolOwner = { readonly tools?: ToolSet };

/**
 * Describes the tools of an agent and of the sub-agents that its tools invoke, for `gate init`.
 * @param agent - An agent, or the settings of `generateText`.
 */
export function describeTools(agent: ToolOwner): Promise<DescribedTool[]> {
  const toolsByName = new Map<string, Tool>();
  const agents = new Set([agent]);
  for (const { tools = {} } of agents) {
    for (const [key, tool] of Object.entries(tools))
      toolsByName.getOrInsert(getPolicyName(key, tool), tool);
    for (const subAgent of findClosureValues(Object.values(tools).map(getOriginalExecute), isAgent))
      agents.add(subAgent);
  }
  return Promise.all(toolsByName.entries().map(describeTool));
}

function isAgent(value: object): value is ToolOwner {
  return 'generate' in value && 'stream' in value && 'tools' in value;
}

async function describeTool([name, tool]: [string, Tool]): Promise<DescribedTool> {
  const annotations = tool.metadata?.annotations as JsonObject | undefined;
  return {
    name,
    // A description that is a function needs a call's context.
    description: typeof tool.description === 'string' ? tool.description : '',
    parameters: (await asSchema(tool.inputSchema).jsonSchema) as JsonObject,
    ...(annotations && { annotations }),
  };
}
