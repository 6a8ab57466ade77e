import { simulateStreamingMiddleware, wrapLanguageModel, type LanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

export const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** Makes one call, and says "Done." once that has a result. */
export function createScriptedModel(toolName: string, args: object): LanguageModel {
  const model = new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const answered = prompt.some(({ role }) => role === 'tool');
      return {
        content: answered
          ? [{ type: 'text', text: 'Done.' }]
          : [{ type: 'tool-call', toolCallId: 'call-1', toolName, input: JSON.stringify(args) }],
        finishReason: { unified: answered ? 'stop' : 'tool-calls', raw: undefined },
        usage,
        warnings: [],
      };
    },
  });
  return wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() });
}
