import type { GateConfig } from '@guarded-agents/gate-core';
import {
  BaseFrameworkAdapter,
  markGuarded,
  type SecureAgent,
} from '@guarded-agents/gate-enforcement';
import { assertGuardable } from '@guarded-agents/gate-enforcement/internal';
import type { LangChainAgent, LangChainWrapOptions, SecureLangChainAgent } from './agent-types.ts';
import { findTools } from './compat/find-tools.ts';
import { getGraph } from './compat/graph.ts';
import { guardTool } from './compat/guard-tool.ts';
import { assertToolInternals, installPatches } from './compat/patches.ts';
import { assertDurableCheckpointer } from './pause/checkpointer.ts';
import { SecureGraph } from './secure-graph.ts';
import { reviewNames } from './tools/tool-name.ts';

class LangChainAdapter extends BaseFrameworkAdapter<LangChainAgent, SecureAgent, object> {
  wrapAgent(
    agent: LangChainAgent,
    config: GateConfig,
    options?: LangChainWrapOptions,
  ): SecureAgent {
    const graph = getGraph(agent);
    const enforcement = this.createEnforcement(config, options);
    const { tools, unmediated, agentNames } = findTools(agent, options?.tools);
    // Every check precedes the first guard, so that a failure leaves the tools unchanged.
    assertToolInternals();
    assertDurableCheckpointer(graph, enforcement);
    for (const [toolName, reason] of unmediated) enforcement.acceptUnmediated(toolName, reason);
    for (const tool of tools) assertGuardable(tool, tool.name, enforcement);
    reviewNames(enforcement, tools, agentNames);
    installPatches([graph, ...tools]);
    for (const tool of tools) {
      markGuarded(tool, tool.name, enforcement);
      guardTool(tool);
    }
    return new SecureGraph(agent, enforcement, graph);
  }
}

export const adapter = new LangChainAdapter('langchain', 1);

/**
 * Enforces a policy on every tool call of an agent or a compiled graph.
 *
 * @param agent - The agent. Its tools are modified, and stay guarded when called directly.
 * @param config - The policy.
 * @param options - The store, approval queue, audit log, contracts and additional tools.
 * @throws ConfigError if the policy or `options` is invalid, or a paused run could not resume.
 * @throws AdapterError if a tool cannot be guarded, or the framework version is unsupported.
 */
export function wrapAgent<Agent extends LangChainAgent>(
  agent: Agent,
  config: GateConfig,
  options?: LangChainWrapOptions,
): SecureLangChainAgent<Agent> {
  return adapter.wrapAgent(agent, config, options) as SecureLangChainAgent<Agent>;
}
