import { testAdapter } from '@guarded-agents/gate-enforcement/testing';
import { Agent } from '@mastra/core/agent';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { describe, it } from 'vitest';
import { z } from 'zod';
import { pauseOf, wrapAgent } from './index.ts';
import { createModel, listParts, registerAgent } from './test-support/scripted-model.ts';

const SCHEMAS = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: z.looseObject({}),
};
const HOSTED_TOOL = {
  type: 'provider-defined',
  id: 'test.web_search',
  name: 'web_search',
  args: {},
};
const maxSteps = 20;

function createAgent({ tools, model, storage, hosted }) {
  const reply = async ({ prompt }) => {
    const { calls, text } = await model({
      prompt: prompt.findLast(({ role }) => role === 'user').content[0].text,
      callIds: listParts(prompt, 'tool-call').map(({ toolCallId }) => toolCallId),
      results: listParts(prompt, 'tool-result').map(({ toolCallId, output }) => ({
        callId: toolCallId,
        text: JSON.stringify(output),
      })),
    });
    const toPart = (call) => ({
      type: 'tool-call',
      toolCallId: call.id,
      toolName: call.name,
      input: call.arguments,
    });
    return calls.length > 0 ? calls.map(toPart) : [{ type: 'text', text }];
  };
  const toEntry = ({ name, schema, body }) => [
    name,
    createTool({
      id: name,
      description: name,
      inputSchema: SCHEMAS[schema],
      execute: (args) => body(args),
    }),
  ];
  const agent = new Agent({
    id: 'conformance',
    name: 'conformance',
    instructions: 'Do the task.',
    model: createModel(reply),
    memory: new Memory(),
    tools: {
      ...Object.fromEntries(tools.map(toEntry)),
      ...(hosted && { web_search: HOSTED_TOOL }),
    },
  });
  return registerAgent(
    agent,
    storage.getOrInsertComputed('mastra', () => new InMemoryStore()),
  );
}

testAdapter(
  {
    hostedTool: 'web_search',
    supportsEdits: true,
    createAgent,
    wrapAgent,
    pauseOf,
    async run(agent, secure, { prompt, thread, stream, signal, identity, onEvent }) {
      const options = { memory: { thread, resource: 'user' }, abortSignal: signal, maxSteps };
      if (!stream) {
        const result = await (secure?.invoke(prompt, options, identity) ??
          agent.generate(prompt, options));
        return { text: result.text, result };
      }
      const result = await (secure ?? agent).stream(prompt, options, identity);
      for await (const chunk of result.fullStream) onEvent(chunk.type, chunk);
      return { text: await result.text, result };
    },
    async resume(_agent, secure, runId) {
      const result = await secure.resume(runId, { maxSteps });
      return { text: result.text, result };
    },
  },
  { describe, it },
);
