import { randomUUID } from 'node:crypto';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import type { ScriptedTurns } from '../scenarios/script.ts';
import type { AgentDefinition, GuardedAgent, Reply } from './framework.ts';

export function createGuardedAgent({
  instructions,
  tools,
  model,
  policy,
  options,
  database,
}: AgentDefinition): GuardedAgent {
  const agent = createAgent({
    systemPrompt: instructions,
    checkpointer: new SqliteSaver(database),
    model:
      typeof model === 'string'
        ? new ChatOpenAI({ model, useResponsesApi: true })
        : new ScriptedModel(model),
    tools: tools.map((definition) =>
      tool((args) => definition.run(args), {
        name: definition.name,
        description: definition.description,
        schema: definition.schema,
      }),
    ),
  });
  const secure = wrapAgent(agent, policy, options);
  const toReply = (result: { messages: BaseMessage[] }): Reply =>
    pauseOf(result) ?? result.messages.at(-1)?.text ?? '';
  return {
    async ask(content, run) {
      const thread = { configurable: { thread_id: randomUUID() } };
      return toReply(await secure.invoke({ messages: [{ role: 'user', content }] }, thread, run));
    },
    resume: async (runId) => toReply(await secure.resume(runId)),
    terminate: () => secure.terminate(),
  };
}

class ScriptedModel extends BaseChatModel {
  readonly #turns: ScriptedTurns;

  constructor(turns: ScriptedTurns) {
    super({});
    this.#turns = turns;
  }

  _llmType(): string {
    return 'scripted';
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const turn = this.#turns(
      messages.filter(({ type }) => type === 'tool').map(({ text }) => text),
    );
    const message = new AIMessage(
      typeof turn === 'string'
        ? turn
        : { content: '', tool_calls: [{ id: turn.id, name: turn.tool, args: turn.args }] },
    );
    return { generations: [{ text: message.text, message }] };
  }
}
