import { ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { tool, ToolLoopAgent } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';

const ran: string[] = [];
const createRecordingTool = (name: string) =>
  tool({ inputSchema: z.object({}), execute: () => ran.push(name) });
const agent = new ToolLoopAgent({
  model: new MockLanguageModelV4({
    doGenerate: ['search', 'erase'].map((toolName) => ({
      content: [{ type: 'tool-call', toolCallId: toolName, toolName, input: '{}' }],
      finishReason: { unified: 'tool-calls', raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    })),
  }),
  tools: { search: createRecordingTool('search'), erase: createRecordingTool('erase') },
});

const secure = wrapAgent(agent, { agentProfile: { agentId: 'support', allowedTools: ['search'] } });
secure.invoke('Tidy up').catch((error: unknown) => {
  if (!(error instanceof ToolExecutionBlocked)) throw error;
  console.log(`ran: ${ran.join()}; blocked: ${error.toolName}`);
});

// @ts-expect-error A policy needs a profile.
export const useInvalidPolicy = () => wrapAgent(agent, {});
