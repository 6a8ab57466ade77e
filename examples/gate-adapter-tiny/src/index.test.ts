import { describe, it } from 'node:test';
import { testAdapter, type Driver } from '@guarded-agents/gate-enforcement/testing';
import { z } from 'zod';
import { wrapAgent } from './index.ts';
import { runAgent, type Agent, type Message } from './tiny.ts';

const schemas = {
  typed: z.object({ text: z.string(), amount: z.number().default(10) }),
  open: z.unknown(),
};
const threads = new Map<string, Message[]>();

const driver: Driver<Agent, ReturnType<typeof wrapAgent>> = {
  without: ['streams', 'pause'],
  createAgent: ({ tools, model }) => ({
    tools: tools.map(({ name, schema, body }) => ({
      name,
      parse: (input) => schemas[schema].parse(input),
      execute: (args) => body(args as Record<string, unknown>),
    })),
    model: (messages) =>
      model({
        prompt: messages.findLast(({ role }) => role === 'user')?.text ?? '',
        callIds: messages.flatMap((message) =>
          'calls' in message ? message.calls.map(({ id }) => id) : [],
        ),
        results: messages.filter((message) => message.role === 'tool'),
      }),
  }),
  wrapAgent,
  async run(agent, secure, { prompt, thread, signal, identity }) {
    const messages: Message[] = [...(threads.get(thread) ?? []), { role: 'user', text: prompt }];
    threads.set(thread, messages);
    const result = await (secure?.invoke(messages, signal, identity) ??
      runAgent(agent, messages, { signal }));
    return { text: result.text, result };
  },
};

testAdapter(driver, { describe, it });
