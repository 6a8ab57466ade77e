import assert from 'node:assert/strict';
import { pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-openai';
import { memoryStore } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { Agent, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { z } from 'zod';
import { waitUntil } from './support/wait-until.ts';

setTracingDisabled(true);
const refunds: number[] = [];
const refund = tool({
  name: 'refund',
  description: 'Refund an amount.',
  parameters: z.object({ amount: z.number() }),
  execute: ({ amount }) => refunds.push(amount),
});
const model = new ScriptedModel([
  [functionCall('refund', { amount: 250 }, { callId: 'call-1' })],
  [assistantMessage('The refund is on its way.')],
]);
const agent = new Agent({ name: 'support', model, tools: [refund] });
const store = memoryStore();

// #region pause
const approvalQueue = new ApprovalQueue({ store });
const secure = wrapAgent(
  agent,
  {
    agentProfile: { agentId: 'support', allowedTools: ['refund'] },
    onEscalate: 'pause',
    tools: { refund: { effect: 'write', targets: [], askWhen: 'always' } },
  },
  { approvalQueue },
);

const pause = pauseOf(await secure.invoke('Refund 250'));
for (const request of pause?.requests ?? [])
  await approvalQueue.approve(request.id, 'finance-lead');

// Later, in any process that wraps the same agent on the same store:
// #region worker
const worker = secure.startResumeWorker({ onResult: (result) => console.log(result.finalOutput) });
// #endregion
// #endregion

await waitUntil(() => refunds.length > 0);
await worker.stop();
assert.equal(pause?.requests.length, 1);
assert.deepEqual(refunds, [250]);
await secure.terminate();
