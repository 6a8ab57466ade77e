import { MockLanguageModelV4 } from 'ai/test';

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

/** A model whose `reply` gives the content of each answer, plain or streamed. */
export function createModel(reply) {
  const answer = async (options) => {
    const content = await reply(options);
    const unified = content.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
    return { content, finishReason: { unified, raw: undefined }, usage, warnings: [] };
  };
  return new MockLanguageModelV4({
    doGenerate: answer,
    async doStream(options) {
      const { content, finishReason } = await answer(options);
      const parts = content.flatMap((part) =>
        part.type === 'text'
          ? [
              { type: 'text-start', id: 'text' },
              { type: 'text-delta', id: 'text', delta: part.text },
              { type: 'text-end', id: 'text' },
            ]
          : part,
      );
      return { stream: ReadableStream.from([...parts, { type: 'finish', finishReason, usage }]) };
    },
  });
}

export const listParts = (prompt, type) =>
  prompt
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter((part) => part.type === type);

let calls = 0;
export const call = (toolName, input = {}, more = {}) => ({
  type: 'tool-call',
  toolCallId: `call-${++calls}`,
  toolName,
  input: typeof input === 'string' ? input : JSON.stringify(input),
  ...more,
});

/** Gives each reply in turn, and then "Done.". `results()` is what its latest request held. */
export function createScriptedModel(...replies) {
  const prompts = [];
  const model = createModel(({ prompt }) => {
    const reply = replies[prompts.push(prompt) - 1];
    return reply ? [reply].flat() : [{ type: 'text', text: 'Done.' }];
  });
  const results = () => listParts(prompts.at(-1), 'tool-result').map(({ output }) => output);
  return Object.assign(model, { prompts, results });
}
