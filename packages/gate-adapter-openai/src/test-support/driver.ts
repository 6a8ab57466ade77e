import type { Driver, ModelRequest, Turn } from '@guarded-agents/gate-enforcement/testing';
import {
  Agent,
  MemorySession,
  run,
  tool,
  webSearchTool,
  type AgentInputItem,
  type RunStreamEvent,
} from '@openai/agents';
import { assistantMessage, functionCall } from '@openai/agents/testing';
import { z } from 'zod';
import { pauseOf, wrapAgent, type SecureOpenAIAgent } from '../index.ts';
import { formatOutput } from '@guarded-agents/gate-enforcement/internal';
import { createStatelessModel, OPEN_SCHEMA } from './scripts.ts';

interface AgentFixture {
  readonly agent: Agent;
  readonly storage: Map<string, unknown>;
}

/** The SDK's default `errorFunction` discards the message, so the kit could not see it withheld. */
const formatError = (_context: unknown, error: unknown): string => String(error);

function toModelRequest(input: string | AgentInputItem[]): ModelRequest {
  const items = input as AgentInputItem[];
  const asked = items.findLast((item) => 'role' in item && item.role === 'user');
  return {
    prompt: formatOutput((asked as { content: unknown }).content),
    callIds: items.flatMap((item) => (item.type === 'function_call' ? [item.callId] : [])),
    results: items.flatMap((item) =>
      item.type === 'function_call_result'
        ? [{ callId: item.callId, text: formatOutput(item.output) }]
        : [],
    ),
  };
}

function getRunOptions({ storage }: AgentFixture, { thread, signal }: Turn) {
  if (!storage.has(thread)) storage.set(thread, new MemorySession({ sessionId: thread }));
  return { session: storage.get(thread) as MemorySession, signal, maxTurns: 30 };
}

async function readStream<
  Result extends AsyncIterable<RunStreamEvent> & { completed: Promise<void> },
>(result: Result, turn: Turn) {
  for await (const event of result) {
    // The whole event, so that the kit compares all of it with the bare SDK's.
    turn.onEvent(JSON.stringify(event), event);
  }
  await result.completed;
  // The SDK ends an aborted stream quietly.
  turn.signal?.throwIfAborted();
  return result;
}

function toTurnResult(result: { interruptions: unknown[]; finalOutput?: unknown }) {
  return { text: result.interruptions.length > 0 ? '' : String(result.finalOutput), result };
}

export const driver: Driver<AgentFixture, SecureOpenAIAgent> = {
  hostedTool: 'web_search',
  pauseOf,

  supportsEdits: true,

  createAgent({ tools, model, storage, hosted }) {
    const local = tools.map(({ name, schema, body }) =>
      schema === 'typed'
        ? tool({
            name,
            description: name,
            errorFunction: formatError,
            parameters: z.object({ text: z.string(), amount: z.number().default(10) }),
            execute: body,
          })
        : tool({
            name,
            description: name,
            errorFunction: formatError,
            parameters: OPEN_SCHEMA,
            strict: false,
            execute: (args) => body(args as never),
          }),
    );
    const agent = new Agent({
      name: 'subject',
      tools: [...local, ...(hosted ? [webSearchTool()] : [])],
      model: createStatelessModel(async ({ input }) => {
        const { calls, text } = await model(toModelRequest(input));
        return calls.length > 0
          ? calls.map((call) => functionCall(call.name, call.arguments, { callId: call.id }))
          : [assistantMessage(text)];
      }),
    });
    return { agent, storage };
  },

  wrapAgent: ({ agent }, config, options) => wrapAgent(agent, config, options),

  async run(subject, secure, turn) {
    const options = getRunOptions(subject, turn);
    const { prompt, identity } = turn;
    if (!turn.stream)
      return toTurnResult(
        await (secure?.invoke(prompt, options, identity) ?? run(subject.agent, prompt, options)),
      );
    const streaming =
      secure?.stream(prompt, options, identity) ??
      run(subject.agent, prompt, { ...options, stream: true });
    return toTurnResult(await readStream(await streaming, turn));
  },

  async resume(subject, secure, runId, turn) {
    const options = getRunOptions(subject, turn);
    return toTurnResult(
      turn.stream
        ? await readStream(await secure.resume(runId, { ...options, stream: true }), turn)
        : await secure.resume(runId, options),
    );
  },
};
