import { noopLogger } from '@mastra/core/logger';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';

const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };

/** A model whose `reply` returns the content of each response, plain or streamed. */
export function createModel(reply) {
  const doGenerate = async (request) => {
    const content = await reply(request);
    const finishReason = content.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
    return { content, finishReason, usage, warnings: [] };
  };
  const toStreamParts = (part) =>
    part.type === 'text'
      ? [
          { type: 'text-start', id: 'text' },
          { type: 'text-delta', id: 'text', delta: part.text },
          { type: 'text-end', id: 'text' },
        ]
      : part;
  const doStream = async (request) => {
    const { content, finishReason } = await doGenerate(request);
    const parts = [...content.flatMap(toStreamParts), { type: 'finish', finishReason, usage }];
    return { stream: ReadableStream.from(parts) };
  };
  return {
    specificationVersion: 'v2',
    provider: 'test',
    modelId: 'scripted',
    supportedUrls: {},
    doGenerate,
    doStream,
  };
}

export const listParts = (prompt, type) =>
  prompt
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter((part) => part.type === type);

let callCount = 0;
export const createCall = (toolName, input = {}) => ({
  type: 'tool-call',
  toolCallId: `call-${++callCount}`,
  toolName,
  input: JSON.stringify(input),
});

/** Returns each reply in turn, and then "Done.". */
export function createScriptedModel(...replies) {
  const prompts = [];
  const model = createModel(({ prompt }) => {
    const reply = replies[prompts.push(prompt) - 1];
    return reply ? [reply].flat() : [{ type: 'text', text: 'Done.' }];
  });
  return Object.assign(model, { prompts });
}

export function registerAgent(agent, storage = new InMemoryStore()) {
  new Mastra({ agents: { agent }, storage, logger: noopLogger });
  return agent;
}
