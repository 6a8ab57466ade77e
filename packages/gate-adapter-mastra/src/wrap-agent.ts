import type { GateConfig } from '@guarded-agents/gate-core';
import {
  AdapterError,
  BaseFrameworkAdapter,
  ConfigError,
  markGuarded,
  type EnforcementOptions,
  type ToolEnforcement,
} from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';
import { constantInstructions } from './agent-run.ts';
import {
  assertLocalExecution,
  findStaticVoice,
  listConstantInstructions,
  listStaticAgents,
  refuseRealtimeVoice,
  type MastraAgent,
} from './compat/agent-members.ts';
import { patchAgentClass } from './compat/agent-patches.ts';
import { SecureMastraAgent } from './secure-mastra-agent.ts';

class MastraAdapter extends BaseFrameworkAdapter<MastraAgent, SecureMastraAgent> {
  wrapAgent(
    given: MastraAgent,
    config: GateConfig,
    options?: EnforcementOptions,
  ): SecureMastraAgent {
    const agent = given as Agent;
    if (typeof agent?.generate !== 'function')
      throw new AdapterError(`Expected a Mastra Agent; received ${typeof agent}.`);
    const enforcement = this.createEnforcement(config, options);
    const agents = listStaticAgents(agent);
    agents.forEach(assertLocalExecution);
    assertSnapshotStorage(agent, enforcement);
    const subAgentNames = agents.slice(1).map(({ name }) => name);
    enforcement.reviewTools([], subAgentNames);
    patchAgentClass(agent);
    markGuarded(agent, agent.name, enforcement);
    const voice = findStaticVoice(agent);
    if (voice) refuseRealtimeVoice(voice);
    constantInstructions.set(enforcement, agents.flatMap(listConstantInstructions));
    return new SecureMastraAgent(agent, enforcement);
  }
}

/** Mastra's snapshot of a paused run must last as long as GATE's requests do. */
function assertSnapshotStorage(agent: Agent, { policy, store }: ToolEnforcement): void {
  const storage = agent.getMastraInstance()?.getStorage();
  const isTooShortLived = store.location !== undefined && storage?.name?.startsWith('InMemory');
  if (policy.onEscalate !== 'pause' || (storage && !isTooShortLived)) return;
  const message = `Pausing needs the agent to be registered in a Mastra instance with durable storage; received ${storage?.name ?? 'none'}.`;
  throw new ConfigError([{ path: ['onEscalate'], message }]);
}

export const adapter = new MastraAdapter('mastra', 1);

/**
 * Guards a Mastra agent in place, with its sub-agents and the agents that its tools run.
 *
 * @param agent - Calls on the agent itself are guarded too, in runs with no user.
 * @param config - The policy.
 * @throws ConfigError if the policy or an option is not valid.
 * @throws AdapterError if the agent cannot be guarded.
 */
export function wrapAgent(
  agent: MastraAgent,
  config: GateConfig,
  options?: EnforcementOptions,
): SecureMastraAgent {
  return adapter.wrapAgent(agent, config, options);
}
