import { randomUUID } from 'node:crypto';
import { wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';
import { MemorySaver } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool, type AgentMiddleware } from 'langchain';
import type { Framework, Runner } from './framework.ts';
import { PARAMETERS, TOOL_NAMES, type Script } from './script.ts';

const recursionLimit = 1000;

class InstantModel extends BaseChatModel {
  readonly #script: Script;

  constructor(script: Script) {
    super({});
    this.#script = script;
  }

  _llmType(): string {
    return 'instant';
  }

  override bindTools(tools: unknown[]): ReturnType<BaseChatModel['withConfig']> {
    return this.withConfig({ tools } as object);
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const call = this.#script.getCall((messages.length - 1) / 2);
    const message = new AIMessage(call ? { content: '', tool_calls: [call] } : 'Done.');
    return { generations: [{ text: message.text, message }] };
  }
}

export function createBareAgent(
  script: Script,
  middleware: AgentMiddleware[] = [],
  checkpointer?: MemorySaver,
) {
  const tools = TOOL_NAMES.map((name) =>
    tool(script.handleCall, { name, description: name, schema: PARAMETERS }),
  );
  return createAgent({ model: new InstantModel(script), tools, middleware, checkpointer });
}

const createInput = ({ request }: Script) => ({ messages: [{ role: 'user', content: request }] });

function createRunner(script: Script, middleware?: AgentMiddleware[]): Runner {
  const agent = createBareAgent(script, middleware);
  return {
    invoke: () => agent.invoke(createInput(script), { recursionLimit }),
    stream: () => agent.stream(createInput(script), { recursionLimit }),
  };
}

export const langchain: Framework = {
  name: 'LangChain',
  bare: createRunner,
  guarded(script, policy, options) {
    const saver = policy.onEscalate === 'pause' ? new MemorySaver() : undefined;
    const secure = wrapAgent(createBareAgent(script, [], saver), policy, options);
    const createConfig = (signal?: AbortSignal) => ({
      recursionLimit,
      ...(signal && { signal }),
      ...(saver && { configurable: { thread_id: randomUUID() } }),
    });
    return {
      secure,
      invoke: ({ signal, run } = {}) =>
        secure.invoke(createInput(script), createConfig(signal), run),
      stream: ({ signal, run } = {}) =>
        secure.stream(createInput(script), createConfig(signal), run),
      resume: (runId) => secure.resume(runId),
    };
  },
  peer: {
    name: 'humanInTheLoopMiddleware',
    create: (script) =>
      createRunner(script, [humanInTheLoopMiddleware({ interruptOn: { delete_order: true } })]),
  },
};
