import { AIMessage, HumanMessage, ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { z } from 'zod';
import { pauseOf, wrapAgent } from '../index.ts';
import { ReplyingModel } from './scripted-model.ts';

const SCHEMAS = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: {},
};

/** The conformance kit's driver for one way to build an agent. */
export function createDriver(build, { declaresHostedTools = false } = {}) {
  return {
    hostedTool: declaresHostedTools ? 'web_search' : undefined,
    wrapAgent,
    pauseOf,

    supportsEdits: true,

    createAgent({ tools, model, storage, hosted }) {
      if (!storage.has('checkpoints')) storage.set('checkpoints', new MemorySaver());
      return build({
        model: new ReplyingModel(async (messages) =>
          createMessage(await model(createRequest(messages))),
        ),
        tools: [
          ...tools.map(({ name, schema, body }) =>
            tool((args) => body(args), { name, description: name, schema: SCHEMAS[schema] }),
          ),
          ...(hosted ? [{ type: 'web_search' }] : []),
        ],
        checkpointer: storage.get('checkpoints'),
      });
    },

    async run(agent, secure, { prompt, thread, stream, onEvent, signal, identity }) {
      const input = { messages: [new HumanMessage(prompt)] };
      const options = { configurable: { thread_id: thread }, signal, recursionLimit: 100 };
      if (!stream) return createEnding(await (secure ?? agent).invoke(input, options, identity));

      const streamMode = ['values', 'updates', 'messages', 'tools'];
      const result = await (secure ?? agent).stream(input, { ...options, streamMode }, identity);
      let values;
      for await (const [mode, chunk] of result) {
        onEvent(mode, chunk);
        if (mode === 'values' && chunk.messages) values = chunk;
      }
      return { ...createEnding(values), result };
    },

    async resume(_agent, secure, runId) {
      return createEnding(await secure.resume(runId));
    },
  };
}

function createEnding(result) {
  return { text: result.messages?.at(-1).text ?? '', result };
}

function createRequest(messages) {
  return {
    prompt: messages.findLast(({ type }) => type === 'human').text,
    callIds: messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id),
    results: messages
      .filter((message) => ToolMessage.isInstance(message))
      .map(({ tool_call_id: callId, text }) => ({ callId, text })),
  };
}

function createMessage({ calls, text }) {
  const toolCalls = calls.map(({ id, name, arguments: json }) => ({
    id,
    name,
    args: parseArguments(json),
  }));
  return new AIMessage({ content: text, tool_calls: toolCalls });
}

// A provider's package keeps malformed JSON from the tools. Passing it on as text is the harder case.
function parseArguments(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
