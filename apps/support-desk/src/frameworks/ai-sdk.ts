import { openai } from '@ai-sdk/openai';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import {
  simulateStreamingMiddleware,
  tool,
  ToolLoopAgent,
  wrapLanguageModel,
  type LanguageModel,
  type ToolSet,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import type { ScriptedTurns } from '../scenarios/script.ts';
import type { AgentDefinition, GuardedAgent, Reply } from './framework.ts';

/** The script treats a result that starts with "GATE" as a refusal. */
const DENIAL = 'GATE did not run the call, since the user denied it.';
const NO_USAGE = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

export function createAgent({
  instructions,
  tools,
  model,
}: Pick<AgentDefinition, 'instructions' | 'tools' | 'model'>): ToolLoopAgent<never, ToolSet> {
  return new ToolLoopAgent<never, ToolSet>({
    instructions,
    model: typeof model === 'string' ? openai(model) : createScriptedModel(model),
    tools: Object.fromEntries(
      tools.map((definition) => [
        definition.name,
        tool({
          description: definition.description,
          inputSchema: definition.schema,
          execute: (args) => definition.run(args),
        }),
      ]),
    ),
  });
}

export function createGuardedAgent(definition: AgentDefinition): GuardedAgent {
  const secure = wrapAgent(createAgent(definition), definition.policy, definition.options);
  const toReply = (result: { text: string }): Reply => pauseOf(result) ?? result.text;
  return {
    ask: async (message, run) => toReply(await secure.invoke(message, {}, run)),
    resume: async (runId) => toReply(await secure.resume(runId)),
    terminate: () => secure.terminate(),
  };
}

export function createScriptedModel(turns: ScriptedTurns): LanguageModel {
  const model = new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const userIndex = prompt.findLastIndex(({ role }) => role === 'user');
      const [firstPart] = prompt[userIndex]?.content ?? [];
      const userText =
        typeof firstPart === 'object' && firstPart.type === 'text' ? firstPart.text : '';
      const results = prompt
        .slice(userIndex)
        .flatMap((message) => (message.role === 'tool' ? message.content : []))
        .filter((part) => part.type === 'tool-result')
        .map(({ output }) => (output.type === 'execution-denied' ? DENIAL : output.value))
        .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
      const turn = turns(results, userText);
      const done = typeof turn === 'string';
      return {
        content: [
          done
            ? { type: 'text', text: turn }
            : {
                type: 'tool-call',
                toolCallId: turn.id,
                toolName: turn.tool,
                input: JSON.stringify(turn.args),
              },
        ],
        finishReason: { unified: done ? 'stop' : 'tool-calls', raw: undefined },
        usage: NO_USAGE,
        warnings: [],
      };
    },
  });
  return wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() });
}
