import { AdapterError } from '@guarded-agents/gate-core';
import { getHandoff } from '@openai/agents-core';
import { findAgentBuild, findToolBuild, isInstanceOf, type Build } from '../compat/builds.ts';
import type { AnyAgent, AnyFunctionTool, AnyHandoff } from '../sdk-types.ts';
import { unwrapTool } from './function-tool.ts';

/** Returns the build that created `agent`, or throws an `AdapterError` if it cannot be guarded. */
export function requireAgentBuild(agent: AnyAgent): Build {
  const build = findAgentBuild(agent);
  if (!build)
    throw new AdapterError(
      '`agent` is not an Agent of the @openai/agents-core that the adapter loads. Check that only one version of that package is installed.',
    );
  if (isInstanceOf(agent, 'RealtimeAgent'))
    throw new AdapterError(
      `GATE cannot guard the RealtimeAgent "${agent.name}", since a realtime session has no run. Let it delegate to a wrapped Agent from a tool.`,
    );
  if (agent.mcpServers.length > 0 && !build.registries)
    throw new AdapterError(
      `GATE cannot identify the server of each MCP tool of "${agent.name}", because @openai/agents-core was bundled. Mark the package as external.`,
    );
  return build;
}

/** Lists each agent that is reachable through declared handoffs and `asTool`, once. */
export function listReachableAgents(root: AnyAgent): AnyAgent[] {
  const agents = new Set([root]);
  for (const agent of agents) {
    requireAgentBuild(agent);
    for (const handoff of listHandoffs(agent)) agents.add(handoff.agent);
    for (const tool of agent.tools.filter((each) => each.type === 'function' && 'on' in each)) {
      const build = findToolBuild(unwrapTool(tool as AnyFunctionTool));
      agents.add(build?.registries?.getAgentToolSourceAgent(tool) ?? agent);
    }
  }
  return [...agents];
}

export function listHandoffs(agent: AnyAgent): AnyHandoff[] {
  // `getHandoff` would mistake a handoff of the other build for an agent.
  return agent.handoffs.map((each) => ('toolName' in each ? each : getHandoff(each)) as AnyHandoff);
}
