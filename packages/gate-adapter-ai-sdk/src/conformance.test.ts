import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { generateText, isStepCount, jsonSchema, streamText, tool, ToolLoopAgent } from 'ai';
import { describe, it } from 'vitest';
import { z } from 'zod';
import { messagesOf, pauseOf, ToolExecutionBlocked, wrapAgent } from './index.ts';
import { createModel, listParts } from './test-support/scripted-model.ts';

const schemas = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: jsonSchema({ type: 'object' }),
};
const createWebSearch = {
  type: 'provider',
  id: 'mock.web_search',
  args: {},
  isProviderExecuted: true,
  inputSchema: schemas.open,
};

function createSettings({ tools, model, hosted }) {
  const local = tools.map(({ name, schema, body }) => [
    name,
    tool({ inputSchema: schemas[schema], execute: (args) => body(args) }),
  ]);
  return {
    tools: { ...Object.fromEntries(local), ...(hosted && { web_search: createWebSearch }) },
    stopWhen: isStepCount(10),
    model: createModel(async ({ prompt }) => {
      const { calls, text } = await model({
        prompt: prompt.findLast(({ role }) => role === 'user').content[0].text,
        callIds: listParts(prompt, 'tool-call').map(({ toolCallId }) => toolCallId),
        results: listParts(prompt, 'tool-result').map(({ toolCallId, output }) => ({
          callId: toolCallId,
          text: JSON.stringify(output),
        })),
      });
      if (calls.length === 0) return [{ type: 'text', text }];
      return calls.map(({ id, name, arguments: input }) => ({
        type: 'tool-call',
        toolCallId: id,
        toolName: name,
        input,
      }));
    }),
  };
}

/** All of a part but its times and random ids, so that the kit compares that with the bare SDK's. */
function serializePart(part) {
  return JSON.stringify(part, (key, value) => {
    if (key === 'performance' || key === 'timestamp' || value?.startsWith?.('aitxt-')) return;
    return value instanceof Error ? String(value) : value;
  });
}

async function read(starting, { stream, onEvent }) {
  const result = await starting;
  if (stream) for await (const part of result.stream) onEvent(serializePart(part), part);
  return { result, text: await result.text };
}

const createDriver = (create, runBare) => ({
  hostedTool: 'web_search',
  supportsEdits: true,
  createAgent: (setup) => ({ agent: create(createSettings(setup)), threads: setup.storage }),
  wrapAgent: ({ agent }, config, options) => wrapAgent(agent, config, options),
  pauseOf,
  async run({ agent, threads }, secure, turn) {
    const { prompt, thread, stream, signal: abortSignal, identity } = turn;
    const messages = [...(threads.get(thread) ?? []), { role: 'user', content: prompt }];
    if (!secure) return read(runBare(agent, stream, { messages, abortSignal }), turn);
    try {
      const starting = secure[stream ? 'stream' : 'invoke'](messages, { abortSignal }, identity);
      const ending = await read(starting, turn);
      threads.set(thread, messagesOf(ending.result));
      return ending;
    } catch (error) {
      if (error instanceof ToolExecutionBlocked) threads.set(thread, messagesOf(error));
      throw error;
    }
  },
  resume: (_agent, secure, runId, turn) =>
    read(secure[turn.stream ? 'resumeStream' : 'resume'](runId), turn),
});

describe('ToolLoopAgent', () => {
  const driver = createDriver(
    (settings) => new ToolLoopAgent(settings),
    (agent, stream, options) => agent[stream ? 'stream' : 'generate'](options),
  );
  testAdapter(driver, { describe, it });
});

describe('generateText and streamText', () => {
  const driver = createDriver(
    (settings) => settings,
    (settings, stream, options) =>
      (stream ? streamText : generateText)({ ...settings, ...options }),
  );
  testAdapter(driver, { describe, it });
});
