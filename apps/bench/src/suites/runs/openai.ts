import { wrapAgent } from '@guarded-agents/gate-adapter-openai';
import {
  Agent,
  run,
  setTracingDisabled,
  tool,
  Usage,
  type Model,
  type ModelResponse,
} from '@openai/agents';
import type { Framework } from './framework.ts';
import { PARAMETERS, TOOL_NAMES, type Script } from './script.ts';

setTracingDisabled(true);
let responses = 0;

function createModel(script: Script): Model {
  return {
    async getResponse({ input }) {
      const call = script.getCall((input.length - 1) / 2);
      const item: ModelResponse['output'][number] = call
        ? {
            type: 'function_call',
            callId: call.id,
            name: call.name,
            arguments: JSON.stringify(call.args),
          }
        : {
            type: 'message',
            role: 'assistant',
            status: 'completed',
            content: [{ type: 'output_text', text: 'Done.' }],
          };
      return { output: [item], usage: new Usage(), responseId: `response-${responses++}` };
    },
    async *getStreamedResponse(request) {
      const { output, responseId = '' } = await this.getResponse(request);
      const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
      yield { type: 'response_done', response: { id: responseId, usage, output: output as never } };
    },
  };
}

function createBareAgent(script: Script): Agent {
  const tools = TOOL_NAMES.map((name) =>
    tool({ name, description: name, parameters: PARAMETERS, execute: script.handleCall }),
  );
  return new Agent({
    name: 'support',
    instructions: 'Help with orders.',
    model: createModel(script),
    tools,
  });
}

async function* streamEvents(
  result: AsyncIterable<unknown> & { completed: Promise<void> },
): AsyncGenerator {
  yield* result;
  await result.completed;
}

export const openai: Framework = {
  name: 'OpenAI Agents',
  bare(script) {
    const [agent, maxTurns] = [createBareAgent(script), script.calls + 1];
    return {
      invoke: () => run(agent, script.request, { maxTurns }),
      stream: async () =>
        streamEvents(await run(agent, script.request, { maxTurns, stream: true })),
    };
  },
  guarded(script, policy, options) {
    const [secure, maxTurns] = [
      wrapAgent(createBareAgent(script), policy, options),
      script.calls + 1,
    ];
    return {
      secure,
      invoke: ({ signal, run: identity } = {}) =>
        secure.invoke(script.request, { maxTurns, signal }, identity),
      stream: async ({ signal, run: identity } = {}) =>
        streamEvents(await secure.stream(script.request, { maxTurns, signal }, identity)),
      resume: (runId) => secure.resume(runId, { maxTurns }),
    };
  },
};
