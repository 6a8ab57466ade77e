import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
// #region queue
import { wrapAgent } from '@guarded-agents/gate-adapter-openai';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
// #endregion
import { Agent, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { z } from 'zod';

setTracingDisabled(true);
const refunds: number[] = [];
const agent = new Agent({
  name: 'support',
  model: new ScriptedModel([
    [functionCall('issue_refund', { amount: 240 }, { callId: 'call-1' })],
    [assistantMessage('Refunded.')],
  ]),
  tools: [
    tool({
      name: 'issue_refund',
      description: 'Refund an amount in dollars.',
      parameters: z.object({ amount: z.number() }),
      execute: ({ amount }) => refunds.push(amount),
    }),
  ],
});

// #region queue
const queue = new ApprovalQueue();
const secure = wrapAgent(
  agent,
  {
    agentProfile: { agentId: 'support', allowedTools: ['issue_refund'] },
    tools: {
      issue_refund: {
        effect: 'write',
        targets: [],
        askWhen: { amount: { type: 'number', exclusiveMinimum: 100 } },
      },
    },
  },
  { approvalQueue: queue },
);
const running = secure.invoke('Refund $240.'); // waits at the refund
// #endregion

while ((await queue.pending()).length === 0) await sleep(10);
assert.deepEqual(refunds, []);

// #region answer
for (const request of await queue.pending()) {
  console.log(request.toolName, request.toolArgs, request.reason);
  await queue.approve(request.id, 'finance-lead', 'The chair came back.');
}
await running;
// #endregion

assert.deepEqual(refunds, [240]);
await secure.terminate();
