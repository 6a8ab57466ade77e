import { createAgentUIStreamResponse, Output, tool, ToolLoopAgent, type LanguageModel } from 'ai';
import { expectTypeOf, it } from 'vitest';
import { z } from 'zod';
import { describeTools, wrapAgent } from './index.ts';

declare const model: LanguageModel;
const policy = { agentProfile: { agentId: 'test', allowedTools: ['count'] } };
const tools = { count: tool({ inputSchema: z.object({ text: z.string() }), execute: () => 1 }) };

it('keeps an agent’s tool, output and option types', async () => {
  const agent = new ToolLoopAgent({
    model,
    tools,
    output: Output.object({ schema: z.object({ total: z.number() }) }),
    callOptionsSchema: z.object({ tone: z.string() }),
  });
  const secure = wrapAgent(agent, policy);
  const result = await secure.invoke('Go', { options: { tone: 'brief' } });
  expectTypeOf(result.output).toEqualTypeOf<{ total: number }>();
  expectTypeOf(result.staticToolResults[0]!.output).toEqualTypeOf<number>();
  // @ts-expect-error The tone is a string.
  await secure.invoke('Go', { options: { tone: 1 } });
  await describeTools(agent);
  await createAgentUIStreamResponse({ agent: secure.asAgent(), uiMessages: [] });
});

it('keeps the types of generateText and streamText', async () => {
  const secure = wrapAgent({ model, tools, activeTools: ['count'] }, policy);
  const result = await secure.stream('Go', { temperature: 0 });
  expectTypeOf((await result.staticToolCalls)[0]!.input).toEqualTypeOf<{ text: string }>();
  // @ts-expect-error There is no such tool.
  await secure.invoke('Go', { activeTools: ['other'] });
});
