import { ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { createAgent, FakeToolCallingModel, tool } from 'langchain';
import { z } from 'zod';

const ran: string[] = [];
const names = ['search', 'erase'];
const agent = createAgent({
  model: new FakeToolCallingModel({
    toolCalls: names.map((name) => [{ name, args: {}, id: name }]),
  }),
  tools: names.map((name) => tool(() => ran.push(name), { name, schema: z.object({}) })),
});

const secure = wrapAgent(agent, { agentProfile: { agentId: 'support', allowedTools: ['search'] } });
secure.invoke({ messages: [{ role: 'user', content: 'Tidy up' }] }).catch((error: unknown) => {
  if (!(error instanceof ToolExecutionBlocked)) throw error;
  console.log(`ran: ${ran.join()}; blocked: ${error.toolName}`);
});

// @ts-expect-error A policy needs a profile.
export const useInvalidPolicy = () => wrapAgent(agent, {});
