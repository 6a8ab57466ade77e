import { Agent, run } from '@openai/agents';
import { expectTypeOf, it } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from './index.ts';

const outputType = z.object({ total: z.number() });
type Context = { customer: string };
const agent = new Agent<Context, typeof outputType>({ name: 'typed', outputType });
const secure = wrapAgent(agent, { agentProfile: { agentId: 'typed', allowedTools: [] } });
const context: Context = { customer: 'customer-17' };

it('keeps the SDK’s result types', async () => {
  const result = await secure.invoke('go', { context });
  expectTypeOf(result).toEqualTypeOf(await run(agent, 'go', { context }));
  expectTypeOf(result.finalOutput).toEqualTypeOf<{ total: number } | undefined>();
  expectTypeOf(await secure.invoke(result.state)).toEqualTypeOf(result);
  expectTypeOf(await secure.resume('run', { context })).toEqualTypeOf(result);
  const streamed = await run(agent, 'go', { context, stream: true });
  expectTypeOf(await secure.stream(result.history, { context })).toEqualTypeOf(streamed);
  expectTypeOf(await secure.resume('run', { context, stream: true })).toEqualTypeOf(streamed);
});

it('rejects what the SDK would', () => {
  // @ts-expect-error -- an input is text, items or a state
  void secure.invoke(7);
  // @ts-expect-error -- streaming has its own method
  void secure.invoke('go', { stream: true });
});
