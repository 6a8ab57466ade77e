import { AdapterError, PatchRegistry } from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';

/** The members that identify an agent, whatever its type parameters are. */
export type MastraAgent = Pick<Agent, 'name' | 'getMastraInstance'>;

const PRIVATE_METHODS = ['__getOverridableFields', '__getStaticAgents', '__hasDurableExecution'];

export const mastra = new PatchRegistry('@mastra/core', import.meta.url);

export const isLocalAgent = (agent: object): agent is Agent => '__getStaticAgents' in agent;

/** Returns `agent`, and the local sub-agents that its configuration lists, at any depth. */
export function listStaticAgents(agent: MastraAgent): Agent[] {
  const agents = new Set([agent as Agent]);
  for (const parent of agents) {
    mastra.assertMethods(parent, 'Agent', PRIVATE_METHODS);
    for (const child of Object.values(parent.__getStaticAgents() ?? {}))
      if (isLocalAgent(child)) agents.add(child);
  }
  return [...agents];
}

/** Returns the agent's instructions, unless a function computes them. */
export function listConstantInstructions(agent: Agent): string[] {
  return [agent.__getOverridableFields().instructions]
    .flat()
    .map((entry) => (entry as { content?: unknown } | undefined)?.content ?? entry)
    .filter((text) => typeof text === 'string');
}

/** A worker in another process may run these agents' tools, where no guard is installed. */
export function assertLocalExecution(agent: Agent): void {
  const tasks = agent.getBackgroundTasksConfig();
  const feature = agent.__hasDurableExecution()
    ? 'durable execution'
    : tasks && !tasks.disabled && 'background tasks';
  if (feature) throw new AdapterError(`GATE cannot guard ${feature} of the agent "${agent.id}".`);
}

/** A realtime session starts with `connect`, and calls `execute` on the agent's tools itself. */
export function refuseRealtimeVoice(voice: object): object {
  const message = 'GATE cannot guard a realtime voice session. Use generate or stream.';
  return Object.assign(voice, { connect: () => Promise.reject(new AdapterError(message)) });
}

/** Returns the agent's voice, unless only `getVoice` can resolve it. */
export function findStaticVoice(agent: Agent): object | undefined {
  try {
    return agent.voice;
  } catch {
    return undefined;
  }
}

/** `resumeGenerate` rejects with this error when its call has ended and a sibling is still suspended. */
export function ignoreMissingSuspension(error: Error): undefined {
  if (!error?.message?.startsWith("promise 'suspendPayload' was not resolved")) throw error;
}
