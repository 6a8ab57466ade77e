import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, ToolMessage } from '@langchain/core/messages';

/** A model that is stateless: `reply` makes each answer from the messages alone. */
export class ReplyingModel extends BaseChatModel {
  /** The messages of each request. */
  requests = [];
  #reply;

  constructor(reply) {
    super({});
    this.#reply = reply;
  }

  _llmType() {
    return 'scripted';
  }

  bindTools(tools, options) {
    return this.withConfig({ ...options, tools });
  }

  async _generate(messages) {
    this.requests.push(messages);
    const message = await this.#reply(messages);
    return { generations: [{ text: message.text, message }] };
  }

  /** The results in the latest request. */
  get results() {
    return (this.requests.at(-1) ?? []).filter((message) => ToolMessage.isInstance(message));
  }

  get received() {
    return this.results.map(({ text }) => text);
  }
}

let calls = 0;

export function createCall(name, args = {}) {
  return { id: `call-${++calls}`, name, args, type: 'tool_call' };
}

/** Makes each turn's call, or parallel calls, that the conversation lacks, and then says "done". */
export function createScriptedModel(...turns) {
  return new ReplyingModel((messages) => {
    const made = new Set(
      messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id),
    );
    const next = turns.map((turn) => [turn].flat()).find(([first]) => !made.has(first.id));
    return new AIMessage(next ? { content: '', tool_calls: structuredClone(next) } : 'done');
  });
}

/**
 * Makes the calls that the last user message lists as JSON, `[[name, args], ...]`, one per turn.
 * Then it replies with the number of user messages in the conversation.
 */
export function createCommandModel() {
  return new ReplyingModel((messages) => {
    const index = messages.findLastIndex(({ type }) => type === 'human');
    const { text } = messages[index];
    const resultCount = messages.slice(index).filter(({ type }) => type === 'tool').length;
    const [name, args = {}] = (text.startsWith('[') && JSON.parse(text)[resultCount]) || [];
    if (name)
      return new AIMessage({ content: '', tool_calls: [{ id: crypto.randomUUID(), name, args }] });
    return new AIMessage(`turn ${messages.filter(({ type }) => type === 'human').length}`);
  });
}
