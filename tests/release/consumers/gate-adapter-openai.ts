import { ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-openai';
import { Agent, tool } from '@openai/agents';
import { functionCall, ScriptedModel } from '@openai/agents/testing';
import { z } from 'zod';

const ran: string[] = [];
const names = ['search', 'erase'];
const agent = new Agent({
  name: 'support',
  model: new ScriptedModel(names.map((name) => [functionCall(name, {}, { callId: name })])),
  tools: names.map((name) =>
    tool({ name, description: name, parameters: z.object({}), execute: () => ran.push(name) }),
  ),
});

const secure = wrapAgent(agent, { agentProfile: { agentId: 'support', allowedTools: ['search'] } });
secure.invoke('Tidy up').catch((error: unknown) => {
  if (!(error instanceof ToolExecutionBlocked)) throw error;
  console.log(`ran: ${ran.join()}; blocked: ${error.toolName}`);
});

// @ts-expect-error A policy needs a profile.
export const useInvalidPolicy = () => wrapAgent(agent, {});
