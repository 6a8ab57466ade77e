import assert from 'node:assert/strict';
import { wrapAgent } from '@guarded-agents/gate-adapter-openai';
import { Agent, setTracingDisabled, tool } from '@openai/agents';
import { functionCall, ScriptedModel } from '@openai/agents/testing';
import { z } from 'zod';

setTracingDisabled(true);
const paid: number[] = [];
const refund = tool({
  name: 'refund',
  description: 'Refund an order.',
  parameters: z.object({ amount: z.number() }),
  execute: ({ amount }) => paid.push(amount),
});
const model = new ScriptedModel([[functionCall('refund', { amount: 9000 }, { callId: 'call-1' })]]);
const agent = new Agent({ name: 'support', model, tools: [refund] }); // the agent you already have

const secure = wrapAgent(agent, {
  agentProfile: { agentId: 'support', allowedTools: ['refund'] },
  tools: { refund: { effect: 'write', args: { amount: { type: 'number', maximum: 500 } } } },
});

await assert.rejects(secure.invoke('Refund my order.'), /"amount" must be a number, at most 500/);
assert.deepEqual(paid, []); // the tool handler never ran
