import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import { RequestContext } from '@mastra/core/request-context';
import { describingContexts } from './agent-run.ts';
import { listStaticAgents, type MastraAgent } from './compat/agent-members.ts';
import { addMcpNames } from './tool-names.ts';

/**
 * Lists the tools of an agent and of its sub-agents, under their policy names, for `gate init`.
 *
 * @param agent - Tools that depend on the request context are resolved with an empty one.
 */
export async function describeTools(agent: MastraAgent): Promise<DescribedTool[]> {
  const described = new Map<string, DescribedTool>();
  const mcpNames = new Map<string, string>();
  const requestContext = new RequestContext();
  describingContexts.add(requestContext);
  for (const member of listStaticAgents(agent)) {
    addMcpNames(mcpNames, await member.listTools());
    const tools = await member.getToolsForExecution({ requestContext });
    for (const [key, { id = '', description = '', parameters }] of Object.entries(tools)) {
      const name = mcpNames.get(id) ?? key;
      const { jsonSchema } = (parameters ?? {}) as { jsonSchema?: object };
      described.set(name, { name, description, parameters: { ...jsonSchema } });
    }
  }
  return [...described.values()];
}
