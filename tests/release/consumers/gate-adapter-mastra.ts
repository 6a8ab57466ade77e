import { ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-mastra';
import { Agent } from '@mastra/core/agent';
import { noopLogger } from '@mastra/core/logger';
import { createTool } from '@mastra/core/tools';

process.env.MASTRA_TELEMETRY_DISABLED = '1';
const ran: string[] = [];
const createRecordingTool = (id: string) =>
  createTool({ id, description: id, execute: async () => ran.push(id) });
const toolNames = ['search', 'erase'];
const agent = new Agent({
  id: 'support',
  name: 'support',
  instructions: 'Help.',
  model: {
    specificationVersion: 'v2',
    provider: 'test',
    modelId: 'scripted',
    supportedUrls: {},
    doStream: () => Promise.reject(new Error('This model does not stream.')),
    async doGenerate() {
      const toolName = toolNames.shift() ?? '';
      return {
        content: [{ type: 'tool-call' as const, toolCallId: toolName, toolName, input: '{}' }],
        finishReason: 'tool-calls' as const,
        usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
        warnings: [],
      };
    },
  },
  tools: { search: createRecordingTool('search'), erase: createRecordingTool('erase') },
});
agent.__setLogger(noopLogger);

const secure = wrapAgent(agent, { agentProfile: { agentId: 'support', allowedTools: ['search'] } });
secure.invoke('Tidy up').catch((error: unknown) => {
  if (!(error instanceof ToolExecutionBlocked)) throw error;
  console.log(`ran: ${ran.join()}; blocked: ${error.toolName}`);
});

// @ts-expect-error A policy needs a profile.
export const useInvalidPolicy = () => wrapAgent(agent, {});
