import { wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { isStepCount, tool, ToolLoopAgent, type LanguageModel, type ToolSet } from 'ai';
import type { Framework } from './framework.ts';
import { PARAMETERS, TOOL_NAMES, type Script } from './script.ts';

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};
const TEXT_PARTS = [
  { type: 'text-start', id: 'text' },
  { type: 'text-delta', id: 'text', delta: 'Done.' },
  { type: 'text-end', id: 'text' },
] as const;

export function createModel(script: Script): LanguageModel {
  // Each step adds two messages.
  const createReply = (messages: number) => {
    const call = script.getCall(messages >> 1);
    const finishReason = { unified: call ? 'tool-calls' : 'stop', raw: undefined } as const;
    const part =
      call &&
      ({
        type: 'tool-call',
        toolCallId: call.id,
        toolName: call.name,
        input: JSON.stringify(call.args),
      } as const);
    return { finishReason, part };
  };
  return {
    specificationVersion: 'v4',
    provider: 'bench',
    modelId: 'instant',
    supportedUrls: {},
    async doGenerate({ prompt }) {
      const { finishReason, part = { type: 'text', text: 'Done.' } as const } = createReply(
        prompt.length,
      );
      return { finishReason, usage, content: [part], warnings: [] };
    },
    async doStream({ prompt }) {
      const { finishReason, part } = createReply(prompt.length);
      const stream = new ReadableStream({
        start(controller) {
          for (const chunk of part ? [part] : TEXT_PARTS) controller.enqueue(chunk);
          controller.enqueue({ type: 'finish', finishReason, usage });
          controller.close();
        },
      });
      return { stream };
    },
  };
}

export function createBareAgent(script: Script): ToolLoopAgent<never, ToolSet> {
  const tools = TOOL_NAMES.map(
    (name) => [name, tool({ inputSchema: PARAMETERS, execute: script.handleCall })] as const,
  );
  return new ToolLoopAgent<never, ToolSet>({
    model: createModel(script),
    tools: Object.fromEntries(tools),
    stopWhen: isStepCount(script.calls + 1),
  });
}

export const aiSdk: Framework = {
  name: 'AI SDK',
  bare(script) {
    const [agent, prompt] = [createBareAgent(script), script.request];
    return {
      invoke: () => agent.generate({ prompt }),
      stream: async () => (await agent.stream({ prompt })).stream,
    };
  },
  guarded(script, policy, options) {
    const [secure, prompt] = [wrapAgent(createBareAgent(script), policy, options), script.request];
    return {
      secure,
      invoke: ({ signal, run } = {}) => secure.invoke(prompt, { abortSignal: signal }, run),
      stream: async ({ signal, run } = {}) =>
        (await secure.stream(prompt, { abortSignal: signal }, run)).stream,
      resume: (runId) => secure.resume(runId),
    };
  },
};
