import { isStepCount, tool, ToolLoopAgent } from 'ai';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { EVE, IT, OPS, POLICY, testFlow, TICKET } from '../../../tests/flow/scenarios.ts';
import { messagesOf, pauseOf, wrapAgent } from './index.ts';
import {
  call,
  createModel,
  listParts,
  createScriptedModel,
} from './test-support/scripted-model.ts';

const createTool = (execute) => tool({ inputSchema: z.object({ text: z.string() }), execute });
const createAgent = (model, tools) =>
  new ToolLoopAgent({ model, tools, stopWhen: isStepCount(10) });

async function finishRun(starting, threads, { stream, thread }) {
  const result = await starting;
  if (stream) await Array.fromAsync(result.stream);
  threads.set(thread, messagesOf(result));
  return { result };
}

// History comes back as input here, with no conversation id.
testFlow({
  pauseOf,
  createAgent: ({ tools, model, storage }) => ({
    storage,
    agent: createAgent(
      createModel(async ({ prompt }) => {
        const { calls, text } = await model({
          prompt: prompt.findLast(({ role }) => role === 'user').content[0].text,
          callIds: listParts(prompt, 'tool-call').map(({ toolCallId }) => toolCallId),
          results: [],
        });
        const parts = calls.map(({ id, name, arguments: input }) =>
          call(name, input, { toolCallId: id }),
        );
        return parts.length > 0 ? parts : [{ type: 'text', text }];
      }),
      Object.fromEntries(tools.map(({ name, body }) => [name, createTool(body)])),
    ),
  }),
  wrapAgent: ({ agent }, config, options) => wrapAgent(agent, config, options),
  run({ storage }, secure, turn) {
    const messages = [...(storage.get(turn.thread) ?? []), { role: 'user', content: turn.prompt }];
    return finishRun(
      secure[turn.stream ? 'stream' : 'invoke'](messages, {}, turn.identity),
      storage,
      turn,
    );
  },
  resume: ({ storage }, secure, runId, turn) =>
    finishRun(secure[turn.stream ? 'resumeStream' : 'resume'](runId), storage, turn),
});

it("does not take a sub-agent's input for trusted user input", async () => {
  const sent = [];
  const send = createTool(({ text }) => String(sent.push(text)));
  const writer = createAgent(
    createScriptedModel(...[EVE, OPS, IT].map((text) => call('send', { text }))),
    {
      send,
    },
  );
  const agent = createAgent(
    createScriptedModel(call('ticket', { text: '7' }), call('writer', { text: `Write to ${EVE}` })),
    {
      send,
      ticket: createTool(() => JSON.parse(TICKET)),
      writer: createTool(async ({ text }) => (await writer.generate({ prompt: text })).text),
    },
  );
  await wrapAgent(agent, {
    ...POLICY,
    tools: { ...POLICY.tools, writer: { effect: 'read' } },
  }).invoke(`Answer ${OPS}`);
  expect(sent).toEqual([OPS, IT]);
});
