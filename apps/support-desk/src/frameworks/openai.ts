import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-openai';
import {
  Agent,
  setTracingDisabled,
  tool,
  Usage,
  type Model,
  type ModelRequest,
} from '@openai/agents';
import { assistantMessage, functionCall } from '@openai/agents/testing';
import type { ScriptedTurns } from '../scenarios/script.ts';
import type { AgentDefinition, GuardedAgent, Reply } from './framework.ts';

export function createGuardedAgent({
  instructions,
  tools,
  model,
  policy,
  options,
}: AgentDefinition): GuardedAgent {
  // Traces would carry tools' results to the provider.
  setTracingDisabled(true);
  const agent = new Agent({
    name: 'support-desk',
    instructions,
    model: typeof model === 'string' ? model : createScriptedModel(model),
    tools: tools.map((definition) =>
      tool({
        name: definition.name,
        description: definition.description,
        parameters: definition.schema,
        execute: (args) => definition.run(args),
      }),
    ),
  });
  const secure = wrapAgent(agent, policy, options);
  const toReply = (result: { finalOutput?: string }): Reply =>
    pauseOf(result) ?? result.finalOutput ?? '';
  return {
    ask: async (message, run) => toReply(await secure.invoke(message, {}, run)),
    resume: async (runId) => toReply(await secure.resume(runId)),
    terminate: () => secure.terminate(),
  };
}

function createScriptedModel(turns: ScriptedTurns): Model {
  return {
    async getResponse({ input }) {
      const turn = turns(listToolResults(input));
      const item =
        typeof turn === 'string'
          ? assistantMessage(turn)
          : functionCall(turn.tool, turn.args, { callId: turn.id });
      return { usage: new Usage(), output: [item] };
    },
    getStreamedResponse() {
      throw new Error('The scripted model does not stream.');
    },
  };
}

function listToolResults(input: ModelRequest['input']): string[] {
  return (typeof input === 'string' ? [] : input)
    .filter((item) => item.type === 'function_call_result')
    .map(({ output }) =>
      typeof output === 'object' && 'text' in output ? output.text : JSON.stringify(output),
    );
}
