import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage, type ToolCall } from '@langchain/core/messages';
import type { ChatResult } from '@langchain/core/outputs';

/** A mock model that makes each call in turn, and then repeats the last result. */
export class ScriptedChatModel extends BaseChatModel {
  readonly #calls: readonly ToolCall[];

  constructor(...calls: ToolCall[]) {
    super({});
    this.#calls = calls;
  }

  _llmType(): string {
    return 'scripted';
  }

  override bindTools(): this {
    return this;
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const results = messages.filter(({ type }) => type === 'tool');
    const call = this.#calls[results.length];
    const message = call
      ? new AIMessage({ content: '', tool_calls: [{ ...call, id: `call-${results.length}` }] })
      : new AIMessage(results.at(-1)?.text ?? '');
    return { generations: [{ text: message.text, message }] };
  }
}
