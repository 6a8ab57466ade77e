import { AdapterError } from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';
import type { AgentRun } from './agent-run.ts';
import { executeGuarded, type ExecuteOptions, type Tool } from './execute-call.ts';
import { addMcpNames } from './tool-names.ts';

export type ToolSet = Readonly<Record<string, Tool>>;

const guards = new WeakSet<object>();

/**
 * Returns guarded copies of the tools that are not guarded yet.
 *
 * @param externalKeys - The delegations that leave this run, which are decided as ordinary tools.
 */
export function guardTools(
  agentRun: AgentRun,
  agent: Agent,
  tools: ToolSet,
  externalKeys: string[] = [],
): ToolSet {
  const { enforcement, run, mcpNames } = agentRun;
  addMcpNames(mcpNames, tools);
  const agentName = agent === agentRun.agent ? undefined : agent.name;
  const guarded: Record<string, Tool> = {};
  const names = { tool: [] as string[], agent: [] as string[] };
  for (const [key, tool] of Object.entries(tools)) {
    if (tool.execute && guards.has(tool.execute)) continue;
    const toolName = mcpNames.get(tool.id ?? '') ?? key;
    if ((tool.backgroundConfig ?? tool.background)?.enabled)
      throw new AdapterError(`GATE cannot guard "${toolName}", which runs as a background task.`);
    if (!tool.execute || tool.type?.startsWith('provider'))
      enforcement.acceptUnmediated(toolName, 'the provider or the client defines how it runs', run);
    if (!tool.execute) continue;
    // Mastra gives the tool that runs a sub-agent this key and this id.
    const isDelegation = key.startsWith('agent-') && tool.id === key;
    const kind = isDelegation && !externalKeys.includes(key) ? 'agent' : 'tool';
    const executeTool = (input: unknown, options: ExecuteOptions): unknown =>
      executeGuarded({ agentRun, agentName, tool, toolName, kind, isDelegation }, input, options);
    guards.add(executeTool);
    names[kind].push(toolName);
    // Mastra marks some tools with properties that are not enumerable.
    guarded[key] = Object.create(Object.getPrototypeOf(tool) as object, {
      ...Object.getOwnPropertyDescriptors(tool),
      execute: { value: executeTool, enumerable: true, writable: true, configurable: true },
    }) as Tool;
  }
  enforcement.reviewTools(names.tool, [], names.agent);
  return guarded;
}
