import type { GateConfig } from '@guarded-agents/gate-core';
import { BaseFrameworkAdapter, type WrapOptions } from '@guarded-agents/gate-enforcement';
import { getTransferMessage, type Runner } from '@openai/agents-core';
import { patchAgent, patchLoadedBuilds } from './compat/agent-patches.ts';
import type { AnyAgent, AnyTool } from './sdk-types.ts';
import { SecureOpenAIAgent } from './secure-agent.ts';
import { listReachableAgents, requireAgentBuild } from './tools/agent-tree.ts';
import { claimAgents } from './tools/claim.ts';
import { acceptHiddenTools } from './tools/unmediated.ts';

export interface OpenAIWrapOptions extends WrapOptions<AnyTool> {
  /** The runner to use in place of the SDK's default one. */
  readonly runner?: Runner;
}

class OpenAIAgentsAdapter extends BaseFrameworkAdapter<AnyAgent, SecureOpenAIAgent, AnyTool> {
  wrapAgent(
    agent: AnyAgent,
    config: GateConfig,
    { runner, ...options }: OpenAIWrapOptions = {},
  ): SecureOpenAIAgent {
    const build = requireAgentBuild(agent);
    const enforcement = this.createEnforcement(config, options);
    acceptHiddenTools(enforcement, runner?.config ?? {});
    const agents = listReachableAgents(agent);
    patchLoadedBuilds();
    claimAgents(enforcement, agents, options.tools);
    agents.forEach(patchAgent);

    return new SecureOpenAIAgent({
      agent,
      build,
      enforcement,
      runner: runner ?? build.core,
      constantInstructions: new Set(agents.map(({ instructions }) => instructions)),
      transferMessages: new Set(agents.map((each) => getTransferMessage(each))),
    });
  }
}

export const adapter = new OpenAIAgentsAdapter('openai-agents', 1);

/**
 * Guards an agent in place, with every agent and tool that it can reach. This cannot be undone.
 * @param agent An `Agent` of `@openai/agents`.
 * @param config The policy.
 * @param options Services such as the store and the approval queue, a `runner`, and further `tools`.
 * @throws ConfigError if `config` is invalid, or misspells the name of a tool or an agent.
 * @throws AdapterError if a tool, an agent or the installed SDK version cannot be guarded.
 */
export function wrapAgent<TAgent extends AnyAgent>(
  agent: TAgent,
  config: GateConfig,
  options?: OpenAIWrapOptions,
): SecureOpenAIAgent<TAgent> {
  return adapter.wrapAgent(agent, config, options) as SecureOpenAIAgent<TAgent>;
}
