import type { BaseMessage } from '@langchain/core/messages';
import type { StreamEvent } from '@langchain/core/tracers/log_stream';
import type { IterableReadableStream } from '@langchain/core/utils/stream';
import { Annotation, START, StateGraph } from '@langchain/langgraph';
import { createAgent, tool } from 'langchain';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from './index.ts';

const policy = { agentProfile: { agentId: 'deployment', allowedTools: ['*'] } };
const run = { userId: 'customer-17' };
const search = tool(() => '', { name: 'search', schema: z.object({ query: z.string() }) });

test("an agent's input, context and result keep their types", async () => {
  const agent = createAgent({
    model: 'provider:model',
    tools: [search],
    responseFormat: z.object({ total: z.number() }),
    contextSchema: z.object({ region: z.enum(['eu', 'us']) }),
  });
  const secure = wrapAgent(agent, policy, { tools: [search] });
  const input = { messages: [{ role: 'user', content: 'Hello' }] };
  const options = {
    context: { region: 'eu' as const },
    recursionLimit: 5,
    configurable: { thread_id: 'thread-1' },
  };

  const result = await secure.invoke(input, options, run);
  expectTypeOf(result).toEqualTypeOf(await agent.invoke(input, options));
  expectTypeOf(result.structuredResponse.total).toEqualTypeOf<number>();
  expectTypeOf(result.messages).toExtend<BaseMessage[]>();
  expectTypeOf(await secure.resume('run', options)).toEqualTypeOf(result);
  expectTypeOf(await secure.batch([input], options)).toEqualTypeOf([result]);
  // @ts-expect-error -- no such region
  await secure.invoke(input, { context: { region: 'moon' } });
  // @ts-expect-error -- no such key in a run
  await secure.invoke(input, options, { user: 'customer-17' });

  const values = { ...options, streamMode: 'values' as const };
  expectTypeOf(await secure.stream(input, values)).toEqualTypeOf(await agent.stream(input, values));
  for await (const state of await secure.stream(input, values, run))
    expectTypeOf(state.structuredResponse.total).toEqualTypeOf<number>();
  expectTypeOf(secure.streamEvents(input, { ...options, version: 'v2' }, run)).toEqualTypeOf<
    IterableReadableStream<StreamEvent>
  >();
});

test('an agent with no context takes the usual options', async () => {
  const secure = wrapAgent(createAgent({ model: 'provider:model', tools: [] }), policy);
  const result = await secure.invoke({ messages: [] }, { recursionLimit: 5 });
  expectTypeOf(result.messages).toExtend<BaseMessage[]>();
  await secure.stream({ messages: [] }, { configurable: { thread_id: 'thread-1' } }, run);
  expectTypeOf(secure.asGraph()).toHaveProperty('getStateHistory');
  // @ts-expect-error -- a limit is a number
  await secure.invoke({ messages: [] }, { recursionLimit: 'five' });
});

test("a graph's state keeps its type", async () => {
  const graph = new StateGraph(Annotation.Root({ count: Annotation<number> }))
    .addNode('add', ({ count }) => ({ count: count + 1 }))
    .addEdge(START, 'add')
    .compile();
  const secure = wrapAgent(graph, policy);

  expectTypeOf((await secure.invoke({ count: 1 }, {}, run)).count).toEqualTypeOf<number>();
  // @ts-expect-error -- a count is a number
  await secure.invoke({ count: 'one' });
  for await (const update of await secure.stream({ count: 1 }, { streamMode: 'updates' }))
    expectTypeOf(update.add?.count).toEqualTypeOf<number | undefined>();
  const outcomes = await secure.batch([{ count: 1 }], {}, run, { returnExceptions: true });
  expectTypeOf<Error>().toExtend<(typeof outcomes)[number]>();
  expectTypeOf(secure.asGraph((user) => ({ tenantId: user?.identity }))).toEqualTypeOf(graph);
  // @ts-expect-error -- a graph must be compiled
  wrapAgent(new StateGraph(Annotation.Root({ count: Annotation<number> })), policy);
});
