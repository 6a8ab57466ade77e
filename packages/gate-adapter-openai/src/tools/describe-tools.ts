import type { JsonObject, MaybePromise } from '@guarded-agents/gate-core';
import { toJson } from '@guarded-agents/gate-core/internal';
import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { RunContext } from '@openai/agents-core';
import type { AnyAgent, AnyFunctionTool, AnyHandoff, AnyTool } from '../sdk-types.ts';
import { listHandoffs, listReachableAgents } from './agent-tree.ts';
import { getPolicyName, unwrapTool } from './function-tool.ts';

const TEXT = { type: 'string' };
const BUILT_IN_TOOLS: Record<string, [description: string, properties: JsonObject]> = {
  shell: ['Run shell commands.', { commands: { type: 'array', items: TEXT } }],
  apply_patch: ['Create, update or delete a file.', { type: TEXT, path: TEXT, diff: TEXT }],
  computer: ['Click and type on a computer.', { actions: { type: 'array' } }],
};

/**
 * Describes the tools and handoffs of `agent` and of every agent that it can reach, under their
 * policy names.
 * @param agent The root agent. Any `mcpServers` must be connected.
 * @returns A promise if any of those agents has `mcpServers`, which must be asked for their tools.
 * @throws AdapterError if a reachable agent cannot be guarded.
 */
export function describeTools(agent: AnyAgent): MaybePromise<DescribedTool[]> {
  const agents = listReachableAgents(agent);
  const describeAll = (mcpTools: AnyTool[][]): DescribedTool[] => {
    const described = [
      ...[agents.map(({ tools }) => tools), mcpTools].flat(2).flatMap(describeTool),
      ...agents.flatMap(listHandoffs).map(describeHandoff),
    ];
    return [...new Map(described.map((tool) => [tool.name, tool])).values()];
  };
  const listings = agents
    .filter(({ mcpServers }) => mcpServers.length > 0)
    .map((each) => each.getMcpTools(new RunContext()));
  return listings.length > 0 ? Promise.all(listings).then(describeAll) : describeAll([]);
}

function describeHandoff({
  toolName,
  toolDescription,
  inputJsonSchema,
}: AnyHandoff): DescribedTool {
  const parameters = toJson(inputJsonSchema) as JsonObject;
  return { name: toolName, description: toolDescription, parameters, kind: 'handoff' };
}

function describeTool(tool: AnyTool): DescribedTool[] {
  if (tool.type === 'function') {
    const name = getPolicyName(unwrapTool(tool as AnyFunctionTool));
    const parameters = toJson(tool.parameters) as JsonObject;
    return [
      { name, description: tool.description, parameters, ...('on' in tool && { kind: 'agent' }) },
    ];
  }
  const builtIn = BUILT_IN_TOOLS[tool.type];
  if (!builtIn || (tool.type === 'shell' && !tool.shell)) return [];
  const [description, properties] = builtIn;
  return [{ name: tool.type, description, parameters: { type: 'object', properties } }];
}
